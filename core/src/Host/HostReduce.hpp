#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Host/HostBody.hpp>
#include <weft/Host/HostPartials.hpp>

namespace weft::impl {

// Sets `*partial` to the reduction of the indices [first, last).
template <class Tag, class Index, class Functor, class Reduction>
[[gnu::always_inline]] inline void reduce_span(const Functor& body, const Reduction& reduction, Index first, Index last,
                                               typename Reduction::value_type* partial) {
  using T = typename Reduction::value_type;
  const auto accumulate = [&](Index i, T* value) __attribute__((always_inline)) {
    accumulate_on_host<Tag, Reduction>(body, value, typename Reduction::arguments(), i);
  };
  constexpr std::size_t largest_local = 1024;

  if constexpr (Reduction::is_array || sizeof(T) > largest_local) {
    reduction.init(body, partial);
    for (Index i = first; i < last; ++i) accumulate(i, partial);
  } else {
    T value;
    reduction.init(body, &value);
    Index i = first;
    if constexpr (std::is_floating_point_v<T>) {
      // A compiler may not reorder floating-point joins, so one accumulator would keep the loop scalar. The number
      // does not depend on the processor, and so neither do the result's bits.
      constexpr int width = 64 / sizeof(T);
      T lanes[width];
      for (T& lane : lanes) lane = value;
      const std::uint64_t count = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
      const auto whole = static_cast<Index>(last - static_cast<Index>(count % width));
      for (; i < whole; i += width) {
        WEFT_IMPL_KEEP_LOOP
        for (int lane = 0; lane < width; ++lane) accumulate(static_cast<Index>(i + lane), &lanes[lane]);
      }
      for (const T& lane : lanes) reduction.join(body, &value, &lane);
    }
    for (; i < last; ++i) accumulate(i, &value);
    *partial = value;
  }
}

template <class Index, class Tag, class Functor, class Reduction>
struct ReduceJob : HostJob {
  const HostPartials<typename Reduction::value_type> partials;
  const Functor functor;
  const Reduction reduction;

  ReduceJob(HostDispatch& dispatch, const Partition& cut, const Functor& original, const Reduction& how)
      : HostJob(run, cut), partials(dispatch, cut.parts, how.count()), functor(borrow(original)), reduction(how) {}

  static void run(HostJob& base, std::uint64_t part, std::uint64_t first, std::uint64_t last) {
    const auto& job = static_cast<ReduceJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    reduce_span<Tag>(body, job.reduction, static_cast<Index>(first), static_cast<Index>(last), job.partials[part]);
  }
};

template <class Range, class Functor, class Reduction>
void host_reduce(Instance& instance, const Range& range, const Functor& functor, const Reduction& reduction) {
  HostDispatch dispatch(instance);
  ReduceJob<typename Range::Index, typename Range::Tag, Functor, Reduction> job(
      dispatch, dispatch.split(range.begin, range.count, range.chunk, Range::is_dynamic, true), functor, reduction);
  dispatch.run(job);
  job.partials.finish(job.functor, reduction);
}

}  // namespace weft::impl
