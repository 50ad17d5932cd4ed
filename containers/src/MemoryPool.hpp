// Memory that kernels allocate and free in blocks, with no lock. It is cut into superblocks, each of which holds blocks
// of one size at a time.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <weft/Containers/Support/PoolGeometry.hpp>
#include <weft/Core.hpp>

namespace weft {

// Memory from which kernels of `Space` allocate and free blocks, with no lock and no waiting. Blocks are powers of two,
// aligned to their size up to 64 bytes. Copies share the memory, which the last of them frees.
template <class Space = DefaultExecutionSpace>
class MemoryPool {
 public:
  // Where the blocks are.
  using memory_space = typename Space::memory_space;
  // What `get_usage_statistics` fills in.
  using usage_statistics = impl::PoolStatistics;

  // The most bytes that a superblock can have: 2^31.
  static constexpr std::uint32_t max_superblock_size = 1U << impl::PoolGeometry::most_order;
  // The most blocks that a superblock can have: 2^25.
  static constexpr std::uint32_t max_block_per_superblock = 1U << impl::PoolGeometry::most_blocks_order;

  // Has no memory, so `allocate` gives null.
  MemoryPool() = default;

  // Allocates the pool. The last three sizes are rounded up to powers of two, and the total to whole superblocks. 0
  // asks for the default: without a least block they are 64, 4,096 and 2^20, or the total if that is less; with one,
  // the other two are as large as the total allows. Throws if the sizes contradict each other.
  MemoryPool(const memory_space& /*space*/, std::size_t total_bytes, std::size_t least_block_bytes = 0,
             std::size_t most_block_bytes = 0, std::size_t superblock_bytes = 0)
      : geometry_(impl::PoolGeometry::choose(total_bytes, least_block_bytes, most_block_bytes, superblock_bytes)),
        bytes_(view_alloc("weft::MemoryPool", WithoutInitializing), capacity()),
        states_("weft::MemoryPool states", geometry_.superblocks),
        bits_("weft::MemoryPool bits", first_word_of(geometry_.superblocks)),
        hints_("weft::MemoryPool hints", geometry_.most_block_order + 1) {}

  // Whether the two share their memory.
  WEFT_FUNCTION bool operator==(const MemoryPool& other) const { return bytes_.data() == other.bytes_.data(); }

  // The bytes of all superblocks together.
  WEFT_FUNCTION std::size_t capacity() const noexcept { return offset_of(geometry_.superblocks); }

  // The bytes of the least block that it gives.
  WEFT_FUNCTION std::size_t min_block_size() const noexcept { return std::size_t{1} << geometry_.least_block_order; }

  // The bytes of the largest block, and so of the largest request.
  WEFT_FUNCTION std::size_t max_block_size() const noexcept { return std::size_t{1} << geometry_.most_block_order; }

  // How many parts the memory has, of which each holds blocks of one size at a time.
  WEFT_FUNCTION int number_of_superblocks() const noexcept { return geometry_.superblocks; }

  // The size of the block that suits a request, or 0 if none does.
  WEFT_FUNCTION std::uint32_t allocate_block_size(std::uint64_t bytes) const noexcept {
    return bytes <= max_block_size() ? 1U << order_for(bytes) : 0;
  }

  // A block of at least `bytes`; null if that is 0, or if `attempts` searches find no room. One search can miss only
  // room that others free, or contend for, while it runs. What the block's last holder wrote is visible. A request
  // above the largest block throws on the host, and faults a GPU kernel.
  WEFT_FUNCTION void* allocate(std::size_t bytes, std::int32_t attempts = 1) const {
    if (bytes == 0 || geometry_.superblocks == 0) return nullptr;
    if (bytes > max_block_size())
      WEFT_IMPL_FAIL(impl::throw_block_too_large(bytes, max_block_size()),
                     "weft: a MemoryPool was asked for more than its largest block\n");
    // Once this thread has counted itself into a superblock that has room, one of the bits there is sure to be clear.
    Place place;
    while (!find_room(order_for(bytes), place))
      if (attempts-- <= 1) return nullptr;
    const std::size_t block = take_block(place);
    memory_fence();
    return bytes_.data() + offset_of(place.superblock) + (block << place.before.order());
  }

  // Frees a block, from any thread or later kernel. The size is not needed, and null is ignored. Any other address that
  // is not an allocated block throws on the host, and faults a GPU kernel.
  WEFT_FUNCTION void deallocate(void* data, std::size_t /*bytes*/ = 0) const {
    if (data != nullptr &&
        !give_back(reinterpret_cast<std::uintptr_t>(data) - reinterpret_cast<std::uintptr_t>(bytes_.data())))
      WEFT_IMPL_FAIL(impl::throw_not_a_block(),
                     "weft: a MemoryPool was given back an address that it has not allocated\n");
  }

  // Gives the size of that superblock's blocks, how many it has and how many are in use. All are 0 if it is empty or
  // does not exist, and on the host if that does not reach the memory.
  WEFT_FUNCTION void superblock_state(int superblock, int& block_size, int& block_capacity, int& blocks_used) const {
    block_size = block_capacity = blocks_used = 0;
    bool is_readable = superblock >= 0 && superblock < geometry_.superblocks;
    WEFT_IF_ON_HOST((is_readable = is_readable && impl::host_reaches(memory_space::impl_kind);))
    if (const State state = is_readable ? state_of(superblock) : State{}; state.used() > 0) {
      block_size = static_cast<int>(1U << state.order());
      block_capacity = static_cast<int>(geometry_.blocks_of(state.order()));
      blocks_used = static_cast<int>(impl::lesser<std::uint64_t>(state.used(), block_capacity));
    }
  }

  // Fills in how much of the pool is in use. For the host; it waits for earlier work.
  void get_usage_statistics(usage_statistics& statistics) const {
    statistics = impl::pool_statistics(geometry_, states_on_host().data());
  }

  // Prints the sizes, and a line for each superblock in use. For the host; it waits for earlier work.
  void print_state(std::ostream& out) const { impl::print_pool(out, geometry_, states_on_host().data()); }

 private:
  using State = impl::SuperblockState;

  // For one order: where a search starts, and whether a superblock that was full has had a block freed.
  struct Hint {
    int superblock;
    int has_gaps;
  };

  // A superblock in which this thread has counted itself, and its state before that.
  struct Place {
    int superblock = 0;
    State before{};
  };

  // The superblocks that a search takes.
  enum class Accept : std::uint8_t { same_order, also_empty, also_larger };

  WEFT_FUNCTION std::size_t offset_of(int superblock) const {
    return static_cast<std::size_t>(superblock) << geometry_.superblock_order;
  }
  WEFT_FUNCTION std::size_t first_word_of(int superblock) const {
    return static_cast<std::size_t>(superblock) * geometry_.words_of(geometry_.least_block_order);
  }
  WEFT_FUNCTION int order_for(std::uint64_t bytes) const {
    return bytes <= min_block_size() ? geometry_.least_block_order : static_cast<int>(weft::bit_width(bytes - 1));
  }
  WEFT_FUNCTION State state_of(int superblock) const { return State{weft::atomic_load(&states_(superblock))}; }

  WEFT_FUNCTION bool has_room(State state, int order, Accept accept) const {
    return (state.order() == order || (accept == Accept::also_larger && state.order() > order)) &&
           state.used() < geometry_.blocks_of(state.order());
  }

  // Only an empty superblock takes a compare-and-swap, at which all but one of a GPU's threads would fail each time.
  WEFT_FUNCTION bool enter(int superblock, int order, Accept accept, Place& place) const {
    std::uint64_t* const word = &states_(superblock);
    State state = state_of(superblock);
    if (state.used() == 0) {
      if (accept == Accept::same_order) return false;
      const State first = State::with_one_block(order);
      const std::uint64_t found = weft::atomic_compare_exchange(word, state.word, first.word);
      place = {superblock, State{first.word - 1}};
      if (found == state.word) return true;
      state = State{found};
    }
    if (!has_room(state, order, accept)) return false;
    place = {superblock, State{weft::atomic_fetch_inc(word)}};
    if (has_room(place.before, order, accept)) return true;
    weft::atomic_dec(word);
    return false;
  }

  WEFT_FUNCTION bool search(int start, int order, Accept accept, Place& place) const {
    for (int left = geometry_.superblocks, superblock = start; left > 0; --left) {
      if (enter(superblock, order, accept, place)) return true;
      if (++superblock == geometry_.superblocks) superblock = 0;
    }
    return false;
  }

  // Gaps are filled before an empty superblock is taken, so that those stay free for any size.
  WEFT_FUNCTION bool find_room(int order, Place& place) const {
    Hint& hint = hints_(order);
    const int start = weft::atomic_load(&hint.superblock);
    bool is_found = enter(start, order, Accept::same_order, place);
    if (!is_found && weft::atomic_load(&hint.has_gaps) != 0) {
      is_found = search(start, order, Accept::same_order, place);
      if (!is_found) weft::atomic_store(&hint.has_gaps, 0);
    }
    if (!is_found && !search(start, order, Accept::also_empty, place))
      return search(start, order, Accept::also_larger, place);
    if (place.superblock != start) weft::atomic_store(&hint.superblock, place.superblock);
    return true;
  }

  // Threads come with different counts, so each starts at a bit of its own, and goes through the words by an odd step
  // of its own. It fails at a bit only if another thread has taken that.
  WEFT_FUNCTION unsigned take_block(const Place& place) const {
    const unsigned blocks = geometry_.blocks_of(place.before.order());
    const unsigned last_word = geometry_.words_of(place.before.order()) - 1;
    const unsigned in_use = blocks < 32 ? (1U << blocks) - 1 : ~0U;
    const auto ticket = static_cast<unsigned>(place.before.used());
    const unsigned step = ticket * 0x9E3779B9U >> 12 | 1;
    for (unsigned w = ticket / 32;; w = (w + step) & last_word) {
      unsigned* const word = &bits_(first_word_of(place.superblock) + w);
      for (unsigned clear = ~weft::atomic_load(word) & in_use; clear != 0;) {
        const unsigned ahead = clear & ~0U << ticket % 32;
        const unsigned bit = weft::countr_zero(ahead != 0 ? ahead : clear);
        clear = ~weft::atomic_fetch_or(word, 1U << bit) & in_use;
        if ((clear >> bit & 1) != 0) return w * 32 + bit;
      }
    }
  }

  // Returns whether an allocated block starts there.
  WEFT_FUNCTION bool give_back(std::size_t offset) const {
    if (offset >= capacity()) return false;
    const auto superblock = static_cast<int>(offset >> geometry_.superblock_order);
    const State state = state_of(superblock);
    const std::size_t inside = offset - offset_of(superblock), block = inside >> state.order();
    if (state.used() == 0 || block << state.order() != inside) return false;
    const unsigned mask = 1U << block % 32;
    memory_fence();
    if ((weft::atomic_fetch_and(&bits_(first_word_of(superblock) + block / 32), ~mask) & mask) == 0) return false;
    if (State{weft::atomic_fetch_dec(&states_(superblock))}.used() >= geometry_.blocks_of(state.order()))
      weft::atomic_store(&hints_(state.order()).has_gaps, 1);
    return true;
  }

  auto states_on_host() const {
    weft::fence("weft::MemoryPool");
    return weft::create_mirror_view_and_copy(HostSpace(), states_);
  }

  impl::PoolGeometry geometry_;
  View<char*, Space> bytes_;
  View<std::uint64_t*, Space> states_;
  View<unsigned*, Space> bits_;
  View<Hint*, Space> hints_;
};

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
