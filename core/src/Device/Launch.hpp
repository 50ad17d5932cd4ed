// The part of the Driver's vocabulary that kernel templates need.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace weft::impl {

// The size of a device, and of the blocks that it runs.
struct DeviceLimits {
  int lanes = 0;                                    // threads in a warp
  int multiprocessors = 0;                          // or the host's hardware threads
  int threads_per_multiprocessor = 0;               // the most that one holds at once
  int threads_per_block = 0;                        // the most, in all dimensions together
  std::uint32_t blocks_per_launch = 0;              // the most, for blocks of any size
  std::size_t shared_bytes_per_block = 0;           // what any kernel may have
  std::size_t shared_bytes_on_request = 0;          // the most for a block, which Weft asks the driver for
  std::size_t shared_bytes_per_multiprocessor = 0;  // what its blocks have together
  std::size_t memory_bytes = 0;                     // of the device's own memory, in all
  // The host may act on a flag in pinned memory that a kernel sets last, without waiting for the stream.
  bool host_can_poll = false;

  // How many blocks of `threads` threads fill the device.
  std::uint32_t resident_blocks(int threads) const {
    return static_cast<std::uint32_t>(multiprocessors * (threads_per_multiprocessor / threads));
  }
};

// The address of a kernel, as its vendor's launch call takes it.
using KernelEntry = const void*;

struct DeviceFile;

struct KernelCode {
  KernelEntry entry = nullptr;
  DeviceFile* file = nullptr;  // whose device code it is, if the vendor loads files one by one
};

// The largest block of one kernel.
struct KernelLimits {
  int threads;
  std::size_t shared_bytes;
};

struct LaunchShape {
  static constexpr std::uint32_t no_overlap = UINT32_MAX;

  std::uint32_t blocks = 1;
  int threads = 1;
  std::size_t shared_bytes = 0;
  // If it overlaps, its blocks may take their places while the stream's last kernel runs, and first wait for that to
  // end. The next kernel's may take theirs once the blocks before this one have ended, and the others have begun.
  std::uint32_t last_wave = no_overlap;

  bool overlaps() const { return last_wave != no_overlap; }
  bool operator==(const LaunchShape&) const = default;
};

// What every kernel takes: Weft's description of the work, and the functor or its address.
struct KernelArguments {
  struct Bytes {
    const void* data;
    std::size_t bytes;
  };
  Bytes kernel;
  Bytes body;
  std::string_view label = {};  // for reports
};

struct KernelCall {
  KernelEntry entry;
  LaunchShape shape;
  KernelArguments arguments;
};

}  // namespace weft::impl
