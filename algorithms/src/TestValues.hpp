// For tests of numerical code: fills and conversions of Buffers of half_t, bhalf_t, float or double. Each is ordered on
// the stream, takes the Buffers that the stream can copy, and gives the same numbers on every platform.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <weft/Algorithms/Random/FillRandom.hpp>
#include <weft/Core.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft {
namespace impl {

template <class T>
concept TestValue = FloatingPoint<T> && sizeof(T) <= sizeof(double) && std::is_same_v<T, std::remove_cv_t<T>>;

// These throw, naming the call, on a Buffer that is not whole, aligned elements.
std::size_t count_to_draw(const runtime::Buffer& to, std::size_t element_bytes, double low, double high);
std::size_t count_to_convert(const runtime::Buffer& to, std::size_t to_bytes, const runtime::Buffer& from,
                             std::size_t from_bytes);

// Whether the stream is of the GPU back end, and the Buffer is empty or in its device's memory.
bool suits_kernels(const runtime::Stream& stream, const runtime::Buffer& buffer);

template <class To, class From>
struct ConvertTestValue {
  To* to;
  const From* from;
  double scale;

  WEFT_FUNCTION void operator()(std::size_t i) const {
    to[i] = static_cast<To>(scale * static_cast<working_t<From>>(from[i]));
  }
};

// Calls `on_gpu(space)`. Where no kernel can do the work, a callback calls `on_host(to, from)` with the addresses of
// copies in pinned memory.
template <class OnGpu, class OnHost>
void store_test_values(std::string_view label, const runtime::Stream& stream, const runtime::Buffer& to,
                       const runtime::Buffer& from, const OnGpu& on_gpu, const OnHost& on_host) {
  if (to.bytes() == 0) return;
  if constexpr (has_gpu) {
    if (suits_kernels(stream, to) && suits_kernels(stream, from)) {
      on_gpu(stream.instance<DefaultExecutionSpace>());
      for (const runtime::Buffer* buffer : {&to, &from}) keep_until_done(stream.impl_internal(), *buffer);
      return;
    }
  }
  const runtime::Buffer input(stream.device(), from.bytes(), runtime::Memory::pinned, label);
  const runtime::Buffer output(stream.device(), to.bytes(), runtime::Memory::pinned, label);
  stream.copy(input, from);
  stream.call_back([input, output, on_host] { on_host(output.data(), input.data()); });
  stream.copy(to, output);
}

}  // namespace impl

namespace runtime {

// Sets every bit of `to`, in order on `stream`. That is a quiet NaN as a `half_t`, `bhalf_t`, `float` or `double`.
inline void fill_nan(const Stream& stream, const Buffer& to) { stream.fill8(to, 0xFF); }

// Fills `to` with `T`s from [low, high), in order on `stream`: the numbers that `weft::fill_random` gives a View from
// `Random_Philox(seed)`. `T` is `half_t`, `bhalf_t`, `float` or `double`. Throws if the range is reversed or not
// finite, or `to` is not whole, aligned elements.
template <class T>
void fill_random(const Stream& stream, const Buffer& to, std::type_identity_t<T> low, std::type_identity_t<T> high,
                 std::uint64_t seed = 0) {
  static_assert(impl::TestValue<T>, "weft::runtime::fill_random: the type must be half_t, bhalf_t, float or double");
  if constexpr (impl::TestValue<T>) {
    const std::size_t count = impl::count_to_draw(to, sizeof(T), low, high);
    const Random_Philox source(seed);
    impl::store_test_values(
        "weft::runtime::fill_random", stream, to, Buffer(),
        [&]<class Space>(const Space& space) {
          weft::fill_random(space, View<T*, Space>(static_cast<T*>(to.data()), count), source, low, high);
        },
        [=](void* values, const void* /*from*/) {
          using Draw = impl::DrawBetween<rand<Random_Philox, T>, T>;
          const impl::FillEach<T, impl::PhiloxStreams, Draw> fill{
              static_cast<T*>(values), impl::new_streams(source), {low, high}};
          for (std::size_t i = 0; i < count; ++i) fill.on_host(i, i);
        });
  }
}

// Sets `to[i] = scale * from[i]`, multiplied as doubles and then rounded to the nearest, in order on `stream`. Each
// type is `half_t`, `bhalf_t`, `float` or `double`. Throws unless the two have as many whole, aligned elements, and
// either are the same bytes or do not overlap.
template <class To, class From>
void scale_and_convert(const Stream& stream, const Buffer& to, const Buffer& from, double scale = 1) {
  constexpr bool are_known = impl::TestValue<To> && impl::TestValue<From>;
  static_assert(are_known, "weft::runtime::scale_and_convert: each type must be half_t, bhalf_t, float or double");
  if constexpr (are_known) {
    constexpr std::string_view label = "weft::runtime::scale_and_convert";
    const std::size_t count = impl::count_to_convert(to, sizeof(To), from, sizeof(From));
    const auto converter = [scale](void* output, const void* input) {
      return impl::ConvertTestValue<To, From>{static_cast<To*>(output), static_cast<const From*>(input), scale};
    };
    impl::store_test_values(
        label, stream, to, from,
        [&]<class Space>(const Space& space) {
          weft::parallel_for(label, RangePolicy<Space>(space, 0, count), converter(to.data(), from.data()));
        },
        [=](void* output, const void* input) {
          for (std::size_t i = 0; i < count; ++i) converter(output, input)(i);
        });
  }
}

}  // namespace runtime
}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
