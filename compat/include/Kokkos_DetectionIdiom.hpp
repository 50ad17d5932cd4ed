// The detection idiom of the Library Fundamentals TS, whose own header not every standard library has.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <type_traits>

namespace Kokkos {

struct nonesuch {
  nonesuch(nonesuch&&) = delete;
  ~nonesuch() = delete;
};

namespace Impl {

template <class Otherwise, template <class...> class Operation, class... Arguments>
struct Detection : std::type_identity<Otherwise> {
  using found = std::false_type;
};
template <class Otherwise, template <class...> class Operation, class... Arguments>
  requires requires { typename Operation<Arguments...>; }
struct Detection<Otherwise, Operation, Arguments...> : std::type_identity<Operation<Arguments...>> {
  using found = std::true_type;
};

}  // namespace Impl

template <class Otherwise, template <class...> class Operation, class... Arguments>
using detected_or_t = typename Impl::Detection<Otherwise, Operation, Arguments...>::type;
template <template <class...> class Operation, class... Arguments>
using detected_t = detected_or_t<nonesuch, Operation, Arguments...>;

template <template <class...> class Operation, class... Arguments>
using is_detected = typename Impl::Detection<nonesuch, Operation, Arguments...>::found;
template <class T, template <class...> class Operation, class... Arguments>
using is_detected_exact = std::is_same<T, detected_t<Operation, Arguments...>>;
template <class T, template <class...> class Operation, class... Arguments>
using is_detected_convertible = std::is_convertible<detected_t<Operation, Arguments...>, T>;

template <template <class...> class Operation, class... Arguments>
inline constexpr bool is_detected_v = is_detected<Operation, Arguments...>::value;
template <class T, template <class...> class Operation, class... Arguments>
inline constexpr bool is_detected_exact_v = is_detected_exact<T, Operation, Arguments...>::value;
template <class T, template <class...> class Operation, class... Arguments>
inline constexpr bool is_detected_convertible_v = is_detected_convertible<T, Operation, Arguments...>::value;

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
