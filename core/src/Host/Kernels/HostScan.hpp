// A scan that reads memory once. Threads take parts in turn: each sums its part, adds that to the running total when
// its turn comes, and then makes the final pass while the part is still in a cache.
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

  // In a part. A thread has a value for each on its stack.
  static constexpr std::uint64_t most_pieces = sizeof(T) <= 1024 ? 16 : 2;

  const ScanCuts cuts;
  const Functor functor;
  const Reduction reduction;
  alignas(cache_line) std::uint64_t turn = 0;
  T running;  // the join of the parts before `turn`

  ScanJob(const ScanCuts& all, const Functor& original, const Reduction& how)
      : HostJob(run, all.partition), cuts(all), functor(borrow(original)), reduction(how) {
    reduction.init(functor, &running);
  }

  // Each round sums one of the thread's parts, and makes the final pass over the one before.
  static void run(HostJob& base, std::uint64_t thread, std::uint64_t /*zero*/, std::uint64_t threads) {
    auto& job = static_cast<ScanJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    const ScanCuts cuts = job.cuts;
    // Each piece's sum, and then the join of all before it.
    T of_piece[most_pieces];
    for (std::uint64_t part = thread, due = 0;; part += threads) {
      const std::uint64_t pieces = cuts.pieces_in(part);
      // No one waits for the last piece's sum.
      const bool is_last = part + 1 == cuts.partition.parts;
      const std::uint64_t summed = pieces - (is_last ? 1 : 0), visited = greater(due, summed);
      WEFT_IMPL_KEEP_LOOP
      for (std::uint64_t piece = 0; piece < visited; ++piece) {
        const Span to_finish = piece < due ? cuts.span_of(part - threads, piece) : Span();
        T partial;
        if (piece < due) partial = of_piece[piece];
        else job.reduction.init(body, &partial);
        of_piece[piece] =
            job.sum_and_finish(body, piece < summed ? cuts.span_of(part, piece) : Span(), to_finish, partial);
        if (piece + 1 == due && part - threads + 1 == cuts.partition.parts) job.running = partial;
      }

      if (pieces == 0 || !await_turn(*job.progress, job.turn, part)) return;
      WEFT_IMPL_KEEP_LOOP
      for (std::uint64_t piece = 0; piece < pieces; ++piece) {
        const T before = job.running;
        if (piece < summed) job.reduction.join(body, &job.running, &of_piece[piece]);
        of_piece[piece] = before;
      }
      if (!is_last) pass_turn(job.turn, part + 1);
      due = pieces;
    }
  }

 private:
  using Span = ScanCuts::Span;

  // A functor's own join need not commute.
  static constexpr bool has_lanes = std::is_floating_point_v<T> && !has_join<const Functor, Tag, T&, const T&>;
  // A sum waits for memory and a final pass for its own additions, so the two take turns in steps this short.
  static constexpr int step = 32;

  // Returns the sum of one span, and takes `partial` through the final pass of another.
  [[gnu::always_inline]] T sum_and_finish(const Functor& body, Span to_sum, Span to_finish, T& partial) const {
    T sum;
    reduction.init(body, &sum);
    std::conditional_t<has_lanes, Accumulators<T>, const T&> several(sum);
    const auto add = [&](Index index, T* value)
                         __attribute__((always_inline)) { call_on_host<Tag>(body, index, *value, false); };
    auto i = static_cast<Index>(to_sum.first), j = static_cast<Index>(to_finish.first);
    for (std::uint64_t steps = lesser(to_sum.count, to_finish.count) / step; steps > 0; --steps, i += step, j += step) {
      if constexpr (has_lanes) several.add_most(i, static_cast<Index>(i + step), add);
      else {
        WEFT_IMPL_KEEP_LOOP
        for (int k = 0; k < step; ++k) add(static_cast<Index>(i + k), &sum);
      }
      WEFT_IMPL_GCC_UNROLL(4)
      for (int k = 0; k < step; ++k) call_on_host<Tag>(body, static_cast<Index>(j + k), partial, true);
    }

    const auto sum_end = static_cast<Index>(to_sum.first + to_sum.count);
    if constexpr (has_lanes) {
      i = several.add_most(i, sum_end, add);
      for (const T lane : several.lanes) sum += lane;
    }
    for (; i < sum_end; ++i) add(i, &sum);
    // This pass cannot be vectorised, so counting is much of a light iteration.
    WEFT_IMPL_GCC_UNROLL(4)
    for (const auto end = static_cast<Index>(to_finish.first + to_finish.count); j < end; ++j)
      call_on_host<Tag>(body, Index(j), partial, true);
    return sum;
  }
};

template <class Range, class Functor, class Reduction>
void host_scan(Internal& instance, const Range& range, const Functor& functor, const Reduction& reduction) {
  HostDispatch dispatch(instance);
  using Job = ScanJob<typename Range::Index, typename Range::Tag, Functor, Reduction>;
  Job job(dispatch.split_for_scan(range.begin, range.count, Job::most_pieces), functor, reduction);
  dispatch.run(job);
  reduction.store(Side::host, &job.running);
}

}  // namespace weft::impl
