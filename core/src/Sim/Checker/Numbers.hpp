// Finds the first NaN or infinity that a kernel stores in a View of real or complex numbers.
#pragma once

#include <weft/Sim/Checker/Regions.hpp>
#include <weft/Sim/Checker/Watch.hpp>

namespace weft::impl::sim {

// Before a write. `region` is null for shared memory.
void watch_number(ThreadWatch& thread, const Access& write, const Region* region);
// Once that write has been made.
void judge_number(ThreadWatch& thread);

}  // namespace weft::impl::sim
