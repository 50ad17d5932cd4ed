// The built-in reducers. `Space` says where the result lives.
#pragma once

#include <type_traits>
#include <weft/Parallel/Reduce/ReductionIdentity.hpp>
#include <weft/View/View.hpp>

namespace weft {
namespace impl {

// What the built-in reducers share: it remembers where the result goes.
template <class Derived, class Value, class Space>
class Reducer {
 public:
  // The reducer's own type, which marks it as one.
  using reducer = Derived;
  // What the body updates, and the result.
  using value_type = std::remove_cv_t<Value>;
  // A rank-0 View of the result.
  using result_view_type = View<value_type, Space>;

  // The result goes to this variable, which must be in the reducer's space and outlive the reduction.
  WEFT_FUNCTION Reducer(value_type& result) : result_(&result), references_scalar_(true) {}
  // The result goes to this View, whose element the reducer shares.
  WEFT_FUNCTION Reducer(const result_view_type& result) : result_(result), references_scalar_(false) {}

  // The result itself. The caller must be able to reach its memory.
  WEFT_FUNCTION value_type& reference() const { return *result_.data(); }
  // The result as a View, which owns nothing if the reducer was made from a variable.
  WEFT_FUNCTION result_view_type view() const { return result_; }
  // Whether it was made from a variable, and not from a View.
  WEFT_FUNCTION bool references_scalar() const { return references_scalar_; }

 private:
  result_view_type result_;
  bool references_scalar_;
};

}  // namespace impl

// `identity` is a member of reduction_identity; `statement` joins `from` into `into`.
#define WEFT_IMPL_REDUCER(Name, identity, statement)                                                         \
  template <class T, class Space = HostSpace>                                                                \
  struct Name : impl::Reducer<Name<T, Space>, T, Space> {                                                    \
    using impl::Reducer<Name, T, Space>::Reducer;                                                            \
    /* What the body updates, and the result. */                                                             \
    using value_type = std::remove_cv_t<T>;                                                                  \
    /* Sets `value` to the identity, which `reduction_identity` gives. */                                    \
    WEFT_FUNCTION void init(value_type& value) const { value = reduction_identity<value_type>::identity(); } \
    /* Combines `from` into `into`, by the reducer's operation. */                                           \
    WEFT_FUNCTION void join(value_type& into, const value_type& from) const { statement; }                   \
  };                                                                                                         \
  template <class T>                                                                                         \
    requires(!is_view_v<T>)                                                                                  \
  WEFT_IMPL_DEDUCTION_GUIDE Name(T&) -> Name<T>;                                                             \
  template <class T, class... Properties>                                                                    \
  WEFT_IMPL_DEDUCTION_GUIDE Name(const View<T, Properties...>&)                                              \
      -> Name<T, typename View<T, Properties...>::memory_space>;

// Reduces with `+=`, starting from 0. The result, a variable or a rank-0 View, lives in `Space`.
WEFT_IMPL_REDUCER(Sum, sum, into += from)
// Reduces with `*=`, starting from 1. The result, a variable or a rank-0 View, lives in `Space`.
WEFT_IMPL_REDUCER(Prod, prod, into *= from)
// Reduces to the least by `<`, starting from `reduction_identity<T>::min()`. The result, a variable or a rank-0 View,
// lives in `Space`.
WEFT_IMPL_REDUCER(Min, min, if (from < into) into = from)
// Reduces to the greatest by `>`, starting from `reduction_identity<T>::max()`. The result, a variable or a rank-0
// View, lives in `Space`.
WEFT_IMPL_REDUCER(Max, max, if (from > into) into = from)
// Reduces with `&&`, starting from true. The result, a variable or a rank-0 View, lives in `Space`.
WEFT_IMPL_REDUCER(LAnd, land, into = into && from)
// Reduces with `||`, starting from false. The result, a variable or a rank-0 View, lives in `Space`.
WEFT_IMPL_REDUCER(LOr, lor, into = into || from)
// Reduces with `&`, starting with every bit set. The result, a variable or a rank-0 View, lives in `Space`.
WEFT_IMPL_REDUCER(BAnd, band, into = into & from)
// Reduces with `|`, starting from 0. The result, a variable or a rank-0 View, lives in `Space`.
WEFT_IMPL_REDUCER(BOr, bor, into = into | from)

#undef WEFT_IMPL_REDUCER

// The value of `MinMax`.
template <class T>
struct MinMaxScalar {
  // The least and the greatest value.
  T min_val, max_val;
};

// Reduces to the least and the greatest value at once, as a `MinMaxScalar` that lives in `Space`.
template <class T, class Space = HostSpace>
struct MinMax : impl::Reducer<MinMax<T, Space>, MinMaxScalar<std::remove_cv_t<T>>, Space> {
  // What the body updates, and the result.
  using value_type = MinMaxScalar<std::remove_cv_t<T>>;
  using impl::Reducer<MinMax, value_type, Space>::Reducer;

  // Sets each member to its `reduction_identity`.
  WEFT_FUNCTION void init(value_type& value) const {
    value.min_val = reduction_identity<std::remove_cv_t<T>>::min();
    value.max_val = reduction_identity<std::remove_cv_t<T>>::max();
  }
  // Keeps the lesser minimum and the greater maximum.
  WEFT_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.min_val < into.min_val) into.min_val = from.min_val;
    if (from.max_val > into.max_val) into.max_val = from.max_val;
  }
};

// For a reducer of `T` whose result is a `Scalar<T>`.
#define WEFT_IMPL_SCALAR_GUIDES(Name, Scalar)                                   \
  template <class T>                                                            \
  WEFT_IMPL_DEDUCTION_GUIDE Name(Scalar<T>&) -> Name<T>;                        \
  template <class T, class... Properties>                                       \
  WEFT_IMPL_DEDUCTION_GUIDE Name(const ::weft::View<Scalar<T>, Properties...>&) \
      -> Name<T, typename ::weft::View<Scalar<T>, Properties...>::memory_space>;

// The result gives the type of the values and, if it is a View, the space.
WEFT_IMPL_SCALAR_GUIDES(MinMax, MinMaxScalar)

}  // namespace weft
