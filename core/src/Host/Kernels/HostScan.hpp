// A scan that reads memory once. Threads take cache-sized parts in turn: each sums its part, adds that to the running
// total when its turn comes, and then makes the final pass while the part is still in the cache.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Kernels/HostAccumulators.hpp>
#include <weft/Host/Kernels/HostBody.hpp>

namespace weft::impl {

template <class Index, class Tag, class Functor, class Reduction>
struct ScanJob : HostJob {
  using T = typename Reduction::value_type;

  const Functor functor;
  const Reduction reduction;
  alignas(cache_line) std::uint64_t turn = 0;
  T running;  // the join of the parts before `turn`

  ScanJob(const Partition& cut, const Functor& original, const Reduction& how)
      : HostJob(run, cut), functor(borrow(original)), reduction(how) {
    reduction.init(functor, &running);
  }

  static void run(HostJob& base, std::uint64_t part, std::uint64_t first, std::uint64_t last) {
    auto& job = static_cast<ScanJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    const auto begin = static_cast<Index>(first);
    const auto end = static_cast<Index>(last);
    // No one waits for the last part's sum.
    const bool is_last = part + 1 == job.partition.parts;

    T sum;
    job.reduction.init(body, &sum);
    const auto add = [&](Index i, T* value)
                         __attribute__((always_inline)) { call_on_host<Tag>(body, i, *value, false); };
    if (!is_last) {
      Index i = begin;
      // A functor's own join need not commute.
      if constexpr (std::is_floating_point_v<T> && !has_join<const Functor, Tag, T&, const T&>) {
        Accumulators<T> several(sum);
        i = several.add_most(begin, end, add);
        for (const T lane : several.lanes) sum += lane;
      }
      for (; i < end; ++i) add(i, &sum);
    }

    if (!await_turn(job, job.turn, part)) return;
    T partial = job.running;
    if (!is_last) {
      job.reduction.join(body, &job.running, &sum);
      pass_turn(job.turn, part + 1);
    }

    // This pass cannot be vectorised, so counting is much of a light iteration.
    WEFT_IMPL_GCC_UNROLL(4)
    for (Index i = begin; i < end; ++i) call_on_host<Tag>(body, Index(i), partial, true);
    if (is_last) job.running = partial;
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
