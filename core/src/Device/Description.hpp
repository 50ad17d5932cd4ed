// What a device tells about itself and about its memory.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <weft/Device/Launch.hpp>

namespace weft::runtime {

// The facts about a device that never change. What does not apply to it, or its driver does not tell, is 0 or empty.
struct DeviceDescription {
  std::string name;                              // the product's, as its driver spells it
  std::string capability;                        // the architecture, such as `sm_90` or `gfx90a`
  std::string driver_version;                    // of the system's driver
  std::string runtime_version;                   // of the library through which Weft drives it
  impl::DeviceLimits limits;                     // its memory, multiprocessors and warps, and the size of a block
  std::array<std::uint32_t, 3> block_extents{};  // the most threads in x, y and z, in a block of a module's kernel
  std::array<std::uint32_t, 3> grid_extents{};   // the most blocks in x, y and z, in a launch of a module's kernel
  int registers_per_block = 0;                   // the most 32-bit registers that one block may use
  int registers_per_multiprocessor = 0;          // the 32-bit registers that a multiprocessor's blocks share
  bool has_fp16 = false;                         // it has instructions for IEEE half precision
  bool has_bf16 = false;                         // it has instructions for bfloat16
  bool has_tensor_cores = false;                 // it has instructions that multiply matrices
  bool maps_pinned_memory = true;                // its kernels can use pinned memory
  bool maps_registered_memory = true;            // its kernels can use registered memory
  bool has_unified_memory = true;                // it can allocate `Memory::unified`
  int blocks_per_multiprocessor = 0;             // the most that a multiprocessor holds at once, if they are small
  int vector_bytes = 0;                          // the widest vector that a thread loads with one instruction
  bool is_integrated = false;                    // its memory and the host's are physically the same
};

// A device's memory at one moment, as its driver counts it. What Weft has cached is not free.
struct MemoryUse {
  std::size_t free_bytes = 0;   // what no process holds
  std::size_t total_bytes = 0;  // free or not
};

// The accounts of one Allocator. Sizes are those of whole blocks, which are rounded up.
struct AllocatorStatistics {
  std::size_t bytes_in_use = 0;       // what Views, Buffers and Weft itself hold
  std::size_t peak_bytes_in_use = 0;  // the most since the statistics were reset
  std::size_t bytes_cached = 0;       // freed, and kept for later allocations
  std::size_t cache_limit = 0;        // the most bytes that may be cached
  std::uint64_t allocations = 0;      // how many since the statistics were reset
  std::uint64_t cache_hits = 0;       // the allocations that a cached block served
};

}  // namespace weft::runtime

#include <weft/Base/RestoreMacros.hpp>
