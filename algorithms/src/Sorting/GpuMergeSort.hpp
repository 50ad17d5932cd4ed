// A stable merge sort for a GPU. Each block sorts a tile in shared memory; then each pass merges pairs of runs, again a
// tile of output per block. Within a tile every thread merges an equal piece, so no phase is serial.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <weft/Algorithms/Sorting/MergePass.hpp>
#include <weft/Algorithms/Sorting/SortArrays.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Gpu/Kernels/GpuFor.hpp>

namespace weft::impl {

// A block's entries, in shared memory. Every thread of the block makes one, and calls each member.
template <class Vendor, class Key, class Value>
class MergeTile {
  using Array = Entries<Key, Value>;
  static constexpr std::uint32_t shared_budget = 32 << 10;

 public:
  static constexpr std::uint32_t threads = Array::entry_bytes <= 16 ? 256 : 128;
  // Odd, so that the threads' pieces start in different banks.
  static constexpr std::uint32_t per_thread =
      (lesser<std::uint32_t>(11, shared_budget / (2 * threads * Array::entry_bytes)) - 1) | 1;
  static constexpr std::uint32_t size = threads * per_thread;

 private:
  // A merge reads one key past its input.
  static constexpr std::uint32_t key_bytes = round_up<std::uint32_t>((size + 1) * sizeof(Key), 16);
  static constexpr std::uint32_t array_bytes = key_bytes + size * Array::value_bytes;

 public:
  static constexpr std::size_t shared_bytes = 2 * array_bytes + (threads + 1) * sizeof(std::uint32_t);

  // Reads the two ranges of `piece`, one after the other.
  WEFT_IMPL_DEVICE MergeTile(const Array& from, const MergePiece<std::size_t>& piece)
      : count_(static_cast<std::uint32_t>(piece.size())) {
    const auto from_a = static_cast<std::uint32_t>(piece.a_end - piece.a);
    if (thread() == 0) is_unsound() = 0;
    // With no test around them, all of a thread's loads can be in flight at once.
    WEFT_IMPL_DEVICE_UNROLL(per_thread)
    for (std::uint32_t k = 0; k < per_thread; ++k) {
      const std::uint32_t i = lesser(k * threads + thread(), count_ - 1);
      array(0).take(k * threads + thread(), from, i < from_a ? piece.a + i : piece.b + (i - from_a));
    }
    Vendor::barrier();
  }

  template <class Compare>
  WEFT_IMPL_DEVICE void sort(const Compare& less) {
    const std::uint32_t first = lesser(thread() * per_thread, count_);
    const Array mine = array(side_) + first;
    impl::insertion_sort(mine, mine, lesser(count_ - first, +per_thread), less);
    Vendor::barrier();
    for (std::uint32_t run = 1; run * per_thread < count_; run *= 2) merge(2 * run, run * per_thread, less);
  }

  // The arguments are as in MergePass.
  template <class Compare>
  WEFT_IMPL_DEVICE void merge(std::uint32_t group, std::uint32_t run, const Compare& less) {
    const MergePass<std::uint32_t> pass{count_, per_thread, group, run, cuts()};
    pass.find_cut(thread(), array(side_).keys, less);
    Vendor::barrier();
    if (const MergePiece<std::uint32_t> piece = pass.merged(thread()); piece.is_sound()) merge_piece(piece, less);
    else is_unsound() = 1;
    Vendor::barrier();
    if (is_unsound() == 0) side_ ^= 1;
  }

  WEFT_IMPL_DEVICE void store(const Array& to) const {
    for (std::uint32_t i = thread(); i < count_; i += threads) to.take(i, array(side_), i);
  }

 private:
  WEFT_IMPL_DEVICE static std::uint32_t thread() { return static_cast<std::uint32_t>(Vendor::thread()); }

  WEFT_IMPL_DEVICE static Array array(std::uint32_t side) {
    unsigned char* const first = Vendor::shared_memory() + side * array_bytes;
    return {reinterpret_cast<Key*>(first), reinterpret_cast<Value*>(first + key_bytes)};
  }
  WEFT_IMPL_DEVICE static std::uint32_t* cuts() {
    return reinterpret_cast<std::uint32_t*>(Vendor::shared_memory() + 2 * array_bytes);
  }
  WEFT_IMPL_DEVICE static std::uint32_t& is_unsound() { return cuts()[threads]; }

  // The head of each run stays in registers, so a step reads one key.
  template <class Compare>
  WEFT_IMPL_DEVICE void merge_piece(MergePiece<std::uint32_t> piece, const Compare& less) const {
    const Array from = array(side_);
    const Array to = array(side_ ^ 1);
    Key head_a = from.keys[piece.a];
    Key head_b = from.keys[piece.b];
    for (const std::uint32_t end = piece.to + piece.size(); piece.to < end; ++piece.to) {
      const bool takes_b = piece.b < piece.b_end && (piece.a == piece.a_end || less(head_b, head_a));
      const std::uint32_t source = takes_b ? piece.b++ : piece.a++;
      to.set(piece.to, takes_b ? head_b : head_a, from.value(source));
      const Key next = from.keys[source + 1];
      if (takes_b) head_b = next;
      else head_a = next;
    }
  }

  std::uint32_t count_;
  std::uint32_t side_ = 0;  // which of the two arrays has the entries
};

// What the kernels of one pass share. A piece of `pass` is a tile.
template <class Key, class Value>
struct GpuMergeWork {
  Entries<Key, Value> from, to;
  MergePass<std::size_t> pass;
  std::size_t* is_unsound;  // once set, passes only copy
};

template <class Vendor, class Key, class Value, bool SortsTiles>
struct MergeKernel {
  using Tile = MergeTile<Vendor, Key, Value>;
  using Block = BlockSize<Tile::threads, LaunchBounds<>>;

  GpuMergeWork<Key, Value> work;
  std::size_t first_tile;

  template <class Compare>
  WEFT_IMPL_DEVICE void operator()(const Compare& less) const {
    const std::size_t index = first_tile + Vendor::block();
    const auto piece = SortsTiles || *work.is_unsound != 0 ? work.pass.unmerged(index) : work.pass.merged(index);
    Tile tile(work.from, piece);
    if constexpr (SortsTiles) {
      if (index == 0 && Vendor::thread() == 0) *work.is_unsound = 0;
      tile.sort(less);
    } else if (piece.a < piece.a_end && piece.b < piece.b_end) {
      tile.merge(Tile::threads, static_cast<std::uint32_t>(piece.a_end - piece.a), less);
    }
    tile.store(work.to + piece.to);
  }
};

template <class Key, class Compare>
struct FindCuts {
  MergePass<std::size_t> pass;
  const Key* keys;
  Compare less;
  WEFT_IMPL_DEVICE void operator()(std::size_t tile) const { pass.find_cut(tile, keys, less); }
};

struct CheckCuts {
  MergePass<std::size_t> pass;
  std::size_t* is_unsound;
  WEFT_IMPL_DEVICE void operator()(std::size_t tile) const {
    if (!pass.merged(tile).is_sound()) *is_unsound = 1;
  }
};

template <class Vendor, bool SortsTiles, class Key, class Value, class Compare>
void launch_on_tiles(Internal& instance, const GpuMergeWork<Key, Value>& work, std::size_t tiles, const Compare& less) {
  using Kernel = MergeKernel<Vendor, Key, Value, SortsTiles>;
  GpuDispatch dispatch(instance, sort_label);
  const KernelLaunch<Vendor, Kernel> launch(dispatch, &less);
  const std::size_t most = dispatch.limits().blocks_per_launch;
  for (std::size_t first = 0; first < tiles; first += most)
    launch({work, first}, static_cast<std::uint32_t>(lesser(tiles - first, most)), Kernel::Tile::shared_bytes);
}

// How many words of storage `gpu_merge_sort` needs.
template <class Vendor, class Key, class Value>
std::size_t gpu_merge_words(std::size_t count) {
  return divide_up<std::size_t>(count, MergeTile<Vendor, Key, Value>::size) + 1;
}

// `count` is at least 1.
template <class Vendor, class Key, class Value, class Compare>
void gpu_merge_sort(Internal& instance, Entries<Key, Value> data, Entries<Key, Value> spare, std::size_t count,
                    std::size_t* storage, const Compare& less) {
  constexpr std::size_t tile = MergeTile<Vendor, Key, Value>::size;
  const std::size_t tiles = divide_up(count, tile);
  const Range<LoopTraits<std::size_t>> each_tile{{}, 0, tiles, 0};

  GpuMergeWork<Key, Value> work{data, data, {count, tile, 1, tile, storage}, storage + tiles};
  if (takes_odd_passes(tiles)) std::swap(work.to, spare);
  impl::launch_on_tiles<Vendor, true>(instance, work, tiles, less);

  for (std::size_t run = 1; run < tiles; run *= 2) {
    work.from = work.to;
    std::swap(work.to, spare);
    work.pass.group = 2 * run;
    work.pass.run = run * tile;
    gpu_for<Vendor>(instance, sort_label, each_tile, FindCuts<Key, Compare>{work.pass, work.from.keys, less});
    gpu_for<Vendor>(instance, sort_label, each_tile, CheckCuts{work.pass, work.is_unsound});
    impl::launch_on_tiles<Vendor, false>(instance, work, tiles, less);
  }
}

}  // namespace weft::impl
