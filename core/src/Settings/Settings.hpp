// Settings that a program gives to `initialize`.
#pragma once

#include <cstddef>
#include <string>
#include <utility>

// The type and the name of each setting. docs/settings.md says what they mean.
#define WEFT_IMPL_SETTINGS(X)            \
  X(int, num_threads)                    \
  X(int, device_id)                      \
  X(std::string, map_device_id_by)       \
  X(bool, disable_warnings)              \
  X(bool, print_configuration)           \
  X(bool, allocation_cache)              \
  X(std::size_t, allocation_cache_limit) \
  X(std::size_t, page_lock_limit)        \
  X(bool, overlap_launches)              \
  X(bool, batch_launches)                \
  X(std::string, plugins)                \
  X(int, sim_lanes)                      \
  X(int, sim_devices)                    \
  X(int, sim_seed)                       \
  X(std::size_t, sim_memory)             \
  X(std::string, sim_disable_checks)     \
  X(bool, sim_check_nan)                 \
  X(std::size_t, sim_shadow_memory)      \
  X(std::size_t, symmetric_heap_size)    \
  X(int, pes_per_node)                   \
  X(bool, force_proxy)                   \
  X(bool, check_collectives)             \
  X(bool, gpu_aware_mpi)                 \
  X(bool, use_nccl)                      \
  X(bool, tune_internals)                \
  X(std::string, profile)                \
  X(std::string, profile_file)           \
  X(std::string, tools_libs)             \
  X(std::string, tools_args)             \
  X(bool, tools_help)

namespace weft {

// Settings given from code. They override environment variables, and flags override them. The manual's page on settings
// gives the meaning of each, and `initialize` checks the values.
class InitializationSettings {
#define WEFT_IMPL_ACCESSORS(Type, name)                              \
 public:                                                             \
  /* Gives the setting, and returns this object. */                  \
  InitializationSettings& set_##name(Type value) {                   \
    name##_ = std::move(value);                                      \
    has_##name##_ = true;                                            \
    return *this;                                                    \
  }                                                                  \
  /* Whether the setting was given to this object. */                \
  bool has_##name() const noexcept { return has_##name##_; }         \
  /* What was given; else 0, false or empty, not the default. */     \
  const Type& get_##name() const noexcept { return name##_; }        \
                                                                     \
 private:                                                            \
  /* Not std::optional, whose instances every file would pay for. */ \
  Type name##_{};                                                    \
  bool has_##name##_ = false;

  WEFT_IMPL_SETTINGS(WEFT_IMPL_ACCESSORS)  // NOLINT(performance-move-const-arg)
#undef WEFT_IMPL_ACCESSORS
};

}  // namespace weft
