#include <Kokkos_ErrorReporter.hpp>
#include <algorithm>

#include "../Samples.hpp"

namespace observations::error_reporters {

using Reporter = Kokkos::Experimental::ErrorReporter<double, Kokkos::DefaultExecutionSpace>;

// Returns how many were taken.
int report(const Reporter& reporter, int first, int count) {
  int taken = 0;
  Kokkos::parallel_reduce(
      1,
      KOKKOS_LAMBDA(int, int& sum) {
        for (int id = first; id < first + count; ++id) sum += reporter.add_report(id, id / 2.0);
      },
      taken);
  return taken;
}

void describe(const std::string& what, Reporter& reporter) {
#if KOKKOS_VERSION >= 50000
  const auto [ids, reports] = reporter.get_reports();
  see(what, reporter.capacity(), reporter.num_reports(), reporter.num_report_attempts(), reporter.full(), ids, reports);
#else
  std::vector<int> ids;
  std::vector<double> reports;
  reporter.getReports(ids, reports);
  see(what, reporter.getCapacity(), reporter.getNumReports(), reporter.getNumReportAttempts(), reporter.full(), ids,
      reports);
#endif
}

OBSERVE(Filling) {
  Reporter reporter(3);
  describe("new", reporter);
  SEE(report(reporter, 1, 2));
  describe("partly filled", reporter);
  SEE(report(reporter, 3, 1));
  describe("just full", reporter);
  SEE(report(reporter, 4, 2));
  describe("overfull", reporter);
  Reporter copy = reporter;
  reporter.clear();
  describe("a copy, cleared", copy);
  Reporter none(0);
  SEE(report(none, 1, 1));
  describe("no room", none);
}

OBSERVE(Resizing) {
  Reporter reporter(3);
  report(reporter, 1, 2);
  reporter.resize(4);
  describe("grown", reporter);
  report(reporter, 3, 4);
  reporter.resize(4);
  describe("the same when overfull", reporter);
  reporter.resize(2);
  describe("shrunk", reporter);
  reporter.resize(5);
  describe("grown when overfull", reporter);
}

}  // namespace observations::error_reporters
