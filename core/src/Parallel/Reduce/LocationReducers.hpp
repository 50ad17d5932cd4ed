// The built-in reducers that report an index. Ties go to the lowest, except where the name says Last. A NaN
// wins only if there is nothing else.
#pragma once

#include <type_traits>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Numerics/NotANumber.hpp>
#include <weft/Parallel/Reduce/Reducers.hpp>

namespace weft {

// The value of `MinLoc`, `MaxLoc`, `MinFirstLoc` and `MaxFirstLoc`.
template <class T, class Index>
struct ValLocScalar {
  T val;      // The least or the greatest value.
  Index loc;  // The index at which it stands.
};

// The value of `MinMaxLoc` and `MinMaxFirstLastLoc`.
template <class T, class Index>
struct MinMaxLocScalar {
  // The least and the greatest value.
  T min_val, max_val;
  // The indices at which the least and the greatest value stand.
  Index min_loc, max_loc;
};

template <class T, class Index>
inline constexpr bool impl::rarely_changes<ValLocScalar<T, Index>> = true;
template <class T, class Index>
inline constexpr bool impl::rarely_changes<MinMaxLocScalar<T, Index>> = true;

// The value of `FirstLoc`.
template <class Index>
struct FirstLocScalar {
  Index min_loc_true;  // The lowest index that the body stored; the largest `Index` if it stored none.
};

// The value of `LastLoc`.
template <class Index>
struct LastLocScalar {
  Index max_loc_true;  // The highest index that the body stored; the lowest `Index` if it stored none.
};

namespace impl {

// Keeps the least or the greatest value, and the first or the last index at which it stands.
template <bool Least, bool First>
struct Extreme {
  template <class T, class Index>
  WEFT_FUNCTION static void init(T& value, Index& index) {
    if constexpr (Least) value = reduction_identity<T>::min();
    else value = reduction_identity<T>::max();
    if constexpr (First) index = reduction_identity<Index>::min();
    else index = reduction_identity<Index>::max();
  }

  template <class T, class Index>
  WEFT_FUNCTION static void join(T& value, Index& index, const T& other, const Index& other_index) {
    if (beats(value, other) || !replaces(value, index, other, other_index)) return;
    value = other;
    index = other_index;
  }

 private:
  template <class T>
  WEFT_FUNCTION static bool beats(const T& a, const T& b) {
    if constexpr (Least) return a < b;
    else return a > b;
  }

  // Where `value` does not beat `other`.
  template <class T, class Index>
  WEFT_FUNCTION static bool replaces(const T& value, const Index& index, const T& other, const Index& other_index) {
    if (beats(other, value)) return true;
    if (is_nan(value) != is_nan(other)) return is_nan(other) ? is_unset(value, index) : !is_unset(other, other_index);
    // An index type of the user's may have no order.
    if constexpr (requires { index < other_index; }) return First ? other_index < index : index < other_index;
    else return is_unset(value, index);
  }

  // Whether they are as `init` leaves them, as far as the index type can tell.
  template <class T, class Index>
  WEFT_FUNCTION static bool is_unset(const T& value, [[maybe_unused]] const Index& index) {
    T worst = value;
    Index none = index;
    init(worst, none);
    if (is_nan(value) || beats(value, worst)) return false;
    if constexpr (requires { index < none; }) return !(index < none) && !(none < index);
    else if constexpr (requires { index == none; }) return index == none;
    else return true;
  }
};

// What the reducers of one value and its index share.
template <class Derived, class T, class Index, class Space, class Rule>
struct OneLocation : Reducer<Derived, ValLocScalar<std::remove_cv_t<T>, std::remove_cv_t<Index>>, Space> {
  // What the body updates, and the result: a value and its index.
  using value_type = ValLocScalar<std::remove_cv_t<T>, std::remove_cv_t<Index>>;
  using Reducer<Derived, value_type, Space>::Reducer;

  // Sets both members to their `reduction_identity`.
  WEFT_FUNCTION void init(value_type& value) const { Rule::init(value.val, value.loc); }
  // Keeps the better value with its index, and of two equal ones the lower index. A NaN loses to every number.
  WEFT_FUNCTION void join(value_type& into, const value_type& from) const {
    Rule::join(into.val, into.loc, from.val, from.loc);
  }
};

// What the reducers of a minimum, a maximum and their indices share.
template <class Derived, class T, class Index, class Space, class MaxRule>
struct TwoLocations : Reducer<Derived, MinMaxLocScalar<std::remove_cv_t<T>, std::remove_cv_t<Index>>, Space> {
  // What the body updates, and the result: the least and the greatest value, and their indices.
  using value_type = MinMaxLocScalar<std::remove_cv_t<T>, std::remove_cv_t<Index>>;
  using Reducer<Derived, value_type, Space>::Reducer;

  // Sets each member to its `reduction_identity`.
  WEFT_FUNCTION void init(value_type& value) const {
    Extreme<true, true>::init(value.min_val, value.min_loc);
    MaxRule::init(value.max_val, value.max_loc);
  }
  // Keeps the lesser minimum and the greater maximum, with their indices. A NaN loses to every number.
  WEFT_FUNCTION void join(value_type& into, const value_type& from) const {
    Extreme<true, true>::join(into.min_val, into.min_loc, from.min_val, from.min_loc);
    MaxRule::join(into.max_val, into.max_loc, from.max_val, from.max_loc);
  }
};

}  // namespace impl

#define WEFT_IMPL_LOCATION_REDUCER(Name, Base, Scalar, least, first)                              \
  template <class T, class Index, class Space = HostSpace>                                        \
  struct Name : impl::Base<Name<T, Index, Space>, T, Index, Space, impl::Extreme<least, first>> { \
    using impl::Base<Name, T, Index, Space, impl::Extreme<least, first>>::Base;                   \
  };                                                                                              \
  template <class T, class Index>                                                                 \
  WEFT_IMPL_DEDUCTION_GUIDE Name(Scalar<T, Index>&) -> Name<T, Index>;                            \
  template <class T, class Index, class... Properties>                                            \
  WEFT_IMPL_DEDUCTION_GUIDE Name(const View<Scalar<T, Index>, Properties...>&)                    \
      -> Name<T, Index, typename View<Scalar<T, Index>, Properties...>::memory_space>;

// Reduces to the least value and the lowest index that has it, as a `ValLocScalar` that lives in `Space`.
WEFT_IMPL_LOCATION_REDUCER(MinLoc, OneLocation, ValLocScalar, true, true)
// Reduces to the greatest value and the lowest index that has it, as a `ValLocScalar` that lives in `Space`.
WEFT_IMPL_LOCATION_REDUCER(MaxLoc, OneLocation, ValLocScalar, false, true)
// The same as `MinLoc`: the least value, and the lowest index that has it.
WEFT_IMPL_LOCATION_REDUCER(MinFirstLoc, OneLocation, ValLocScalar, true, true)
// The same as `MaxLoc`: the greatest value, and the lowest index that has it.
WEFT_IMPL_LOCATION_REDUCER(MaxFirstLoc, OneLocation, ValLocScalar, false, true)
// Reduces to the least and the greatest value, each with the lowest index that has it, as a `MinMaxLocScalar` that
// lives in `Space`.
WEFT_IMPL_LOCATION_REDUCER(MinMaxLoc, TwoLocations, MinMaxLocScalar, false, true)
// As `MinMaxLoc`, but gives the highest index that has the greatest value.
WEFT_IMPL_LOCATION_REDUCER(MinMaxFirstLastLoc, TwoLocations, MinMaxLocScalar, false, false)

#undef WEFT_IMPL_LOCATION_REDUCER

// Reduces to the lowest index that the body stores, such as the first at which a test holds. The result lives in
// `Space`.
template <class Index, class Space = HostSpace>
struct FirstLoc : impl::Reducer<FirstLoc<Index, Space>, FirstLocScalar<std::remove_cv_t<Index>>, Space> {
  // What the body updates, and the result.
  using value_type = FirstLocScalar<std::remove_cv_t<Index>>;
  using impl::Reducer<FirstLoc, value_type, Space>::Reducer;

  // Sets the index to the largest `Index`, which stands for none.
  WEFT_FUNCTION void init(value_type& value) const {
    value.min_loc_true = reduction_identity<std::remove_cv_t<Index>>::min();
  }
  // Keeps the lower index.
  WEFT_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.min_loc_true < into.min_loc_true) into = from;
  }
};

// Reduces to the highest index that the body stores, such as the last at which a test holds. The result lives in
// `Space`.
template <class Index, class Space = HostSpace>
struct LastLoc : impl::Reducer<LastLoc<Index, Space>, LastLocScalar<std::remove_cv_t<Index>>, Space> {
  // What the body updates, and the result.
  using value_type = LastLocScalar<std::remove_cv_t<Index>>;
  using impl::Reducer<LastLoc, value_type, Space>::Reducer;

  // Sets the index to the lowest `Index`, which stands for none.
  WEFT_FUNCTION void init(value_type& value) const {
    value.max_loc_true = reduction_identity<std::remove_cv_t<Index>>::max();
  }
  // Keeps the higher index.
  WEFT_FUNCTION void join(value_type& into, const value_type& from) const {
    if (into.max_loc_true < from.max_loc_true) into = from;
  }
};

// The result gives the type of the index and, if it is a View, the space.
WEFT_IMPL_SCALAR_GUIDES(FirstLoc, FirstLocScalar)
WEFT_IMPL_SCALAR_GUIDES(LastLoc, LastLocScalar)

}  // namespace weft
