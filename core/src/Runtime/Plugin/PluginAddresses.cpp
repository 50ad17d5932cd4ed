#include <sys/mman.h>

#include <cstdint>
#include <weft/Runtime/Plugin/PluginAddresses.hpp>

namespace weft::impl {
namespace {

std::size_t bytes_between(const void* first, const void* second) {
  return reinterpret_cast<std::uintptr_t>(second) - reinterpret_cast<std::uintptr_t>(first);
}

}  // namespace

void* PluginAddresses::add(WeftMemory* memory, void* host, std::size_t bytes) {
  void* start = host;
  if (host == nullptr) {
    ++bytes;  // so that the address of its end is its own
    start = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return nullptr;
  }
  const std::lock_guard lock(mutex_);
  const auto next = blocks_.lower_bound(start);
  const bool overlaps =
      (next != blocks_.end() && (next->first == start || bytes_between(start, next->first) < bytes)) ||
      (next != blocks_.begin() && bytes_between(std::prev(next)->first, start) < std::prev(next)->second.bytes);
  if (overlaps) {
    if (host == nullptr) munmap(start, bytes);
    return nullptr;
  }
  blocks_.emplace_hint(next, start, Block{memory, bytes, host == nullptr});
  return start;
}

WeftMemory* PluginAddresses::remove(void* start) noexcept {
  const std::lock_guard lock(mutex_);
  const Block block = blocks_.extract(start).mapped();
  if (block.is_reserved) munmap(start, block.bytes);
  return block.memory;
}

WeftAddress PluginAddresses::locate(const void* address, std::size_t bytes) const {
  void* const host = const_cast<void*>(address);
  const std::lock_guard lock(mutex_);
  if (const auto next = blocks_.upper_bound(address); next != blocks_.begin()) {
    const auto& [start, block] = *std::prev(next);
    const std::size_t offset = bytes_between(start, address);
    if (block.is_reserved && offset < block.bytes) return {block.memory, offset, nullptr};
    if (!block.is_reserved && offset <= block.bytes && bytes <= block.bytes - offset)
      return {block.memory, offset, host};
  }
  return {nullptr, 0, host};
}

}  // namespace weft::impl
