#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::device_id, weft::num_devices, weft::num_threads, weft::print_configuration;
using weft::finalize, weft::initialize, weft::is_finalized, weft::is_initialized;
using weft::InitializationSettings, weft::push_finalize_hook;
// NOLINTEND(misc-unused-using-decls)

inline bool show_warnings() noexcept { return !weft::impl::running_settings().get_disable_warnings(); }
inline bool tune_internals() noexcept { return weft::impl::running_settings().get_tune_internals(); }

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
