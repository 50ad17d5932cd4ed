// Traits that tell the kinds of Weft's types apart, for generic code.
#pragma once

#include <string_view>
#include <type_traits>

namespace Kokkos {
// A base of Weft's vocabulary types, so that argument-dependent lookup finds what programs add to this namespace.
// One type per derived class keeps it from taking space when such classes nest.
template <class Derived>
struct WeftLookupTag {};
}  // namespace Kokkos

namespace weft {

// Each kind of type marks itself with a member alias of its own type.
#define WEFT_IMPL_MARKED_BY(trait, alias)                                                                             \
  template <class T>                                                                                                  \
  inline constexpr bool trait##_v = requires { requires std::is_base_of_v<typename T::alias, std::remove_cv_t<T>>; }; \
  template <class T>                                                                                                  \
  struct trait : std::bool_constant<trait##_v<T>> {};

// Whether `T` is an execution space, or derives from one.
WEFT_IMPL_MARKED_BY(is_execution_space, execution_space)
// Whether `T` is a memory space, or derives from one.
WEFT_IMPL_MARKED_BY(is_memory_space, memory_space)
// Whether `T` is a `Device`, or derives from one.
WEFT_IMPL_MARKED_BY(is_device, device_type)
// Whether `T` is a View's layout, or derives from one.
WEFT_IMPL_MARKED_BY(is_array_layout, array_layout)
// Whether `T` is a `MemoryTraits`, or derives from one.
WEFT_IMPL_MARKED_BY(is_memory_traits, memory_traits)
// Whether `T` is a policy, such as a `RangePolicy`, or derives from one.
WEFT_IMPL_MARKED_BY(is_execution_policy, execution_policy)
// Whether `T` is a reducer: its member type `reducer` names it, or a base of it.
WEFT_IMPL_MARKED_BY(is_reducer, reducer)

#undef WEFT_IMPL_MARKED_BY

// Whether `T` is an execution space, a memory space or a `Device`. It does not hold for a class derived from one.
template <class T>
inline constexpr bool is_space_v =
    requires { requires std::is_same_v<typename T::execution_space, std::remove_cv_t<T>>; } || requires {
      requires std::is_same_v<typename T::memory_space, std::remove_cv_t<T>>;
    } || requires { requires std::is_same_v<typename T::device_type, std::remove_cv_t<T>>; };
template <class T>
struct is_space : std::bool_constant<is_space_v<T>> {};

namespace impl {

template <class T>
concept Label = std::is_convertible_v<const T&, std::string_view> && !std::is_null_pointer_v<T>;

// Whether `T`, const or not, is `Template` with some arguments.
template <class T, template <class, class...> class Template>
inline constexpr bool is_specialization_of = false;
template <template <class, class...> class Template, class First, class... Rest>
inline constexpr bool is_specialization_of<Template<First, Rest...>, Template> = true;
template <template <class, class...> class Template, class First, class... Rest>
inline constexpr bool is_specialization_of<const Template<First, Rest...>, Template> = true;

// The first of `Types` for which `Is` holds, else `Default`.
template <template <class> class Is, class Default, class... Types>
struct FirstMatch {
  using type = Default;
};
template <template <class> class Is, class Default, class First, class... Rest>
struct FirstMatch<Is, Default, First, Rest...>
    : std::conditional_t<Is<First>::value, std::type_identity<First>, FirstMatch<Is, Default, Rest...>> {};

template <template <class> class Is, class Default, class... Types>
using first_match_t = typename FirstMatch<Is, Default, Types...>::type;

template <template <class> class Is, class... Types>
inline constexpr int count_matches = (0 + ... + int{Is<Types>::value});

}  // namespace impl
}  // namespace weft
