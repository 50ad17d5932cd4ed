// `min`, `max`, `minmax` and `clamp`, callable in kernels.
#pragma once

#include <initializer_list>
#include <type_traits>
#include <weft/Utility/Pair.hpp>

namespace weft {
namespace impl {

struct Less {
  template <class T>
  WEFT_FUNCTION constexpr bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};

// Each function below has the parameters of its standard namesake and this constraint besides, so it wins where both
// are visible, rather than being ambiguous.
template <class T>
concept Preferred = true;

}  // namespace impl

// A reference to the lesser by `less`; to `a` if they tie.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr const T& min(const T& a, const T& b, Less less) {
  return less(b, a) ? b : a;
}

// A reference to the greater by `less`; to `a` if they tie.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr const T& max(const T& a, const T& b, Less less) {
  return less(a, b) ? b : a;
}

// A reference to `low` if `value` is below it by `less`, to `high` if it is above that, and else to `value`.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr const T& clamp(const T& value, const T& low, const T& high, Less less) {
  return less(value, low) ? low : less(high, value) ? high : value;
}

// References to the lesser and the greater by `less`; to `a` and `b` if they tie.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Less less) {
  return less(b, a) ? pair<const T&, const T&>(b, a) : pair<const T&, const T&>(a, b);
}

// Copies of the lesser and the greater, where either is a temporary, since references would dangle.
template <class A, class B, class Less = impl::Less, class T = std::remove_cvref_t<A>>
  requires(std::is_same_v<T, std::remove_cvref_t<B>> && !(std::is_reference_v<A> && std::is_reference_v<B>))
WEFT_FUNCTION constexpr pair<T, T> minmax(A&& a, B&& b, Less less = {}) {
  return less(b, a) ? pair<T, T>(b, a) : pair<T, T>(a, b);
}

// The first of the least by `less`, and the last of the greatest. The list must not be empty.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr pair<T, T> minmax(std::initializer_list<T> values, Less less) {
  pair<T, T> extremes(*values.begin(), *values.begin());
  for (const T& value : values) {
    if (less(value, extremes.first)) extremes.first = value;
    if (!less(value, extremes.second)) extremes.second = value;
  }
  return extremes;
}

// The first of the least by `less`. The list must not be empty.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr T min(std::initializer_list<T> values, Less less) {
  return weft::minmax(values, less).first;
}

// The first of the greatest by `less`. The list must not be empty.
template <impl::Preferred T, class Less>
WEFT_FUNCTION constexpr T max(std::initializer_list<T> values, Less less) {
  const T* greatest = values.begin();
  for (const T& value : values)
    if (less(*greatest, value)) greatest = &value;
  return *greatest;
}

// clang-format off
#define WEFT_IMPL_BY_LESS template <impl::Preferred T> WEFT_FUNCTION constexpr
// A reference to the lesser, or the greater, by `<`; to `a` if they tie.
WEFT_IMPL_BY_LESS const T& min(const T& a, const T& b) { return weft::min(a, b, impl::Less()); }
WEFT_IMPL_BY_LESS const T& max(const T& a, const T& b) { return weft::max(a, b, impl::Less()); }
// References to the lesser and the greater by `<`; to `a` and `b` if they tie.
WEFT_IMPL_BY_LESS pair<const T&, const T&> minmax(const T& a, const T& b) { return weft::minmax(a, b, impl::Less()); }
// The first of the least, or of the greatest, by `<`. The list must not be empty.
WEFT_IMPL_BY_LESS T min(std::initializer_list<T> values) { return weft::min(values, impl::Less()); }
WEFT_IMPL_BY_LESS T max(std::initializer_list<T> values) { return weft::max(values, impl::Less()); }
// The first of the least by `<`, and the last of the greatest. The list must not be empty.
WEFT_IMPL_BY_LESS pair<T, T> minmax(std::initializer_list<T> values) { return weft::minmax(values, impl::Less()); }
// A reference to `low` if `value` is below it, to `high` if it is above that, and else to `value`.
WEFT_IMPL_BY_LESS const T& clamp(const T& value, const T& low, const T& high) {
  return weft::clamp(value, low, high, impl::Less());
}
#undef WEFT_IMPL_BY_LESS
// clang-format on

}  // namespace weft
