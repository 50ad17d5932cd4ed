// The memory that a team has while it runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Memory/MemorySpace.hpp>

namespace weft {
namespace impl {

inline constexpr int scratch_levels = 2;

// What is left of a team's scratch at one level.
struct ScratchPool {
  unsigned char* next = nullptr;
  std::size_t bytes = 0;
};

}  // namespace impl

// Hands out a team's scratch from front to back. Every thread of the team makes the same requests in the same order,
// and so works out the same addresses. A copy goes on from where the original stood, without moving it.
template <class ExecutionSpace>
class ScratchMemorySpace {
 public:
  using memory_space = ScratchMemorySpace;  // Marks the type as a memory space.
  using execution_space = ExecutionSpace;   // The space that runs the team.
  // That space paired with this one.
  using device_type = Device<execution_space, memory_space>;
  // As in the execution space.
  using array_layout = typename ExecutionSpace::array_layout;
  using size_type = typename ExecutionSpace::size_type;
  static constexpr impl::MemoryKind impl_kind = ExecutionSpace::memory_space::impl_kind;

  // The text `"Scratch"`.
  static constexpr const char* name() { return "Scratch"; }

  // The least alignment of a View in scratch.
  static constexpr int ALIGN = alignof(double);

  // Has no memory to hand out.
  ScratchMemorySpace() = default;
  // Hands out the caller's own memory: `near` as level 0, and `far` as level 1.
  WEFT_FUNCTION ScratchMemorySpace(void* near, std::size_t near_bytes, void* far = nullptr, std::size_t far_bytes = 0)
      : pools_{{static_cast<unsigned char*>(near), near_bytes}, {static_cast<unsigned char*>(far), far_bytes}} {}
  // Internal: the scratch of a team.
  WEFT_FORCEINLINE_FUNCTION ScratchMemorySpace(impl::ScratchPool near, impl::ScratchPool far) : pools_{near, far} {}

  // Takes the next `bytes`, uninitialised and unaligned, or gives null if too little is left. A level of -1 means this
  // handle's.
  WEFT_FORCEINLINE_FUNCTION void* get_shmem(std::size_t bytes, int level = -1) const {
    return get_shmem_aligned(bytes, 1, level);
  }

  // As `get_shmem`, at an address that is a multiple of `alignment`.
  WEFT_FORCEINLINE_FUNCTION void* get_shmem_aligned(std::size_t bytes, std::size_t alignment, int level = -1) const {
    impl::ScratchPool& pool = (level < 0 ? level_ : level) == 0 ? pools_[0] : pools_[1];
    const std::size_t padding = (alignment - reinterpret_cast<std::uintptr_t>(pool.next) % alignment) % alignment;
    const std::size_t pitch = sharers_ == 1 ? bytes : impl::round_up(bytes, alignment);
    if (bytes > pool.bytes || padding + pitch * sharers_ > pool.bytes) return nullptr;
    unsigned char* const first = pool.next + padding;
    pool.next = first + pitch * sharers_;
    pool.bytes -= padding + pitch * sharers_;
    return first + pitch * rank_;
  }

  // From now on a request takes a block for each of `sharers` threads, and returns the one of `rank`.
  WEFT_FORCEINLINE_FUNCTION const ScratchMemorySpace& impl_select(int level, int sharers, int rank) const {
    level_ = level;
    sharers_ = sharers;
    rank_ = rank;
    return *this;
  }
  // From now on a request at `level` takes a block for each of `sharers` threads, and returns the one of `rank`.
  WEFT_FUNCTION const ScratchMemorySpace& set_team_thread_mode(int level, int sharers, int rank) const {
    return impl_select(level, sharers, rank);
  }

 private:
  mutable impl::ScratchPool pools_[impl::scratch_levels];
  mutable int level_ = 0;
  mutable int sharers_ = 1;
  mutable int rank_ = 0;
};

}  // namespace weft
