#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <tuple>
#include <weft/Containers/ErrorReporter.hpp>

namespace Kokkos::Experimental {

// It adds the older names of the members.
template <class Report, class Space = DefaultExecutionSpace::device_type>
class ErrorReporter : public weft::ErrorReporter<Report, Space> {
 public:
  using weft::ErrorReporter<Report, Space>::ErrorReporter;

  int getCapacity() const { return this->capacity(); }
  int getNumReports() const { return this->num_reports(); }
  int getNumReportAttempts() const { return this->num_report_attempts(); }

  void getReports(std::vector<int>& reporters, std::vector<Report>& reports) const {
    std::tie(reporters, reports) = this->get_reports();
  }

  // Allocates the two Views, which are on the host.
  template <class Reporters, class Reports>
    requires is_view_v<Reporters>
  void getReports(Reporters& reporters, Reports& reports) const {
    const auto [ids, values] = this->get_reports();
    reporters = Reporters("reporters", ids.size());
    reports = Reports("reports", ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      reporters(i) = ids[i];
      reports(i) = values[i];
    }
  }
};

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
