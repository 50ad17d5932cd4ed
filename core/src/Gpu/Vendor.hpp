// What Gpu/ asks of a vendor: a struct with the static members below. Blocks are one-dimensional and a whole number
// of warps. Every lane of a warp calls a shuffle or a vote together, and every thread of a block calls a barrier.
//
// On the host:
//   tuning, max_argument_bytes, and Word, the unsigned type that a shuffle moves
//   KernelEntry entry<Kernel, Body, MaxThreads, MinBlocks>()   a kernel that calls `kernel(body)`; null if this file
//                                                              was not compiled for the device
// On the device:
//   int lanes(), thread()         uint32_t block()         unsigned char* shared_memory()   aligned to 16
//   void barrier()
//   Word shuffle(Word, int lane)                           any lane's word; `lane` is taken modulo lanes()
//   uint64_t ballot(bool)               int highest_bit(uint64_t votes)
//   void fence_device(), fence_system()
//   uint64_t atomic_add(uint64_t*, uint64_t)               these three are relaxed, and seen by the whole device
//   uint64_t load(const uint64_t*)      void store(uint64_t*, uint64_t)
//   void pause()                                           in a loop that waits for another block
#pragma once

#include <cstddef>

namespace weft::impl {

struct GpuTuning {
  int for_threads;
  int for_indices_per_thread;  // once the device is full
  int box_threads;
  int reduce_threads;
  int reduce_unroll;
  int reduce_waves;  // the most blocks, as a multiple of those that fit on the device
  int scan_threads;
  std::size_t scan_tile_bytes;  // of shared memory
};

// Block sizes are multiples of this, so that they are whole warps on every device.
inline constexpr int widest_warp = 64;
inline constexpr int narrowest_warp = 32;

}  // namespace weft::impl
