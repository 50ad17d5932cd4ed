#include "Faults.hpp"

#include <cstdio>
#include <cstring>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Sim/SimDriver.hpp>

#include "FaultyHeap.hpp"
#include "Steps.hpp"

namespace weft::test::faults {
namespace {

using Fault = FaultyDriver::Fault;

constexpr Kind kinds[] = {{"DriverError", Kind::driver, Fault::error},
                          {"DriverBadAlloc", Kind::driver, Fault::bad_alloc},
                          {"DeviceMemoryOnce", Kind::driver, Fault::null_once},
                          {"DeviceMemoryGone", Kind::driver, Fault::null_from_then_on},
                          {"HostMemoryOnce", Kind::heap_once},
                          {"HostMemoryGone", Kind::heap_from_then_on}};

const Kind* current_kind = nullptr;
bool has_surfaced = false;
char problem[400];
bool has_problem = false;

void note_problem(const char* what, const char* detail) {
  if (!std::exchange(has_problem, true)) std::snprintf(problem, sizeof problem, "%s: %s", what, detail);
}

void end_fault() { faulty_driver().calls_until_fault = faulty_heap().allocations_until_fault = -1; }

bool has_failed() { return faulty_heap().has_failed || !faulty_driver().failed_call.empty(); }

bool is_expected(const Kind& kind, const std::exception& error) {
  const bool is_bad_alloc = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  const bool is_out_of_memory = dynamic_cast<const OutOfMemory*>(&error) != nullptr;
  if (kind.is_on_heap()) return is_bad_alloc || is_out_of_memory;
  if (kind.fault == Fault::bad_alloc) return is_bad_alloc;
  if (kind.fault == Fault::null_from_then_on) return is_out_of_memory;
  // The allocator must empty its cache and ask again, so one null never surfaces.
  return kind.fault == Fault::error && dynamic_cast<const Error*>(&error) != nullptr &&
         std::strstr(error.what(), "an injected fault") != nullptr;
}

bool may_be_absorbed(const Kind& kind, bool has_profiler) {
  const FaultyDriver& driver = faulty_driver();
  if (kind.is_on_heap() || kind.fault == Fault::null_once) return true;
  if (kind.fault == Fault::null_from_then_on) return false;
  // Destructors cannot throw. A stream's waits again, and a block's waits for the whole device instead.
  if (driver.failed_call == "wait for a stream") return driver.call_after_failure == driver.failed_call;
  return driver.call_after_failure == "wait_for_device" || (has_profiler && driver.failed_call.ends_with("a stamp"));
}

}  // namespace

FaultyDriver& faulty_driver() {
  static FaultyDriver& driver = []() -> FaultyDriver& {
    auto* const wrapper = new FaultyDriver(impl::gpu_driver());
    impl::sim::wrap_driver(*wrapper);
    return *wrapper;
  }();
  return driver;
}

std::span<const Kind> kinds_of_fault() { return kinds; }

void check(bool is_right, const char* result) {
  if (!is_right) note_problem("a wrong result", result);
}

void note_failure() {
  end_fault();
  try {
    throw;
  } catch (const std::exception& error) {
    if (std::exchange(has_surfaced, true) || !has_failed()) note_problem("an error with no fault", error.what());
    else if (!is_expected(*current_kind, error)) note_problem("the wrong error", error.what());
  }
}

Outcome run_with_fault(const Kind& kind, int number, bool has_profiler, const std::function<void()>& step) {
  FaultyDriver& driver = faulty_driver();
  FaultyHeap& heap = faulty_heap();
  current_kind = &kind;
  has_surfaced = heap.has_failed = false;
  driver.failed_call = driver.call_after_failure = {};
  driver.fault = kind.fault;
  heap.keeps_failing = kind.source == Kind::heap_from_then_on;
  (kind.is_on_heap() ? heap.allocations_until_fault : driver.calls_until_fault) = number;

  retrying(step);
  end_fault();
  if (!has_failed()) return Outcome::not_reached;
  if (has_surfaced) return Outcome::surfaced;
  if (!may_be_absorbed(kind, has_profiler))
    note_problem("a failure was lost", "it neither surfaced nor was made up for");
  return Outcome::absorbed;
}

const char* take_problem() { return std::exchange(has_problem, false) ? problem : nullptr; }

}  // namespace weft::test::faults
