// The reducers that Kokkos has for its standard algorithms.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_ReductionIdentity.hpp>
#include <type_traits>
#include <weft/Parallel/Reduce/LocationReducers.hpp>

namespace Kokkos {
namespace Impl {

template <class Derived, class Value, class Less, class Space>
class ComparingReducer : public weft::impl::Reducer<Derived, Value, Space> {
  using Base = weft::impl::Reducer<Derived, Value, Space>;

 public:
  KOKKOS_FUNCTION ComparingReducer(Value& result, Less less) : Base(result), less_(less) {}
  KOKKOS_FUNCTION ComparingReducer(const typename Base::result_view_type& result, Less less)
      : Base(result), less_(less) {}

 protected:
  // No value is the identity of every order, so a location that is as `init` leaves it stands for none.
  template <bool Least, bool First, class T, class Index>
  KOKKOS_FUNCTION void keep(T& value, Index& index, const T& other, const Index& other_index) const {
    const Index none = First ? weft::reduction_identity<Index>::min() : weft::reduction_identity<Index>::max();
    const auto beats = [&](const T& a, const T& b) { return Least ? less_(a, b) : less_(b, a); };
    if (other_index == none) return;
    if (index != none && !beats(other, value) && (beats(value, other) || (index < other_index) == First)) return;
    value = other;
    index = other_index;
  }

 private:
  Less less_;
};

}  // namespace Impl

#define WEFT_IMPL_COMPARING_REDUCER(Name, Scalar, start, combine)                                                 \
  template <class T, class Index, class Less, class Space = weft::HostSpace>                                      \
  struct Name : Impl::ComparingReducer<Name<T, Index, Less, Space>,                                               \
                                       weft::Scalar<std::remove_cv_t<T>, std::remove_cv_t<Index>>, Less, Space> { \
    using value_type = weft::Scalar<std::remove_cv_t<T>, std::remove_cv_t<Index>>;                                \
    using Impl::ComparingReducer<Name, value_type, Less, Space>::ComparingReducer;                                \
    KOKKOS_FUNCTION void init(value_type& into) const { start; }                                                  \
    KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { combine; }                        \
  };                                                                                                              \
  template <class T, class Index, class Less>                                                                     \
  KOKKOS_DEDUCTION_GUIDE Name(weft::Scalar<T, Index>&, Less) -> Name<T, Index, Less>;                             \
  template <class T, class Index, class Less, class... Properties>                                                \
  KOKKOS_DEDUCTION_GUIDE Name(const weft::View<weft::Scalar<T, Index>, Properties...>&, Less)                     \
      -> Name<T, Index, Less, typename weft::View<weft::Scalar<T, Index>, Properties...>::memory_space>;
#define WEFT_IMPL_START(least, first, val, loc) weft::impl::Extreme<least, first>::init(into.val, into.loc)
#define WEFT_IMPL_KEEP(least, first, val, loc) this->template keep<least, first>(into.val, into.loc, from.val, from.loc)

// clang-format off
WEFT_IMPL_COMPARING_REDUCER(MinFirstLocCustomComparator, ValLocScalar,
                            WEFT_IMPL_START(true, true, val, loc), WEFT_IMPL_KEEP(true, true, val, loc))
WEFT_IMPL_COMPARING_REDUCER(MaxFirstLocCustomComparator, ValLocScalar,
                            WEFT_IMPL_START(false, true, val, loc), WEFT_IMPL_KEEP(false, true, val, loc))
WEFT_IMPL_COMPARING_REDUCER(MinMaxFirstLastLocCustomComparator, MinMaxLocScalar,
    WEFT_IMPL_START(true, true, min_val, min_loc); WEFT_IMPL_START(false, false, max_val, max_loc),
    WEFT_IMPL_KEEP(true, true, min_val, min_loc); WEFT_IMPL_KEEP(false, false, max_val, max_loc))
// clang-format on

#undef WEFT_IMPL_COMPARING_REDUCER
#undef WEFT_IMPL_START
#undef WEFT_IMPL_KEEP

template <class Index>
struct StdIsPartScalar {
  Index max_loc_true, min_loc_false;
};

template <class Index>
struct StdPartPointScalar {
  Index min_loc_false;
};

template <class Index, class Space = weft::HostSpace>
struct StdIsPartitioned
    : weft::impl::Reducer<StdIsPartitioned<Index, Space>, StdIsPartScalar<std::remove_cv_t<Index>>, Space> {
  using value_type = StdIsPartScalar<std::remove_cv_t<Index>>;
  using weft::impl::Reducer<StdIsPartitioned, value_type, Space>::Reducer;

  KOKKOS_FUNCTION void init(value_type& value) const {
    using Identity = weft::reduction_identity<std::remove_cv_t<Index>>;
    value = {Identity::max(), Identity::min()};
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (into.max_loc_true < from.max_loc_true) into.max_loc_true = from.max_loc_true;
    if (from.min_loc_false < into.min_loc_false) into.min_loc_false = from.min_loc_false;
  }
};

template <class Index, class Space = weft::HostSpace>
struct StdPartitionPoint
    : weft::impl::Reducer<StdPartitionPoint<Index, Space>, StdPartPointScalar<std::remove_cv_t<Index>>, Space> {
  using value_type = StdPartPointScalar<std::remove_cv_t<Index>>;
  using weft::impl::Reducer<StdPartitionPoint, value_type, Space>::Reducer;

  KOKKOS_FUNCTION void init(value_type& value) const {
    value.min_loc_false = weft::reduction_identity<std::remove_cv_t<Index>>::min();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.min_loc_false < into.min_loc_false) into = from;
  }
};

WEFT_IMPL_SCALAR_GUIDES(StdIsPartitioned, StdIsPartScalar)
WEFT_IMPL_SCALAR_GUIDES(StdPartitionPoint, StdPartPointScalar)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
