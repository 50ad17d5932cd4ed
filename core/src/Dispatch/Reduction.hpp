// The one form in which back ends see a reduction or a scan, whatever the user passed.
//
// An accumulator is `count()` adjacent objects of `value_type`. Given the kernel's functor, a reduction can `init`,
// `join` and `final` accumulators. The body's arguments are `as_argument(argument<K>(accumulator))` for each K in
// `arguments`, all in the statement that calls it.
// `store(side, total)` writes the results that are written from that side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/Dispatch/ReductionHooks.hpp>
#include <weft/Utility/Tuple.hpp>

namespace weft::impl {

// Whether most indices leave an accumulator of this type as it is.
template <class T>
inline constexpr bool rarely_changes = false;

enum class Side : std::uint8_t { none, host, device };

template <class T>
struct ResultSlot {
  T* data = nullptr;
  Side written_by = Side::none;
  bool is_variable = false;  // rather than a View
  std::size_t stride = 1;
};

template <class T>
class PendingTerm;

template <class T>
WEFT_FORCEINLINE_FUNCTION T& as_argument(T& value) {
  return value;
}
template <class T>
WEFT_FORCEINLINE_FUNCTION T* as_argument(T*&& values) {
  return values;
}
template <class T>
WEFT_FORCEINLINE_FUNCTION T& as_argument(PendingTerm<T>&& term) {
  return term.get();
}

// Stand in for a reducer: the functor's own hooks, or none at all.
struct UseFunctor {};
struct PlainSum {};

// One value. Where `Reducer` has no hook, the identity is T() and the join is +=.
template <class T, class Tag, class Reducer>
struct ValueReduction {
  using value_type = T;
  using argument_type = T;
  using hook_tag = Tag;
  using arguments = std::index_sequence<0>;
  static constexpr bool is_array = false;

  Reducer reducer;
  ResultSlot<T> result;

  WEFT_FUNCTION static constexpr std::size_t count() { return 1; }

  template <std::size_t>
  WEFT_FORCEINLINE_FUNCTION static T& argument(T* value) {
    return *value;
  }

  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION void init([[maybe_unused]] const Functor& functor, T* value) const {
    if constexpr (initializes<const Owner<Functor>, Tag, T>) call_init<Tag>(owner(functor), *value);
    else *value = T();
  }

  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION void join([[maybe_unused]] const Functor& functor, T* into, const T* from) const {
    if constexpr (has_join<const Owner<Functor>, Tag, T&, const T&>) call_join<Tag>(owner(functor), *into, *from);
    else *into += *from;
  }

  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION void final([[maybe_unused]] const Functor& functor, [[maybe_unused]] T* value) const {
    if constexpr (has_final<const Owner<Functor>, Tag, T&>) call_final<Tag>(owner(functor), *value);
  }

  WEFT_FUNCTION bool writes_from(Side side) const { return result.written_by == side; }

  bool writes_variable() const { return result.is_variable; }

  WEFT_FUNCTION void store(Side side, const T* total) const {
    if (writes_from(side)) *result.data = *total;
  }

  template <class Functor>
  using Owner = std::conditional_t<std::is_same_v<Reducer, UseFunctor>, Functor, Reducer>;

 private:
  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION const Owner<Functor>& owner([[maybe_unused]] const Functor& functor) const {
    if constexpr (std::is_same_v<Reducer, UseFunctor>) return functor;
    else return reducer;
  }
};

// The functor's `value_count` values; its hooks and its body take pointers.
template <class T, class Tag>
struct ArrayReduction {
  using value_type = T;
  using arguments = std::index_sequence<0>;
  static constexpr bool is_array = true;

  std::size_t length;
  ResultSlot<T> result;

  WEFT_FUNCTION std::size_t count() const { return length; }

  template <std::size_t>
  WEFT_FORCEINLINE_FUNCTION static T* argument(T* values) {
    return values;
  }

  template <class Functor>
  WEFT_FUNCTION void init([[maybe_unused]] const Functor& functor, T* values) const {
    if constexpr (has_init<const Functor, Tag, T*&>) call_init<Tag>(functor, values);
    else
      for (std::size_t k = 0; k < length; ++k) values[k] = T();
  }

  template <class Functor>
  WEFT_FUNCTION void join([[maybe_unused]] const Functor& functor, T* into, const T* from) const {
    // Kokkos documents the source without const.
    [[maybe_unused]] T* source = const_cast<T*>(from);
    if constexpr (has_join<const Functor, Tag, T*&, T*&>) call_join<Tag>(functor, into, source);
    else
      for (std::size_t k = 0; k < length; ++k) into[k] += from[k];
  }

  template <class Functor>
  WEFT_FUNCTION void final([[maybe_unused]] const Functor& functor, [[maybe_unused]] T* values) const {
    if constexpr (has_final<const Functor, Tag, T*&>) call_final<Tag>(functor, values);
  }

  WEFT_FUNCTION bool writes_from(Side side) const { return result.written_by == side; }

  bool writes_variable() const { return result.is_variable; }

  WEFT_FUNCTION void store(Side side, const T* totals) const {
    if (writes_from(side))
      for (std::size_t k = 0; k < length; ++k) result.data[k * result.stride] = totals[k];
  }
};

// Several ValueReductions in one pass.
template <class Positions, class... Parts>
struct CombinedReduction;

template <std::size_t... K, class... Parts>
struct CombinedReduction<std::index_sequence<K...>, Parts...> {
  using value_type = Tuple<typename Parts::value_type...>;
  using arguments = std::index_sequence<K...>;
  static constexpr bool is_array = false;

  Tuple<Parts...> parts;

  WEFT_FUNCTION static constexpr std::size_t count() { return 1; }

  template <std::size_t Position>
  WEFT_FORCEINLINE_FUNCTION static decltype(auto) argument(value_type* values) {
    using Part = std::remove_cvref_t<decltype(element<Position>(parts))>;
    return Part::template argument<0>(&element<Position>(*values));
  }

  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION void init(const Functor& functor, value_type* values) const {
    (element<K>(parts).init(functor, &element<K>(*values)), ...);
  }

  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION void join(const Functor& functor, value_type* into, const value_type* from) const {
    (element<K>(parts).join(functor, &element<K>(*into), &element<K>(*from)), ...);
  }

  template <class Functor>
  WEFT_FORCEINLINE_FUNCTION void final(const Functor& functor, value_type* values) const {
    (element<K>(parts).final(functor, &element<K>(*values)), ...);
  }

  WEFT_FUNCTION bool writes_from(Side side) const { return (element<K>(parts).writes_from(side) || ...); }

  bool writes_variable() const { return (element<K>(parts).writes_variable() || ...); }

  WEFT_FUNCTION void store(Side side, const value_type* totals) const {
    (element<K>(parts).store(side, &element<K>(*totals)), ...);
  }
};

}  // namespace weft::impl
