// Reads a View's data type, such as double**[3], as an element type and a list of extents; and writes one back.
#pragma once

#include <cstddef>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// 0 marks an extent that is given at run time. Those come first.
template <std::size_t... Fixed>
struct Extents {
  static constexpr int rank = sizeof...(Fixed);
  static constexpr int rank_dynamic = (0 + ... + int{Fixed == 0});
  using all_dynamic = Extents<(0 * Fixed)...>;

  WEFT_FUNCTION static constexpr std::size_t fixed([[maybe_unused]] int dimension) {
    std::size_t extent = 0;
    ((extent = dimension == 0 ? Fixed : extent, --dimension), ...);
    return extent;
  }
};

template <class T, std::size_t... Fixed>
struct ParseStars {
  using value_type = T;
  using extents = Extents<Fixed...>;
};
template <class T, std::size_t... Fixed>
struct ParseStars<T*, Fixed...> : ParseStars<T, 0, Fixed...> {};

template <class T, std::size_t... Fixed>
struct ParseDataType : ParseStars<T, Fixed...> {};
template <class T, std::size_t N, std::size_t... Fixed>
struct ParseDataType<T[N], Fixed...> : ParseDataType<T, Fixed..., N> {};

template <class T, class ExtentList>
struct MakeDataType {
  using type = T;
};
template <class T, std::size_t... Rest>
struct MakeDataType<T, Extents<0, Rest...>> : MakeDataType<T*, Extents<Rest...>> {};
template <class T, std::size_t First, std::size_t... Rest>
struct MakeDataType<T, Extents<First, Rest...>> {
  using type = typename MakeDataType<T, Extents<Rest...>>::type[First];
};

template <class T, class ExtentList>
using data_type_t = typename MakeDataType<T, ExtentList>::type;

}  // namespace weft::impl
