// A floating-point sum whose bits do not depend on the order of its terms.
#pragma once

#include <type_traits>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Numerics/BinnedSum.hpp>
#include <weft/Parallel/Reduce/Reducers.hpp>

namespace weft {

// Stands where `Sum` would in a `parallel_reduce` of `float` or `double`, and gives the same bits on every back end and
// in every order. Each call of the body starts from zero, and what it leaves is one term of the sum. It needs the
// default rounding mode. The result, a variable or a rank-0 View, lives in `Space`.
template <class T, class Space = HostSpace>
struct ReproducibleSum : impl::Reducer<ReproducibleSum<T, Space>, T, Space> {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "weft::ReproducibleSum: the type must be float or double");
  using impl::Reducer<ReproducibleSum, T, Space>::Reducer;

  // Stops the build if it is used, as `team_reduce` would: joining rounded sums is not reproducible.
  template <class Value>
  WEFT_FUNCTION void join(Value& /*into*/, const Value& /*from*/) const {
    static_assert(!std::is_same_v<Value, Value>, "weft::ReproducibleSum is for parallel_reduce only");
  }
};

// The result gives the type of the sum and, if it is a View, the space.
template <class T>
  requires(!is_view_v<T>)
WEFT_IMPL_DEDUCTION_GUIDE ReproducibleSum(T&) -> ReproducibleSum<T>;
template <class T, class... Properties>
WEFT_IMPL_DEDUCTION_GUIDE ReproducibleSum(const View<T, Properties...>&)
    -> ReproducibleSum<T, typename View<T, Properties...>::memory_space>;

namespace impl {

// The body's argument, which is added to the sum at the end of the statement that calls the body.
template <class T>
class PendingTerm {
 public:
  WEFT_FORCEINLINE_FUNCTION explicit PendingTerm(BinnedSum<T>& sum) : sum_(sum) {}
  PendingTerm(const PendingTerm&) = delete;
  PendingTerm& operator=(const PendingTerm&) = delete;
  WEFT_FORCEINLINE_FUNCTION ~PendingTerm() { sum_.add(term_); }

  WEFT_FORCEINLINE_FUNCTION T& get() { return term_; }

 private:
  BinnedSum<T>& sum_;
  T term_ = 0;
};

template <class T, class Space>
struct ValueReduction<T, void, ReproducibleSum<T, Space>> {
  using value_type = BinnedSum<T>;
  using argument_type = T;
  using hook_tag = void;
  using arguments = std::index_sequence<0>;
  template <class Functor>
  using Owner = PlainSum;
  static constexpr bool is_array = false;

  ResultSlot<T> result;

  WEFT_FUNCTION ValueReduction(const ReproducibleSum<T, Space>& /*reducer*/, ResultSlot<T> slot) : result(slot) {}

  WEFT_FUNCTION static constexpr std::size_t count() { return 1; }

  template <std::size_t>
  WEFT_FORCEINLINE_FUNCTION static PendingTerm<T> argument(value_type* sum) {
    return PendingTerm<T>(*sum);
  }
  // For a loop that collects the terms itself.
  template <std::size_t>
  WEFT_FORCEINLINE_FUNCTION static T& argument(T* term) {
    return *term;
  }

  template <class Functor>
  WEFT_FUNCTION void init(const Functor& /*functor*/, value_type* sum) const {
    *sum = value_type();
  }
  template <class Functor>
  WEFT_FUNCTION void join(const Functor& /*functor*/, value_type* into, const value_type* from) const {
    *into += *from;
  }
  template <class Functor>
  WEFT_FUNCTION void final(const Functor& /*functor*/, value_type* /*sum*/) const {}

  WEFT_FUNCTION bool writes_from(Side side) const { return result.written_by == side; }
  bool writes_variable() const { return result.is_variable; }

  WEFT_FUNCTION void store(Side side, const value_type* total) const {
    if (writes_from(side)) *result.data = total->rounded();
  }
};

}  // namespace impl
}  // namespace weft
