// For tests of numerical code: fills and conversions of Buffers of half_t, bhalf_t, float or double. Each is ordered on
// the stream, takes the Buffers that the stream can copy, and gives the same numbers on every platform.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <weft/Algorithms/Rand.hpp>
#include <weft/Algorithms/RandomGenerators.hpp>
#include <weft/Core.hpp>
#include <weft/Device/Handles/Stream.hpp>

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

template <class T>
struct DrawTestValue {
  T low, high;
  std::uint64_t seed;

  WEFT_FUNCTION T operator()(const void* /*from*/, std::size_t i) const {
    Random_Philox generator(seed, i);
    return BuiltInRand<Random_Philox, T>::draw(generator, low, high);
  }
};

template <class To, class From>
struct ConvertTestValue {
  double scale;

  WEFT_FUNCTION To operator()(const void* from, std::size_t i) const {
    return static_cast<To>(scale * static_cast<working_t<From>>(static_cast<const From*>(from)[i]));
  }
};

template <class T, class Formula>
struct StoreTestValue {
  T* to;
  const void* from;
  Formula formula;

  WEFT_FUNCTION void operator()(std::size_t i) const { to[i] = formula(from, i); }
};

// Sets element i of `to` to formula(from, i). Where no kernel can, a callback does, on copies in pinned memory.
template <class T, class Formula>
void store_test_values(std::string_view label, const runtime::Stream& stream, std::size_t count,
                       const runtime::Buffer& to, const runtime::Buffer& from, const Formula& formula) {
  using Store = StoreTestValue<T, Formula>;
  if (count == 0) return;
  if constexpr (has_gpu) {
    if (suits_kernels(stream, to) && suits_kernels(stream, from)) {
      const RangePolicy<DefaultExecutionSpace> range(stream.instance<DefaultExecutionSpace>(), 0, count);
      weft::parallel_for(label, range, Store{static_cast<T*>(to.data()), from.data(), formula});
      for (const runtime::Buffer* buffer : {&to, &from}) keep_until_done(stream.impl_instance(), *buffer);
      return;
    }
  }
  const runtime::Buffer input(stream.device(), from.bytes(), runtime::Memory::pinned, label);
  const runtime::Buffer output(stream.device(), to.bytes(), runtime::Memory::pinned, label);
  stream.copy(input, from);
  stream.call_back([input, output, count, formula] {
    const Store store{static_cast<T*>(output.data()), input.data(), formula};
    for (std::size_t i = 0; i < count; ++i) store(i);
  });
  stream.copy(to, output);
}

}  // namespace impl

namespace runtime {

// Sets every bit, which is a quiet NaN in each of the types.
inline void fill_nan(const Stream& stream, const Buffer& to) { stream.fill8(to, 0xFF); }

// From [low, high). Element i gets the first draw of Random_Philox(seed, i).
template <class T>
void fill_random(const Stream& stream, const Buffer& to, std::type_identity_t<T> low, std::type_identity_t<T> high,
                 std::uint64_t seed = 0) {
  static_assert(impl::TestValue<T>, "weft::runtime::fill_random: the type must be half_t, bhalf_t, float or double");
  if constexpr (impl::TestValue<T>)
    impl::store_test_values<T>("weft::runtime::fill_random", stream, impl::count_to_draw(to, sizeof(T), low, high), to,
                               Buffer(), impl::DrawTestValue<T>{low, high, seed});
}

// to[i] = scale * from[i], multiplied as doubles and then rounded to the nearest. The two have as many elements, and
// either are the same bytes or do not overlap.
template <class To, class From>
void scale_and_convert(const Stream& stream, const Buffer& to, const Buffer& from, double scale = 1) {
  constexpr bool are_known = impl::TestValue<To> && impl::TestValue<From>;
  static_assert(are_known, "weft::runtime::scale_and_convert: each type must be half_t, bhalf_t, float or double");
  if constexpr (are_known)
    impl::store_test_values<To>("weft::runtime::scale_and_convert", stream,
                                impl::count_to_convert(to, sizeof(To), from, sizeof(From)), to, from,
                                impl::ConvertTestValue<To, From>{scale});
}

}  // namespace runtime
}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
