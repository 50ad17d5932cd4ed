#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Config.hpp>

namespace weft::impl {

class Internal;

enum class MemoryKind : std::uint8_t { host, device, pinned, shared };

constexpr bool host_reaches(MemoryKind kind) { return kind != MemoryKind::device || has_unified_memory; }
constexpr bool gpu_reaches(MemoryKind kind) { return kind != MemoryKind::host; }

constexpr bool one_side_reaches(MemoryKind a, MemoryKind b) {
  return (host_reaches(a) && host_reaches(b)) || (gpu_reaches(a) && gpu_reaches(b));
}

constexpr const char* memory_name(MemoryKind kind) {
  switch (kind) {
    case MemoryKind::device: return WEFT_IMPL_GPU_NAME;
    case MemoryKind::pinned: return WEFT_IMPL_GPU_NAME "HostPinned";
    case MemoryKind::shared: return WEFT_IMPL_GPU_NAME WEFT_IMPL_SHARED_MEMORY_SUFFIX;
    default: return "Host";
  }
}

// Every allocation is aligned to at least this.
inline constexpr std::size_t memory_alignment = 256;

// Hands out one kind of memory. Resources outlive `finalize`, so that freeing after it is harmless.
class MemoryResource {
 public:
  virtual ~MemoryResource() = default;

  // With `ordered_on`, the memory is ready for work queued on that instance from now on; without, for any use.
  // Throws OutOfMemory.
  virtual void* allocate(std::size_t bytes, const Internal* ordered_on) = 0;
  // Work that is already queued may go on using the memory.
  virtual void deallocate(void* data) noexcept = 0;
};

}  // namespace weft::impl
