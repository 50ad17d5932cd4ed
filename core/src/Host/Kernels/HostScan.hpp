// A scan that reads memory once. Threads take cache-sized parts in turn: each sums its part, adds that to the running
// total when its turn comes, and then makes the final pass while the part is still in the cache.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Kernels/HostAccumulators.hpp>
#include <weft/Host/Kernels/HostBody.hpp>

namespace weft::impl {

template <class Index, class Tag, class Functor, class Reduction>
struct ScanJob : HostJob {
  using T = typename Reduction::value_type;

  const std::uint64_t piece_size;
  const Functor functor;
  const Reduction reduction;
  alignas(cache_line) std::uint64_t turn = 0;
  T running;  // the join of the parts before `turn`

  ScanJob(const ScanCuts& cuts, const Functor& original, const Reduction& how)
      : HostJob(run, cuts.partition), piece_size(cuts.piece_size), functor(borrow(original)), reduction(how) {
    reduction.init(functor, &running);
  }

  static void run(HostJob& base, std::uint64_t part, std::uint64_t first, std::uint64_t last) {
    auto& job = static_cast<ScanJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    const std::uint64_t piece_size = job.piece_size, pieces = divide_up(last - first, piece_size);
    const auto start_of = [&](std::uint64_t piece) {
      return static_cast<Index>(first + lesser(piece * piece_size, last - first));
    };
    // No one waits for the last piece's sum.
    const bool is_last = part + 1 == job.partition.parts;
    const std::uint64_t summed = pieces - (is_last ? 1 : 0);

    // Each piece's sum, and then the join of all before it.
    T of_piece[ScanCuts::most_pieces];
    WEFT_IMPL_KEEP_LOOP
    for (std::uint64_t piece = 0; piece < summed; ++piece)
      of_piece[piece] = job.sum_of(body, start_of(piece), start_of(piece + 1));

    if (!await_turn(*job.progress, job.turn, part)) return;
    WEFT_IMPL_KEEP_LOOP
    for (std::uint64_t piece = 0; piece < pieces; ++piece) {
      const T before = job.running;
      if (piece < summed) job.reduction.join(body, &job.running, &of_piece[piece]);
      of_piece[piece] = before;
    }
    if (!is_last) pass_turn(job.turn, part + 1);

    WEFT_IMPL_KEEP_LOOP
    for (std::uint64_t piece = 0; piece < pieces; ++piece) {
      T partial = of_piece[piece];
      const Index end = start_of(piece + 1);
      // This pass cannot be vectorised, so counting is much of a light iteration.
      WEFT_IMPL_GCC_UNROLL(4)
      for (Index i = start_of(piece); i < end; ++i) call_on_host<Tag>(body, Index(i), partial, true);
      if (piece == summed) job.running = partial;
    }
  }

  [[gnu::always_inline]] T sum_of(const Functor& body, Index i, Index end) const {
    T sum;
    reduction.init(body, &sum);
    const auto add = [&](Index index, T* value)
                         __attribute__((always_inline)) { call_on_host<Tag>(body, index, *value, false); };
    // A functor's own join need not commute.
    if constexpr (std::is_floating_point_v<T> && !has_join<const Functor, Tag, T&, const T&>) {
      Accumulators<T> several(sum);
      i = several.add_most(i, end, add);
      for (const T lane : several.lanes) sum += lane;
    }
    for (; i < end; ++i) add(i, &sum);
    return sum;
  }
};

template <class Range, class Functor, class Reduction>
void host_scan(Internal& instance, const Range& range, const Functor& functor, const Reduction& reduction) {
  HostDispatch dispatch(instance);
  ScanJob<typename Range::Index, typename Range::Tag, Functor, Reduction> job(
      dispatch.split_for_scan(range.begin, range.count), functor, reduction);
  dispatch.run(job);
  reduction.store(Side::host, &job.running);
}

}  // namespace weft::impl
