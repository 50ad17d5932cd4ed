// The kinds of fault, and one run of a step under one fault.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "FaultyDriver.hpp"

namespace weft::test::faults {

// The one that the library uses.
FaultyDriver& faulty_driver();

struct Kind {
  enum Source : std::uint8_t { driver, heap_once, heap_from_then_on };

  const char* name;
  Source source;
  FaultyDriver::Fault fault = FaultyDriver::Fault::error;

  bool is_on_heap() const { return source != driver; }
};

std::span<const Kind> kinds_of_fault();

// `absorbed`: the library found another way. `not_reached`: the step makes fewer calls.
enum class Outcome : std::uint8_t { surfaced, absorbed, not_reached };

// Makes the call of that number fail, from 0. If that unwinds `step`, it is run again.
Outcome run_with_fault(const Kind& kind, int number, bool has_profiler, const std::function<void()>& step);

// The first thing that has been wrong since the last call, or null.
const char* take_problem();

}  // namespace weft::test::faults
