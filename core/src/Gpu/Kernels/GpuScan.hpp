// A scan in one pass. A block takes the next tile, gathers its contributions into shared memory with neighbouring
// threads on neighbouring indices, scans them there with each thread on a run of its own, learns what comes before
// the tile, and makes the final calls. Joins keep their order, so they need not commute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Gpu/Collectives/GridReduce.hpp>
#include <weft/Gpu/Collectives/LookBack.hpp>
#include <weft/Gpu/Kernels/KernelLaunch.hpp>

namespace weft::impl {

template <class Vendor, class Index, class Tag, class Bounds, class Reduction>
struct ScanKernel {
  using T = typename Reduction::value_type;
  static_assert(sizeof(T) <= 16384 && alignof(T) <= memory_alignment,
                "weft::parallel_scan: on a GPU a value can have at most 16 KiB, aligned to at most 256 bytes");
  using Block = BlockSize<(sizeof(T) <= 1024 ? Vendor::tuning.scan_threads : widest_warp), Bounds>;
  static constexpr int threads = Block::threads;
  static constexpr int most_warps = threads / narrowest_warp;
  // Odd, so that the threads' runs start in different banks. With one row a thread keeps its value to itself.
  static constexpr std::uint32_t most_rows =
      (greater<std::size_t>(1, lesser<std::size_t>(Vendor::tuning.scan_tile_bytes / (threads * sizeof(T)), 64)) - 1) |
      1;

  static constexpr std::uint32_t batch = 8;

  Reduction reduction;
  Offset<Index> begin;
  Offset<Index> count;
  std::uint32_t rows;  // indices per thread
  std::uint32_t tiles;
  std::uint32_t blocks;    // fewer than the tiles only if a launch cannot have so many
  std::uint64_t* tickets;  // null for a single tile, which needs no flags either
  std::uint64_t* flags;
  Mailbox mailbox;

  std::size_t shared_bytes() const { return SharedLayout<T>::bytes(most_warps + (most_rows > 1 ? threads * rows : 0)); }

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (std::uint32_t turn = Vendor::block(); turn < tiles; turn += blocks) {
      const std::uint64_t ticket = tickets != nullptr ? take_ticket() : 0;
      scan_tile(functor, static_cast<std::uint32_t>(ticket), static_cast<std::uint32_t>(ticket >> 32));
    }
  }

 private:
  // Tiles are handed out as blocks start, so every tile that one waits for is already running. The broadcast's barrier
  // also ends the block's use of shared memory for its last tile.
  WEFT_IMPL_DEVICE std::uint64_t take_ticket() const {
    std::uint64_t ticket = 0;
    if (Vendor::thread() == 0) {
      ticket = Vendor::atomic_add(tickets, 1);
      if (static_cast<std::uint32_t>(ticket) + 1 == tiles) Vendor::store(tickets, ((ticket >> 32) + 1) << 32);
    }
    return block_broadcast<Vendor>(ticket);
  }

  // A tile's values. Slot k stands for the index `first + k`.
  struct Tile {
    Offset<Index> first;
    std::uint32_t size;
    T* warp_values;
    T& own;  // the only slot of this thread's, if a tile has one row

    WEFT_IMPL_DEVICE T& operator[](std::uint32_t slot) const {
      return most_rows > 1 ? warp_values[most_warps + slot] : own;
    }
    WEFT_IMPL_DEVICE Index index(std::uint32_t slot) const { return static_cast<Index>(first + slot); }
  };

  // The consecutive slots that a thread scans.
  struct Run {
    std::uint32_t begin, end;
  };

  template <class Functor>
  WEFT_IMPL_DEVICE void scan_tile(const Functor& functor, std::uint32_t number, std::uint32_t epoch) const {
    const auto join = [&](T* into, const T* from) { reduction.join(functor, into, from); };
    const Offset<Index> offset = Offset<Index>{number} * rows * threads;
    T own;
    const Tile tile{begin + offset, static_cast<std::uint32_t>(lesser<Offset<Index>>(count - offset, rows * threads)),
                    SharedLayout<T>::template values<Vendor>(), own};
    const std::uint32_t run_begin = lesser(static_cast<std::uint32_t>(Vendor::thread()) * rows, tile.size);
    const Run run{run_begin, lesser(run_begin + rows, tile.size)};
    T identity;
    reduction.init(functor, &identity);

    gather_contributions(tile, functor, identity);
    Vendor::barrier();
    const T earlier_lanes = total_up_warp(tile, run, identity, join);
    Vendor::barrier();
    if (warp_index<Vendor>() == 0) turn_totals_into_prefixes(tile.warp_values, number, epoch, identity, join);
    Vendor::barrier();
    turn_run_into_prefixes(tile, run, earlier_lanes, join);
    Vendor::barrier();
    make_final_calls(tile, functor);
  }

  // Fills each slot with what its index adds. Neighbouring threads take neighbouring indices.
  template <class Functor>
  WEFT_IMPL_DEVICE void gather_contributions(const Tile& tile, const Functor& functor, const T& identity) const {
    const auto contribution_of = [&](std::uint32_t slot) {
      T contribution = identity;
      WEFT_IMPL_TELL_CHECKER(note_iteration());
      call_on_device<Tag>(functor, tile.index(slot), contribution, false);
      return contribution;
    };
    auto next = static_cast<std::uint32_t>(Vendor::thread());
    if constexpr (most_rows > batch) {
      // A batch is read before any of it is stored, so that its loads are in flight together.
      for (; next + (batch - 1) * threads < tile.size; next += batch * threads) {
        T contributions[batch];
        WEFT_IMPL_DEVICE_UNROLL(batch)
        for (std::uint32_t k = 0; k < batch; ++k) contributions[k] = contribution_of(next + k * threads);
        for (std::uint32_t k = 0; k < batch; ++k) tile[next + k * threads] = contributions[k];
      }
    }
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (; next < tile.size; next += threads) tile[next] = contribution_of(next);
  }

  // Stores the total of the warp's runs. Returns that of the lanes before this one, which means nothing in the first.
  template <class Join>
  WEFT_IMPL_DEVICE T total_up_warp(const Tile& tile, Run run, const T& identity, const Join& join) const {
    T inclusive = identity;
    for (std::uint32_t slot = run.begin; slot < run.end; ++slot) join(&inclusive, &tile[slot]);
    warp_inclusive_scan<Vendor>(inclusive, join);
    const int lane = lane_index<Vendor>();
    const T earlier_lanes = shuffle<Vendor>(inclusive, lane - 1);
    if (lane == Vendor::lanes() - 1) tile.warp_values[warp_index<Vendor>()] = inclusive;
    return earlier_lanes;
  }

  // The first warp calls this. Each warp's total is replaced by the join of all that comes before that warp.
  template <class Join>
  WEFT_IMPL_DEVICE void turn_totals_into_prefixes(T* warp_values, std::uint32_t tile, std::uint32_t epoch,
                                                  const T& identity, const Join& join) const {
    const int warps = threads / Vendor::lanes();
    const bool is_leader = Vendor::thread() == 0;

    T total = identity;
    if (is_leader)
      for (int warp = 0; warp < warps; ++warp) join(&total, &warp_values[warp]);
    T running = tiles > 1 ? LookBack<Vendor, T>(flags, epoch).exclusive_prefix(tile, total, identity, join) : identity;
    if (!is_leader) return;

    if (tile + 1 == tiles) {
      T inclusive = running;
      join(&inclusive, &total);
      deliver<Vendor>(reduction, &inclusive, mailbox);
    }

    for (int warp = 0; warp < warps; ++warp) {
      const T warp_total = warp_values[warp];
      warp_values[warp] = running;
      join(&running, &warp_total);
    }
  }

  // Each slot of the run is replaced by the join of all that comes before its index.
  template <class Join>
  WEFT_IMPL_DEVICE void turn_run_into_prefixes(const Tile& tile, Run run, const T& earlier_lanes,
                                               const Join& join) const {
    T running = tile.warp_values[warp_index<Vendor>()];
    if (lane_index<Vendor>() > 0) join(&running, &earlier_lanes);
    for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
      const T contribution = tile[slot];
      tile[slot] = running;
      join(&running, &contribution);
    }
  }

  template <class Functor>
  WEFT_IMPL_DEVICE void make_final_calls(const Tile& tile, const Functor& functor) const {
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (auto slot = static_cast<std::uint32_t>(Vendor::thread()); slot < tile.size; slot += threads) {
      T partial = tile[slot];
      call_on_device<Tag>(functor, tile.index(slot), partial, true);
    }
  }
};

template <class Vendor, class Range, class Functor, class Reduction>
void gpu_scan(Internal& instance, std::string_view label, const Range& range, const Functor& functor,
              const Reduction& reduction) {
  using Kernel =
      ScanKernel<Vendor, typename Range::Index, typename Range::Tag, typename Range::LaunchBounds, Reduction>;
  using T = typename Reduction::value_type;
  using Count = Offset<typename Range::Index>;
  constexpr std::uint64_t threads = Kernel::threads;
  constexpr std::uint64_t most_tiles = std::uint64_t{1} << 31;

  GpuDispatch dispatch(instance, label);
  const DeviceLimits& limits = dispatch.limits();
  // Tiles grow only once every multiprocessor has two.
  const std::uint64_t rows =
      lesser<std::uint64_t>(range.count / (threads * 2 * limits.multiprocessors) | 1, Kernel::most_rows);
  const std::uint64_t tiles = greater<std::uint64_t>(1, divide_up(range.count, rows * threads));
  if (tiles > most_tiles) throw_scan_too_long(label, range.count, most_tiles * rows * threads);
  const auto blocks = static_cast<std::uint32_t>(lesser<std::uint64_t>(tiles, limits.blocks_per_launch));

  const KernelLaunch<Vendor, Kernel> launch(dispatch, &functor);
  const Kernel kernel{reduction,
                      static_cast<Count>(range.begin),
                      static_cast<Count>(range.count),
                      static_cast<std::uint32_t>(rows),
                      static_cast<std::uint32_t>(tiles),
                      blocks,
                      tiles > 1 ? &dispatch.counters()->scan_ticket : nullptr,
                      tiles > 1 ? dispatch.scan_flags(tiles * LookBack<Vendor, T>::words_per_tile) : nullptr,
                      reduction.writes_from(Side::host) ? dispatch.mailbox(sizeof(T)) : Mailbox()};
  launch(kernel, blocks, kernel.shared_bytes());
  if (kernel.mailbox.data == nullptr) return;
  // The total is posted before the final calls are done.
  dispatch.await_stream();
  reduction.store(Side::host, static_cast<const T*>(kernel.mailbox.data));
}

}  // namespace weft::impl
