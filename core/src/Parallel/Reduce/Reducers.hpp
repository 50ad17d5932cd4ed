// The built-in reducers. `Space` says where the result lives.
#pragma once

#include <type_traits>
#include <weft/Parallel/Reduce/ReductionIdentity.hpp>
#include <weft/View/View.hpp>

namespace weft {
namespace impl {

// Remembers where the result goes.
template <class Derived, class Value, class Space>
class Reducer {
 public:
  using reducer = Derived;
  using value_type = std::remove_cv_t<Value>;
  using result_view_type = View<value_type, Space>;

  WEFT_FUNCTION Reducer(value_type& result) : result_(&result), references_scalar_(true) {}
  WEFT_FUNCTION Reducer(const result_view_type& result) : result_(result), references_scalar_(false) {}

  WEFT_FUNCTION value_type& reference() const { return *result_.data(); }
  WEFT_FUNCTION result_view_type view() const { return result_; }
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
    using value_type = std::remove_cv_t<T>;                                                                  \
    WEFT_FUNCTION void init(value_type& value) const { value = reduction_identity<value_type>::identity(); } \
    WEFT_FUNCTION void join(value_type& into, const value_type& from) const { statement; }                   \
  };                                                                                                         \
  template <class T>                                                                                         \
    requires(!is_view_v<T>)                                                                                  \
  WEFT_IMPL_DEDUCTION_GUIDE Name(T&) -> Name<T>;                                                             \
  template <class T, class... Properties>                                                                    \
  WEFT_IMPL_DEDUCTION_GUIDE Name(const View<T, Properties...>&)                                              \
      -> Name<T, typename View<T, Properties...>::memory_space>;

WEFT_IMPL_REDUCER(Sum, sum, into += from)
WEFT_IMPL_REDUCER(Prod, prod, into *= from)
WEFT_IMPL_REDUCER(Min, min, if (from < into) into = from)
WEFT_IMPL_REDUCER(Max, max, if (from > into) into = from)
WEFT_IMPL_REDUCER(LAnd, land, into = into && from)
WEFT_IMPL_REDUCER(LOr, lor, into = into || from)
WEFT_IMPL_REDUCER(BAnd, band, into = into & from)
WEFT_IMPL_REDUCER(BOr, bor, into = into | from)

#undef WEFT_IMPL_REDUCER

template <class T>
struct MinMaxScalar {
  T min_val, max_val;
};

template <class T, class Space = HostSpace>
struct MinMax : impl::Reducer<MinMax<T, Space>, MinMaxScalar<std::remove_cv_t<T>>, Space> {
  using value_type = MinMaxScalar<std::remove_cv_t<T>>;
  using impl::Reducer<MinMax, value_type, Space>::Reducer;

  WEFT_FUNCTION void init(value_type& value) const {
    value.min_val = reduction_identity<std::remove_cv_t<T>>::min();
    value.max_val = reduction_identity<std::remove_cv_t<T>>::max();
  }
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

WEFT_IMPL_SCALAR_GUIDES(MinMax, MinMaxScalar)

}  // namespace weft
