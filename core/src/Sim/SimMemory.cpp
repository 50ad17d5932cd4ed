#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Sim/SimMemory.hpp>

namespace weft::impl::sim {
namespace {

// Each takes two of the 65,530 mappings that Linux gives a process.
constexpr std::size_t most_guarded_blocks = 8192;

void* map_guarded(std::size_t usable, std::size_t page) {
  void* const pages = mmap(nullptr, usable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  if (mprotect(pages, usable, PROT_READ | PROT_WRITE) != 0) {
    munmap(pages, usable + page);
    return nullptr;
  }
  // A larger block may be used only here and there.
  if (usable <= std::size_t{1} << 30) madvise(pages, usable, MADV_HUGEPAGE);
  return pages;
}

}  // namespace

void* Memory::allocate(int device, MemoryKind kind, std::size_t bytes, std::size_t capacity) {
  const int charged = kind == MemoryKind::device ? device : -1;
  const std::lock_guard lock(mutex_);
  if (bytes > (charged < 0 ? PTRDIFF_MAX : capacity - bytes_charged_[charged])) return nullptr;

  const std::size_t page = page_bytes();
  const std::size_t usable = round_up(bytes, page);
  const bool is_guarded = guarded_ < most_guarded_blocks;
  void* const pages = is_guarded ? map_guarded(usable, page) : heap_.take(usable + page, page);
  if (pages == nullptr) return nullptr;
  guarded_ += is_guarded ? 1 : 0;
  char* const data = static_cast<char*>(pages) + usable - round_up(bytes, memory_alignment);
  std::memset(data, poison, std::min(bytes, most_poisoned));
  mappings_.emplace(data, Mapping{pages, usable + page, bytes, charged, is_guarded,
                                  std::make_unique<Region>(pages, usable + page, data, bytes, kind)});
  bytes_charged_[charged] += bytes;
  return data;
}

void Memory::deallocate(void* data) noexcept {
  const std::lock_guard lock(mutex_);
  const Mapping& mapping = freed_.emplace_back(std::move(mappings_.extract(static_cast<const char*>(data)).mapped()));
  bytes_charged_[mapping.charged_device] -= mapping.bytes;
  madvise(mapping.pages, mapping.mapped_bytes, MADV_DONTNEED);
  if (mapping.is_guarded) mprotect(mapping.pages, mapping.mapped_bytes, PROT_NONE);

  constexpr std::size_t most_kept = 256, most_bytes_kept = std::size_t{16} << 30;
  std::size_t bytes_kept = 0;
  for (const Mapping& kept : freed_) bytes_kept += kept.mapped_bytes;
  for (; freed_.size() > most_kept || bytes_kept > most_bytes_kept; freed_.pop_front()) {
    give_back(freed_.front());
    bytes_kept -= freed_.front().mapped_bytes;
  }
}

void Memory::give_back(Mapping& mapping) noexcept {
  mapping.region.reset();
  if (!mapping.is_guarded) return heap_.give_back(mapping.pages, mapping.mapped_bytes);
  munmap(mapping.pages, mapping.mapped_bytes);
  --guarded_;
}

std::size_t Memory::bytes_on(int device) {
  const std::lock_guard lock(mutex_);
  return bytes_charged_[device];
}

void Memory::check_range(const void* data, std::size_t bytes, const char* call) {
  const char* const first = static_cast<const char*>(data);
  const std::lock_guard lock(mutex_);
  const auto after = mappings_.upper_bound(first);
  if (after == mappings_.begin()) return;
  const auto& [start, mapping] = *std::prev(after);
  const auto offset = static_cast<std::size_t>(first - start);
  if (offset < mapping.bytes && bytes > mapping.bytes - offset)
    fail("Sim's ", call, " of ", bytes, " bytes starts at byte ", offset, " of an allocation of ", mapping.bytes);
}

}  // namespace weft::impl::sim
