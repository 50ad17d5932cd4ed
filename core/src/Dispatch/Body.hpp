// Questions that the front end asks about a kernel's functor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// nvcc hides the signature of a lambda marked only __device__ from host code, so such a body is taken on trust.
#ifdef __NVCC__
template <class Functor>
inline constexpr bool is_opaque = __nv_is_extended_device_lambda_closure_type(Functor);
#else
template <class Functor>
inline constexpr bool is_opaque = false;
#endif

// `Arguments` are lvalues; the tag, unless void, comes first.
template <class Functor, class Tag, class... Arguments>
inline constexpr bool is_callable =
    is_opaque<Functor> || requires(const Functor& f, Arguments&... arguments) { f(Tag(), arguments...); };
template <class Functor, class... Arguments>
inline constexpr bool is_callable<Functor, void, Arguments...> =
    is_opaque<Functor> || requires(const Functor& f, Arguments&... arguments) { f(arguments...); };

template <class Functor, class... Parameters>
inline constexpr bool has_signature =
    requires { static_cast<void (Functor::*)(Parameters...) const>(&Functor::operator()); };

// Whether the parameter for `Value`, which follows the tag and `Before`, would bind a temporary. The body's updates
// to it would then be lost.
template <class Functor, class Tag, class... Before>
struct ParameterAfter {
  template <class Value, class... After>
  static constexpr bool discards_updates() {
    if constexpr (is_opaque<Functor>) return false;
    else if constexpr (std::is_void_v<Tag>)
      return decltype(takes_temporary<Functor, Value>(0, static_cast<After*>(nullptr)...))::value;
    else return ParameterAfter<Functor, void, Tag, Before...>::template discards_updates<Value, After...>();
  }

  template <class Value, class... After>
  static constexpr bool it_or_later_discards_updates() {
    if constexpr (discards_updates<Value, After...>()) return true;
    else if constexpr (sizeof...(After) == 0) return false;
    else return ParameterAfter<Functor, Tag, Before..., Value>::template it_or_later_discards_updates<After...>();
  }

 private:
  // Before CUDA 12.9, nvcc misreads a `requires` that has both braces and parameter packs.
  template <class F, class Value, class... After>
  static auto takes_temporary(int, After*... after)
      -> decltype(void(std::declval<const F&>()(std::declval<Before&>()..., {std::declval<Value>()}, *after...)),
                  std::true_type());
  template <class, class>
  static std::false_type takes_temporary(...);
};

template <std::size_t, class T>
using Repeat = T;

template <class T>
concept IndexNumber = std::is_integral_v<T> && !std::is_same_v<T, bool>;

template <class Wide, class Narrow>
concept HoldsEvery = IndexNumber<Wide> && (std::is_signed_v<Wide> == std::is_signed_v<Narrow>
                                               ? sizeof(Wide) >= sizeof(Narrow)
                                               : std::is_signed_v<Wide> && sizeof(Wide) > sizeof(Narrow));

// Converts to the integer types that hold every `Index`, and to no other.
template <class Index>
struct WithoutNarrowing {
  template <HoldsEvery<Index> Parameter>
  WEFT_FUNCTION operator Parameter() const;
};

struct ToAnyNumber {
  template <class Parameter>
    requires std::is_arithmetic_v<Parameter>
  WEFT_FUNCTION operator Parameter() const;
};

struct ToOtherNumber {
  template <class Parameter>
    requires(std::is_arithmetic_v<Parameter> && !IndexNumber<Parameter>)
  WEFT_FUNCTION operator Parameter() const;
};

// Whether the body takes these indices, each in braces. Nothing is deduced from braces, so a generic overload is passed
// over, and its body is not instantiated. As above, it cannot be a `requires`.
template <class Tag, class... Indices>
struct IndexProbe {
  template <class Functor, class... Rest>
  static auto of(const Functor* f, Rest*... rest)
      -> decltype(void((*f)(Tag(), {Indices()}..., *rest...)), std::true_type());
  static std::false_type of(...);
};
template <class... Indices>
struct IndexProbe<void, Indices...> {
  template <class Functor, class... Rest>
  static auto of(const Functor* f, Rest*... rest) -> decltype(void((*f)({Indices()}..., *rest...)), std::true_type());
  static std::false_type of(...);
};

// A functor as a policy calls it: with the tag, the indices, and then `Rest`.
template <class Functor, class Policy, class = std::make_index_sequence<Policy::impl_rank>>
struct BodyOf;

template <class Functor, class Policy, std::size_t... D>
struct BodyOf<Functor, Policy, std::index_sequence<D...>> {
  using Tag = typename Policy::work_tag;
  using PolicyIndex = typename Policy::member_type;
  static constexpr bool is_nested = requires { Policy::impl_is_nested; };
  using Argument = std::conditional_t<is_nested, PolicyIndex, const PolicyIndex>;
  using AfterIndices = ParameterAfter<Functor, Tag, Repeat<D, Argument>...>;

  template <class... Rest>
  static constexpr bool takes = is_callable<Functor, Tag, Repeat<D, Argument>..., Rest...>;

  // Counting in 64 bits for a body that takes an int stops vectorisation, and costs registers on a GPU. So the loop
  // counts in the body's type when that is the narrower.
  template <class... Rest>
  static constexpr auto loop_index() {
    if constexpr (sizeof(PolicyIndex) <= sizeof(int) || is_opaque<Functor>) return PolicyIndex();
    else if constexpr (holds<std::int64_t, Rest...>) return PolicyIndex();
    else if constexpr (holds<int, Rest...>) return int();
    else if constexpr (holds<std::uint64_t, Rest...>) return PolicyIndex();
    else if constexpr (holds<unsigned, Rest...>) return unsigned();
    else return PolicyIndex();
  }

  // A number with the limits of the parameter for index `K`: a PolicyIndex if that holds them all or has no fixed type,
  // and a double if it is not an integer.
  template <std::size_t K, class... Rest>
  static constexpr auto index_parameter() {
    if constexpr (!std::is_integral_v<PolicyIndex>) return int();
    else if constexpr (is_opaque<Functor>) return PolicyIndex();
    else if constexpr (holds<PolicyIndex, Rest...>) return PolicyIndex();
    else if constexpr (holds<std::int64_t, Rest...>) return std::int64_t();
    else if constexpr (holds<int, Rest...>) return int();
    else if constexpr (!accepts<ProbeAt<K, ToAnyNumber>, Rest...>) return PolicyIndex();
    else if constexpr (accepts<ProbeAt<K, ToOtherNumber>, Rest...>) return double();
    else if constexpr (holds_at<K, std::int64_t, Rest...>) return std::int64_t();
    else if constexpr (holds_at<K, std::uint64_t, Rest...>) return std::uint64_t();
    else if constexpr (holds_at<K, int, Rest...>) return int();
    else if constexpr (holds_at<K, unsigned, Rest...>) return unsigned();
    else if constexpr (holds_at<K, std::int16_t, Rest...>) return std::int16_t();
    else if constexpr (holds_at<K, std::uint16_t, Rest...>) return std::uint16_t();
    else if constexpr (holds_at<K, std::int8_t, Rest...>) return std::int8_t();
    else if constexpr (holds_at<K, std::uint8_t, Rest...>) return std::uint8_t();
    else return PolicyIndex();
  }

  template <class... Rest>
  static constexpr bool takes_integers() {
    return (std::is_integral_v<decltype(index_parameter<D, Rest...>())> && ...);
  }

  // Whether a generic body has `auto` where it needs `auto&` for `Value`. Braces cannot find that out.
  template <class Value, class... After>
  static constexpr bool deduces_a_copy() {
    if constexpr (!std::is_void_v<Tag> || is_opaque<Functor>) {
      return false;
    } else if constexpr (!std::is_integral_v<PolicyIndex>) {
      return has_signature<Functor, const PolicyIndex&, Value, PassedAs<After>...>;
    } else {
      using Index = std::remove_cvref_t<decltype(loop_index<Value, After...>())>;
      return has_signature<Functor, Repeat<D, Index>..., Value, PassedAs<After>...> ||
             has_signature<Functor, Repeat<D, const Index&>..., Value, PassedAs<After>...>;
    }
  }

 private:
  template <class T>
  using PassedAs = std::conditional_t<std::is_const_v<T>, T, T&>;

  template <class Probe, class... Rest>
  static constexpr bool accepts =
      decltype(Probe::of(static_cast<const Functor*>(nullptr), static_cast<Rest*>(nullptr)...))::value;

  // Whether each index parameter has a fixed type that holds every `Index`. The answer names the kernel, so it cannot
  // come from braces that narrow: nvcc's device pass allows those, and the host's compiler does not.
  template <class Index, class... Rest>
  static constexpr bool holds = accepts<IndexProbe<Tag, Repeat<D, WithoutNarrowing<Index>>...>, Rest...>;

  template <std::size_t K, class Index>
  using ProbeAt = IndexProbe<Tag, std::conditional_t<D == K, Index, ToAnyNumber>...>;
  template <std::size_t K, class Index, class... Rest>
  static constexpr bool holds_at = accepts<ProbeAt<K, WithoutNarrowing<Index>>, Rest...>;
};

// `Body` is a BodyOf.
template <class Body, std::size_t K, class... Rest>
using index_parameter_t = std::remove_cvref_t<decltype(Body::template index_parameter<K, Rest...>())>;

// Picks, among the overloads of operator(), the one shaped ([tag,] index, Value&, Tail...), and gives its Value.
template <class Tag, class... Tail>
struct AccumulatorProbe {
  template <class Result, class Class, class Index, class Value>
  static Value* of(Result (Class::*)(Tag, Index, Value&, Tail...) const);
  template <class Result, class Class, class Index, class Value>
  static Value* of(Result (Class::*)(const Tag&, Index, Value&, Tail...) const);
};
template <class... Tail>
struct AccumulatorProbe<void, Tail...> {
  template <class Result, class Class, class Index, class Value>
  static Value* of(Result (Class::*)(Index, Value&, Tail...) const);
};

// A null pointer to the accumulator type that the functor shows, in its signature or as `value_type`; else to void.
template <class Functor, class Probe, class... OtherProbes>
constexpr auto find_accumulator() {
  if constexpr (requires { Probe::of(&Functor::operator()); }) return decltype(Probe::of(&Functor::operator()))();
  else if constexpr (sizeof...(OtherProbes) > 0) return find_accumulator<Functor, OtherProbes...>();
  else if constexpr (requires { typename Functor::value_type; })
    return static_cast<typename Functor::value_type*>(nullptr);
  else return static_cast<void*>(nullptr);
}

template <class Functor, class Tag>
using reduce_accumulator_t = std::remove_pointer_t<decltype(find_accumulator<Functor, AccumulatorProbe<Tag>>())>;

template <class Functor, class Tag>
using scan_accumulator_t = std::remove_pointer_t<
    decltype(find_accumulator<Functor, AccumulatorProbe<Tag, bool>, AccumulatorProbe<Tag, const bool&>>())>;

}  // namespace weft::impl
