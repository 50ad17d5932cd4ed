// What a simulated GPU thread can ask of its scheduler.
#pragma once

#include <cstddef>
#include <cstdint>

namespace weft::impl::sim {

inline constexpr std::size_t max_argument_bytes = 4096;

// Known only by its address.
struct SimStream;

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

struct Exchanged {
  std::uint64_t word;   // of the source lane; poison if that is not in the group
  std::uint64_t votes;  // a bit for each lane whose word is not 0
};

const ThreadIdentity& this_thread();

// Waits for every thread of the block.
void barrier();
// Waits for the lanes whose bits are set in `group`.
Exchanged exchange(std::uint64_t word, int source_lane, std::uint64_t group);
// Lets other warps run.
void yield();
// Orders the thread's writes, and yields. One for the host precedes the result that the host is polling for.
void fence(bool is_for_host);

}  // namespace weft::impl::sim
