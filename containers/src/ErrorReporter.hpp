// Collects the first few reports that a kernel's threads make, and counts the rest.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <climits>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Core.hpp>

namespace weft {

// Keeps the first `Report`s that kernels of `Space` add, up to its capacity, and counts every attempt. Copies share the
// reports.
template <class Report, class Space = DefaultExecutionSpace::device_type>
class ErrorReporter {
 public:
  // What a kernel reports.
  using report_type = Report;
  // `Space`, as it was given.
  using device_type = Space;
  // Whose kernels may report.
  using execution_space = typename Space::execution_space;

  // Allocates room for that many reports. Throws if `room` is negative.
  ErrorReporter(const std::string& label, int room)
      : entries_(label, checked_capacity(label, room)), attempts_(label) {}
  ErrorReporter(int room) : ErrorReporter("ErrorReporter", room) {}

  // Counts an attempt, and keeps the report with its reporter's id if there is room. Returns whether there was. For
  // kernels.
  WEFT_FUNCTION bool add_report(int reporter_id, const Report& report) const {
    const std::uint64_t index = weft::atomic_fetch_inc(attempts_.data());
    if (index >= entries_.size()) return false;
    entries_(index) = Entry{reporter_id, report};
    return true;
  }

  // How many reports it can keep.
  WEFT_FUNCTION int capacity() const { return entries_.extent_int(0); }

  // Whether the attempts have used up the room. If the host asks about a GPU's reports, it waits for earlier work.
  WEFT_FUNCTION bool full() const {
    std::uint64_t attempts = 0;
    WEFT_IF_ON_HOST((attempts = attempts_from_host();))
    WEFT_IF_ON_DEVICE((attempts = weft::atomic_load(attempts_.data());))
    return attempts >= entries_.size();
  }

  // The calls of `add_report`, kept or not, up to `INT_MAX`. For the host; it waits for earlier work.
  int num_report_attempts() const { return static_cast<int>(impl::lesser<std::uint64_t>(attempts(), INT_MAX)); }

  // How many reports were kept. For the host; it waits for earlier work.
  int num_reports() const { return impl::lesser(num_report_attempts(), capacity()); }

  // The reporters' ids, and their reports in the same order. For the host; it waits for earlier work.
  std::pair<std::vector<int>, std::vector<Report>> get_reports() const {
    const auto made = weft::subview(entries_, weft::make_pair(0, num_reports()));
    const auto host = weft::create_mirror_view_and_copy(made);
    std::pair<std::vector<int>, std::vector<Report>> result;
    for (std::size_t i = 0; i < host.size(); ++i) {
      result.first.push_back(host(i).reporter_id);
      result.second.push_back(host(i).report);
    }
    return result;
  }

  // Forgets all reports and attempts. For the host; it waits for earlier work.
  void clear() const { weft::deep_copy(attempts_, 0); }

  // Changes the capacity, and keeps the reports that fit. If it grows, the attempts that found no room are forgotten.
  // For the host; earlier copies keep the old reports.
  void resize(std::size_t room) {
    if (room == entries_.size()) return;
    const Counter counter(attempts_.label());
    weft::deep_copy(counter, room > entries_.size() ? static_cast<std::uint64_t>(num_reports()) : attempts());
    weft::resize(entries_, checked_capacity(entries_.label(), room));
    attempts_ = counter;
  }

 private:
  struct Entry {
    int reporter_id;
    Report report;
  };
  using Counter = View<std::uint64_t, Space>;

  static std::size_t checked_capacity(const std::string& label, std::size_t room) {
    return impl::checked_size("ErrorReporter", label, "its capacity", room, INT_MAX);
  }

  std::uint64_t attempts() const {
    std::uint64_t count = 0;
    weft::deep_copy(count, attempts_);
    return count;
  }

  // A host kernel may ask, and must not wait for itself.
  std::uint64_t attempts_from_host() const {
    return execution_space::impl_is_gpu ? attempts() : weft::atomic_load(attempts_.data());
  }

  View<Entry*, Space> entries_;
  Counter attempts_;
};

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
