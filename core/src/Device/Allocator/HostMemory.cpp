#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <cwchar>
#include <unordered_map>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/Allocator/MallocBlocks.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// Null if there is no room. In malloc's heap, small blocks settle in the gaps that this alignment leaves, and the heap
// keeps growing.
char* map_aligned(std::size_t bytes) {
  void* const mapped = mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  char* const pages = static_cast<char*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(pages + bytes, huge_page - before);
  return pages;
}

// A large block is a mapping of its own, on huge pages, as long as mappings and memory can be spared for that.
class HostBlocks final : public BlockSource {
 public:
  void* acquire(std::size_t bytes) override {
    if (bytes < huge_page / 2 || padding_by_mapped_.size() >= most_mapped) return take_from_heap(bytes);
    const std::size_t offset = large_blocks_++ % 16 * stagger;
    const std::size_t mapped_bytes = round_up(offset + bytes, huge_page), rest = mapped_bytes - offset - bytes;
    // The rest of a last huge page takes memory too.
    const bool is_rest_slight = rest <= bytes / 128;
    const bool pads = is_rest_slight || (rest <= huge_page / 2 && padding_ + rest <= most_padding);
    const std::size_t huge_bytes = pads ? mapped_bytes : mapped_bytes - huge_page;
    if (huge_bytes == 0) return take_from_heap(bytes);

    char* const pages = map_aligned(mapped_bytes);
    if (pages == nullptr) return nullptr;
    try {
      padding_ += padding_by_mapped_[pages + offset] = pads && !is_rest_slight ? rest : 0;
    } catch (...) {
      munmap(pages, mapped_bytes);
      throw;
    }
    // Advice only. Some systems give huge pages unasked.
    madvise(pages, huge_bytes, MADV_HUGEPAGE);
    if (!pads) madvise(pages + huge_bytes, huge_page, MADV_NOHUGEPAGE);
    return pages + offset;
  }

  void release(void* block, std::size_t bytes) noexcept override {
    const auto mapped = padding_by_mapped_.extract(block);
    if (!mapped) return heap_.give_back(block, round_up(bytes, heap_alignment(bytes)));
    padding_ -= mapped.mapped();
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % huge_page;
    munmap(static_cast<char*>(block) - offset, round_up(offset + bytes, huge_page));
  }

  std::unique_ptr<PendingWork> pending_work() noexcept override {
    return is_forked() ? nullptr : host_platform().streams().pending_work();
  }

 private:
  static std::size_t heap_alignment([[maybe_unused]] std::size_t bytes) {
#ifdef WEFT_IMPL_GPU_HEADER
    if (bytes >= PageLocks::least_bytes) return page_bytes();
#endif
    return memory_alignment;
  }

  void* take_from_heap(std::size_t bytes) {
    return heap_.take(round_up(bytes, heap_alignment(bytes)), heap_alignment(bytes));
  }

  // Arrays that all began on a huge page would map equal indices to the same cache sets. A load also waits for a recent
  // store to the same place in any page, which slows a stencil by a tenth if its output lies a few lines past its
  // input. Steps near a page's golden section keep any few successive arrays far apart.
  static constexpr std::size_t stagger = 4096 + 7 * memory_alignment;
  // Each takes two of the 65,530 mappings that Linux gives a process.
  static constexpr std::size_t most_mapped = 4096;
  static constexpr std::size_t most_padding = std::size_t{6} << 20;

  MallocBlocks heap_;
  std::unordered_map<void*, std::size_t> padding_by_mapped_;
  std::size_t padding_ = 0;
  std::size_t large_blocks_ = 0;
};

struct HostAllocator {
  PageLocks& locks = *new PageLocks(std::make_unique<HostBlocks>());
  CachingAllocator cache{MemoryKind::host, std::unique_ptr<BlockSource>(&locks)};
};

HostAllocator& host_allocator() {
  static auto* allocator = new HostAllocator;
  // Another thread may have been in the middle of changing it. The child frees nothing that it inherits.
  [[maybe_unused]] static const bool is_renewed_by_forks =
      call_around_forks([] { allocator->locks.before_fork(); }, [] { allocator->locks.after_fork(); },
                        [] {
                          allocator->locks.after_fork();
                          if (!is_initialized()) return;
                          abandon(std::exchange(allocator, new HostAllocator));
                          allocator->cache.configure(running_settings(), default_host_cache_limit);
                        });
  return *allocator;
}

}  // namespace

CachingAllocator& host_memory() { return host_allocator().cache; }

PageLocks& host_page_locks() { return host_allocator().locks; }

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

void fill_on_host(void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) {
  if (word_bytes == 1) std::memset(to, static_cast<int>(word), count);
  else std::wmemset(static_cast<wchar_t*>(to), static_cast<wchar_t>(word), count);
  static_assert(sizeof(wchar_t) == sizeof word);
}

}  // namespace weft::impl
