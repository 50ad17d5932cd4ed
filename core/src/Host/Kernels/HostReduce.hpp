#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Host/Kernels/HostAccumulators.hpp>
#include <weft/Host/Kernels/HostBody.hpp>
#include <weft/Host/Kernels/HostPartials.hpp>
#include <weft/Host/Kernels/HostTermBuffer.hpp>

namespace weft::impl {

// Each of these reduces one part of a range, keeping its accumulator where its type is fastest. `walk(add_span)` goes
// over the part, calling `add_span(first, last, add)` for each run of indices; that calls `add(i, accumulator)` for
// each index of the run. The accumulator that they are given holds the identity.

template <class T, class Walk>
[[gnu::always_inline]] inline void accumulate_plainly(T* value, const Walk& walk) {
  walk([&](auto first, auto last, const auto& add) __attribute__((always_inline)) {
    for (auto i = first; i < last; ++i) add(i, value);
  });
}

// In memory, the compiler guards the update with a branch that is nearly always foreseen. In registers it becomes a
// conditional move, and each iteration waits for the one before.
template <class T, class Walk>
[[gnu::always_inline]] inline void accumulate_rare_changes(T* in_memory, const Walk& walk) {
  walk([&](auto first, auto last, const auto& add) __attribute__((always_inline)) {
    // An iteration jumps over its update, and a second jump back would take as long again.
    WEFT_IMPL_GCC_UNROLL(8)
    for (auto i = first; i < last; ++i) add(i, in_memory);
  });
}

// The buffer lets the body's loop and the summing both vectorise.
template <class T, class Walk>
[[gnu::always_inline]] inline void accumulate_through_buffer(T* sum, const Walk& walk) {
  TermBuffer terms(*sum);
  walk([&](auto first, auto last, const auto& add)
           __attribute__((always_inline)) { terms.add_span(first, last, add); });
  terms.flush();
}

// `value` takes what is left of each run, and at the end the lanes.
template <class T, class Walk, class Join>
[[gnu::always_inline]] inline void accumulate_in_lanes(T* value, const Walk& walk, const Join& join) {
  Accumulators<T> several(*value);
  walk([&](auto first, auto last, const auto& add) __attribute__((always_inline)) {
    for (auto i = several.add_most(first, last, add); i < last; ++i) add(i, value);
  });
  for (const T& lane : several.lanes) join(value, &lane);
}

// Sets `*partial` to the part's reduction, by one of the above.
template <class Functor, class Reduction, class Walk>
[[gnu::always_inline]] inline void with_accumulator(const Functor& body, const Reduction& reduction,
                                                    typename Reduction::value_type* partial, const Walk& walk) {
  using T = typename Reduction::value_type;
  constexpr std::size_t largest_local = 1024;
  constexpr bool is_large = Reduction::is_array || sizeof(T) > largest_local;

  if constexpr (is_large || rarely_changes<T> || is_binned_sum<T>) {
    reduction.init(body, partial);
    if constexpr (is_large) accumulate_plainly(partial, walk);
    else if constexpr (rarely_changes<T>) accumulate_rare_changes(partial, walk);
    else accumulate_through_buffer(partial, walk);
  } else {
    T value;
    reduction.init(body, &value);
    if constexpr (!std::is_floating_point_v<T>) accumulate_plainly(&value, walk);
    else accumulate_in_lanes(&value, walk, [&](T* into, const T* from) { reduction.join(body, into, from); });
    *partial = value;
  }
}

template <class Functor, class Reduction>
struct ReduceJob : HostJob {
  using Places = PartialPlaces<typename Reduction::value_type>;

  const Places partials;
  const Functor functor;
  const Reduction reduction;

  ReduceJob(RunPart run, const Partition& cut, const Places& places, const Functor& original, const Reduction& how)
      : HostJob(run, cut), partials(places), functor(borrow(original)), reduction(how) {}
};

template <class Index, class Tag, class Functor, class Reduction>
void reduce_part_of_range(HostJob& base, std::uint64_t part, std::uint64_t first, std::uint64_t last) {
  const auto& job = static_cast<ReduceJob<Functor, Reduction>&>(base);
  LocalFunctor<Functor> body = job.functor;
  with_accumulator(body, job.reduction, job.partials[part], [&](const auto& add_span) __attribute__((always_inline)) {
    add_span(static_cast<Index>(first), static_cast<Index>(last),
             [&](Index i, auto* value) __attribute__((always_inline)) {
               accumulate_on_host<Tag, Reduction>(body, value, typename Reduction::arguments(), i);
             });
  });
}

template <class Range, class Functor, class Reduction>
void host_reduce(Internal& instance, const Range& range, const Functor& functor, const Reduction& reduction) {
  HostDispatch dispatch(instance);
  const Partition cut = dispatch.split(range.begin, range.count, range.chunk, Range::is_dynamic, true);
  const HostPartials<typename Reduction::value_type> partials(dispatch, cut.parts, reduction.count());
  ReduceJob<Functor, Reduction> job(
      reduce_part_of_range<typename Range::Index, typename Range::Tag, Functor, Reduction>, cut, partials, functor,
      reduction);
  dispatch.run_constant(job);
  partials.finish(job.functor, reduction);
}

}  // namespace weft::impl
