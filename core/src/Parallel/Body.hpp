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

template <class Wide, class Narrow>
concept HoldsEvery = std::is_integral_v<Wide> && (std::is_signed_v<Wide> == std::is_signed_v<Narrow>
                                                      ? sizeof(Wide) >= sizeof(Narrow)
                                                      : std::is_signed_v<Wide> && sizeof(Wide) > sizeof(Narrow));

// Converts to the integer types that hold every `Index`, and to no other.
template <class Index>
struct WithoutNarrowing {
  template <HoldsEvery<Index> Parameter>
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
  using AfterIndices = ParameterAfter<Functor, Tag, Repeat<D, const PolicyIndex>...>;

  template <class... Rest>
  static constexpr bool takes = is_callable<Functor, Tag, Repeat<D, const PolicyIndex>..., Rest...>;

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

 private:
  // Whether each index parameter has a fixed type that holds every `Index`. The answer names the kernel, so it cannot
  // come from braces that narrow: nvcc's device pass allows those, and the host's compiler does not.
  template <class Index, class... Rest>
  static constexpr bool holds = decltype(IndexProbe<Tag, Repeat<D, WithoutNarrowing<Index>>...>::of(
      static_cast<const Functor*>(nullptr), static_cast<Rest*>(nullptr)...))::value;
};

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
