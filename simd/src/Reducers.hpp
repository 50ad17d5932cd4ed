// A simd as the value of a `parallel_reduce`: each lane is reduced by itself.
#pragma once

#include <weft/Parallel/Reduce/Reducers.hpp>
#include <weft/Simd/Math.hpp>

namespace weft {

// The identities of simds.
template <class T, class Abi>
struct impl::BuiltInIdentity<basic_simd<T, Abi>> {
#define WEFT_IMPL_IN_EVERY_LANE(name) \
  WEFT_FUNCTION static basic_simd<T, Abi>(name)() { return (BuiltInIdentity<T>::name)(); }
  // That identity of `T`, in every lane.
  WEFT_IMPL_IN_EVERY_LANE(sum)
  WEFT_IMPL_IN_EVERY_LANE(prod)
  WEFT_IMPL_IN_EVERY_LANE(min)
  WEFT_IMPL_IN_EVERY_LANE(max)
  WEFT_IMPL_IN_EVERY_LANE(band)
  WEFT_IMPL_IN_EVERY_LANE(bor)
#undef WEFT_IMPL_IN_EVERY_LANE
};

// The general ones branch on a comparison, which here is a mask.
#define WEFT_IMPL_LANE_REDUCER(Name, name)                                                                             \
  template <class T, class Abi, class Space>                                                                           \
  struct Name<basic_simd<T, Abi>, Space> : impl::Reducer<Name<basic_simd<T, Abi>, Space>, basic_simd<T, Abi>, Space> { \
    /* What the body updates, and the result. */                                                                       \
    using value_type = basic_simd<T, Abi>;                                                                             \
    using impl::Reducer<Name, value_type, Space>::Reducer;                                                             \
    /* Sets every lane to the identity, which `reduction_identity` gives. */                                           \
    WEFT_FUNCTION void init(value_type& value) const { value = (reduction_identity<value_type>::name)(); }             \
    /* Combines `from` into `into`, lane by lane. */                                                                   \
    WEFT_FUNCTION void join(value_type& into, const value_type& from) const { into = (weft::name)(into, from); }       \
  };
// Reduces simds to the least value in each lane.
WEFT_IMPL_LANE_REDUCER(Min, min)
// Reduces simds to the greatest value in each lane.
WEFT_IMPL_LANE_REDUCER(Max, max)
#undef WEFT_IMPL_LANE_REDUCER

}  // namespace weft
