#pragma once

#include <weft/Base/HideMacros.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <weft/Device/Launch.hpp>

namespace weft::runtime {

// What does not apply to a device, or its driver does not tell, is 0 or empty.
struct DeviceDescription {
  std::string name;
  std::string capability;  // the architecture, such as sm_90 or gfx90a
  std::string driver_version;
  std::string runtime_version;
  impl::DeviceLimits limits;
  // For the kernels of modules, in each dimension.
  std::array<std::uint32_t, 3> block_extents{};
  std::array<std::uint32_t, 3> grid_extents{};
  int registers_per_block = 0;
  int registers_per_multiprocessor = 0;
  // Whether it has instructions for these.
  bool has_fp16 = false;
  bool has_bf16 = false;
  bool has_tensor_cores = false;
  // Whether its kernels can use these.
  bool maps_pinned_memory = true;
  bool maps_registered_memory = true;
  bool has_unified_memory = true;
};

struct MemoryUse {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
};

struct AllocatorStatistics {
  std::size_t bytes_in_use = 0;
  std::size_t peak_bytes_in_use = 0;
  std::size_t bytes_cached = 0;
  std::size_t cache_limit = 0;
  std::uint64_t allocations = 0;
  std::uint64_t cache_hits = 0;  // the allocations that a cached block served
};

}  // namespace weft::runtime

#include <weft/Base/RestoreMacros.hpp>
