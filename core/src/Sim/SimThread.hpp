// What a simulated GPU thread can ask of its scheduler.
#pragma once

#include <cstddef>
#include <cstdint>

namespace weft::impl::sim {

inline constexpr std::size_t max_argument_bytes = 4096;

// What a KernelEntry points to.
struct Kernel {
  void (*run)(const void* kernel, const void* body);
  int max_threads;
};

struct ThreadIdentity {
  int lanes;
  int thread;
  std::uint32_t block;
  unsigned char* shared_memory;
};

const ThreadIdentity& this_thread();

// Waits for every thread of the block.
void barrier();
// Waits for every lane of the warp, and returns the word of each. They are valid until the next exchange.
const std::uint64_t* exchange(std::uint64_t word);
std::uint64_t ballot(bool vote);
// Lets other warps run.
void yield();

}  // namespace weft::impl::sim
