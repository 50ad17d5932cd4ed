#pragma once

#include <string_view>
#include <weft/Runtime/Tool.hpp>

namespace Kokkos::Profiling {

using weft::ScopedRegion;  // NOLINT(misc-unused-using-decls)

inline void pushRegion(std::string_view label) { weft::push_region(label); }
inline void popRegion() { weft::pop_region(); }

}  // namespace Kokkos::Profiling
