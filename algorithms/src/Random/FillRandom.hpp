// fill_random: sets each element of a View to a draw of rand<Generator, T>. Given an instance, it is ordered on that
// instance. Without one, it waits for all earlier work and is complete on return.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <weft/Algorithms/Random/FillRandomKernels.hpp>
#include <weft/Algorithms/Random/Rand.hpp>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

// Throws unless both are finite.
void check_real_bounds(std::string_view label, long double start, long double end);
// Every integer of up to 64 bits is a long double.
[[noreturn]] void throw_reversed_bounds(std::string_view label, long double start, long double end);

// A walk over `shape` whose source offsets are logical indices, with the last index fastest.
CopyPlan plan_with_logical_indices(const Shape& shape);

template <class T>
void check_random_bounds(std::string_view label, const T& start, const T& end) {
  if constexpr (is_complex<T>) {
    check_random_bounds(label, start.real(), end.real());
    check_random_bounds(label, start.imag(), end.imag());
  } else if constexpr (FloatingPoint<T>) {
    check_real_bounds(label, start, end);
  } else if (end < start) {
    throw_reversed_bounds(label, start, end);
  }
}

template <class Pool>
  requires requires(const Pool& pool) { pool.impl_new_key(); }
KeyedStreams<typename Pool::generator_type> new_streams(const Pool& pool) {
  return {pool.impl_new_key()};
}

inline PhiloxStreams new_streams(const Random_Philox& generator) {
  const Philox& engine = generator.impl_engine();
  return {engine.key, engine.index, engine.step};
}

template <class Rand, class Bound>
struct DrawBelow {
  Bound range;

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Generator>
  WEFT_FORCEINLINE_FUNCTION auto operator()(Generator& generator) const {
    return Rand::draw(generator, range);
  }
};

template <class Rand, class Bound>
struct DrawBetween {
  Bound start, end;

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Generator>
  WEFT_FORCEINLINE_FUNCTION auto operator()(Generator& generator) const {
    return Rand::draw(generator, start, end);
  }
};

// Independent of the View's rank and layout, so that those share their kernels.
template <class T, class Worker, class Streams, class Draw>
void fill_with_draws(const Worker& worker, const RawArray& array, const Streams& streams, const Draw& draw) {
  T* const data = static_cast<T*>(array.data);
  const std::size_t size = array.shape.size();
  if (size == 0 || data == nullptr) return;
  if constexpr (!std::is_same_v<Streams, PhiloxStreams>) {
    if (CopyPlan(array.shape, array.shape).is_contiguous()) {
      using Fill =
          std::conditional_t<Worker::impl_is_gpu, FillTilesOnGpu<T, Streams, Draw>, FillTilesOnHost<T, Streams, Draw>>;
      const std::size_t calls = divide_up(size, Fill::tile_size) * Fill::calls_per_tile;
      weft::parallel_for("weft::fill_random", RangePolicy<Worker>(worker, 0, calls), Fill{data, size, streams, draw});
      return;
    }
  }
  Executor<Worker>::for_each_offset(worker.impl_internal(), "weft::fill_random", plan_with_logical_indices(array.shape),
                                    FillEach<T, Streams, Draw>{data, streams, draw});
}

template <class Space, class AnyView, class Source, class Draw>
void fill_view_with_draws(const Space& space, const AnyView& view, const Source& source, const Draw& draw) {
  constexpr bool on_gpu = works_on_gpu<Space, AnyView::memory_space::impl_kind>;
  require_running("fill_random of", view.impl_owner().label());
  const auto fill = [array = array_of(view), draw](const Space& on, const Source& numbers) {
    run_on_side<on_gpu>(on, [&](const auto& worker) {
      fill_with_draws<typename AnyView::value_type>(worker, array, new_streams(numbers), draw);
    });
  };
  // A pool gives each fill a new key, on the host.
  constexpr bool repeats = on_gpu && std::is_same_v<Source, Random_Philox>;
  ordered_call(space, "weft::fill_random", repeats ? Replay::captured : Replay::dispatched, fill, &source);
}

// These choose the kernel. Inside the function, CUDA 12.4's device pass gets them wrong.
template <class Rand, class T>
concept IsBuiltInRand = std::is_same_v<typename Rand::impl_built_in, T>;
template <class Rand, class Generator, class... Bounds>
concept DrawsWith = requires(Generator& generator, const Bounds&... bounds) { Rand::draw(generator, bounds...); };

// There is one bound, the end, or there are two.
template <class Space, class AnyView, class Source, class Bound, class... End>
void fill_random_on(const Space& space, const AnyView& view, const Source& source, const Bound& first,
                    const End&... end) {
  using T = typename AnyView::value_type;
  constexpr bool is_source = requires { new_streams(source); };
  static_assert(is_source, "weft::fill_random: the numbers must come from a random pool or a Random_Philox");
  static_assert(!std::is_const_v<T>, "weft::fill_random: the View's elements must not be const");
  if constexpr (is_source && !std::is_const_v<T>) {
    using Generator = typename decltype(new_streams(source))::generator_type;
    using Rand = weft::rand<Generator, T>;
    constexpr bool is_built_in = IsBuiltInRand<Rand, T>;
    constexpr bool draws_below = DrawsWith<Rand, Generator, Bound>;
    constexpr bool draws_between = DrawsWith<Rand, Generator, Bound, Bound>;
    if constexpr (sizeof...(End) == 0 && draws_below && !is_built_in) {
      fill_view_with_draws(space, view, source, DrawBelow<Rand, Bound>{first});
    } else if constexpr (!draws_between) {
      static_assert(draws_between,
                    "weft::fill_random: rand<Generator, T> must be specialised for the View's elements, "
                    "with a draw that takes these bounds");
    } else if constexpr (sizeof...(End) == 0) {
      fill_random_on(space, view, source, Bound(), first);
    } else {
      if constexpr (is_built_in) check_random_bounds(view.impl_owner().label(), first, end...);
      fill_view_with_draws(space, view, source, DrawBetween<Rand, Bound>{first, end...});
    }
  }
}

template <class AnyView, class... Arguments>
void fill_random_between_fences(const AnyView& view, const Arguments&... arguments) {
  using Space = typename AnyView::execution_space;
  impl::between_fences<Space>("weft::fill_random",
                              [&](const Space& space) { fill_random_on(space, view, arguments...); });
}

template <class Data>
using fill_bound_t = random_bound_t<std::remove_const_t<typename ParseDataType<Data>::value_type>>;

}  // namespace impl

// Sets each element of a View to a draw of `rand` from [begin, end), in order on `space`. Throws if a bound is not
// finite, or if integer bounds are reversed.
//
// `source` is a pool of any space, which gives new numbers each time and keeps its states as they were; or
// `Random_Philox(seed, index, step)`, and then element `i`, counted with the last index fastest, gets the first draw of
// `Random_Philox(seed, index + i, step)`.
template <class Space, class Data, class... Properties, class Source>
  requires is_execution_space_v<Space>
void fill_random(const Space& space, const View<Data, Properties...>& view, const Source& source,
                 const impl::fill_bound_t<Data>& begin, const impl::fill_bound_t<Data>& end) {
  impl::fill_random_on(space, view, source, begin, end);
}

// Fills a View from [0, range), in order on `space`.
template <class Space, class Data, class... Properties, class Source>
  requires is_execution_space_v<Space>
void fill_random(const Space& space, const View<Data, Properties...>& view, const Source& source,
                 const impl::fill_bound_t<Data>& range) {
  impl::fill_random_on(space, view, source, range);
}

// Fills a View from [begin, end), after all earlier work, and is complete on return.
template <class Data, class... Properties, class Source>
void fill_random(const View<Data, Properties...>& view, const Source& source, const impl::fill_bound_t<Data>& begin,
                 const impl::fill_bound_t<Data>& end) {
  impl::fill_random_between_fences(view, source, begin, end);
}

// Fills a View from [0, range), after all earlier work, and is complete on return.
template <class Data, class... Properties, class Source>
void fill_random(const View<Data, Properties...>& view, const Source& source, const impl::fill_bound_t<Data>& range) {
  impl::fill_random_between_fences(view, source, range);
}

// Fills a DynRankView or an OffsetView, after all earlier work. The further arguments are those for a View.
template <class Adaptor, class... Arguments>
  requires is_view_v<typename Adaptor::impl_view_type>
void fill_random(const Adaptor& array, const Arguments&... arguments) {
  weft::fill_random(array.impl_view(), arguments...);
}

// Fills a DynRankView or an OffsetView, in order on `space`. The further arguments are those for a View.
template <class Space, class Adaptor, class... Arguments>
  requires is_execution_space_v<Space> && is_view_v<typename Adaptor::impl_view_type>
void fill_random(const Space& space, const Adaptor& array, const Arguments&... arguments) {
  weft::fill_random(space, array.impl_view(), arguments...);
}

}  // namespace weft
