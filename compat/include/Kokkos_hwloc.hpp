// Weft does not use hwloc; OpenMP places its threads. These answer as Kokkos does when it is built without it.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <utility>

namespace Kokkos::hwloc {

inline bool available() { return false; }
inline bool can_bind_threads() { return false; }
inline unsigned get_available_numa_count() { return 1; }
inline unsigned get_available_cores_per_numa() { return 1; }
inline unsigned get_available_threads_per_core() { return 1; }

inline std::pair<unsigned, unsigned> get_this_thread_coordinate() { return {0, 0}; }
inline bool bind_this_thread(std::pair<unsigned, unsigned> /*coordinate*/) { return false; }
inline unsigned bind_this_thread(unsigned /*count*/, std::pair<unsigned, unsigned>* /*coordinates*/) { return ~0U; }
inline bool unbind_this_thread() { return true; }

}  // namespace Kokkos::hwloc

#include <weft/Base/RestoreMacros.hpp>
