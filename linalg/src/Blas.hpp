// axpby, dot, nrm2, gemv and gemm. Given an instance, a call is ordered on it; without one, it waits for all earlier
// work and is complete on return. A factor of 0 means that its operand is not read.
#pragma once

#include <weft/Linalg/Calls/ViewChecks.hpp>

namespace weft::impl::linalg {

inline constexpr const char* axpby_label = "weft::linalg::axpby";
inline constexpr const char* dot_label = "weft::linalg::dot";
inline constexpr const char* dotu_label = "weft::linalg::dotu";
inline constexpr const char* nrm2_label = "weft::linalg::nrm2";
inline constexpr const char* gemv_label = "weft::linalg::gemv";
inline constexpr const char* gemm_label = "weft::linalg::gemm";

template <class Space, class T, class Result, class X, class... Others>
constexpr bool check_reduction() {
  constexpr bool are_vectors = X::rank == 1 && ((Others::rank == 1) && ...);
  constexpr bool holds_value = Result::rank == 0 && std::is_same_v<typename Result::value_type, T>;
  constexpr bool is_placed = Space::impl_is_gpu || reaches<Space, Result>;
  static_assert(are_vectors, "weft::linalg: dot and nrm2 take Views of rank 1");
  static_assert(!are_vectors || (holds_value && is_placed),
                "weft::linalg: the result must be a rank-0 View of the value's type, and not in device memory if the "
                "call runs on the host");
  if constexpr (are_vectors && holds_value && is_placed)
    return check_views<same_elements<X, Others...>, true, Space, X, Others...>();
  else return false;
}

template <class Space, class X, class Y, class Result>
void submit_dot(const Space& space, bool conjugates, const X& x, const Y& y, const Result& result) {
  if constexpr (check_reduction<Space, value_t<X>, Result, X, Y>()) {
    const Call call{conjugates ? dot_label : dotu_label, element_of<value_t<X>>};
    submit_on(space, DotCall{call, conjugates, array_of(x), array_of(y), array_of(result)});
  }
}

// Has `work` fill a View of a variable, and returns that.
template <class T, class Space, class Work>
T result_of(const Space& space, const char* label, const Work& work) {
  refuse_if_recording(running_instance(space, label),
                      "a dot product or norm that returns its value, unlike one into a View,");
  T value{};
  work(View<T, HostSpace>(&value));
  return value;
}

}  // namespace weft::impl::linalg

namespace weft::linalg {

// Sets y = alpha x + beta y, in order on `space`. The two may be the same View. A factor of 0 leaves its operand
// unread.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X, impl::linalg::AnyView Y>
void axpby(const Space& space, impl::linalg::value_t<Y> alpha, const X& x, impl::linalg::value_t<Y> beta, const Y& y) {
  using namespace impl::linalg;
  static_assert(X::rank == 1 && Y::rank == 1, "weft::linalg::axpby: x and y must have rank 1");
  if constexpr (X::rank == 1 && Y::rank == 1)
    if constexpr (check_operands<Space, Y, X>())
      submit_on(space,
                AxpbyCall{{axpby_label, element_of<value_t<Y>>}, alpha, beta, impl::array_of(x), impl::array_of(y)});
}

// Writes the sum of conj(x(i)) y(i) to a View of rank 0: on return if that is in `HostSpace`, else in order on `space`.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X, impl::linalg::AnyView Y, impl::linalg::AnyView Result>
void dot(const Space& space, const X& x, const Y& y, const Result& result) {
  impl::linalg::submit_dot(space, true, x, y, result);
}

// Writes the sum of x(i) y(i) to a View of rank 0: on return if that is in `HostSpace`, else in order on `space`.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X, impl::linalg::AnyView Y, impl::linalg::AnyView Result>
void dotu(const Space& space, const X& x, const Y& y, const Result& result) {
  impl::linalg::submit_dot(space, false, x, y, result);
}

// Writes the Euclidean norm, with no overflow or underflow on the way, to a real View of rank 0: on return if that is
// in `HostSpace`, else in order on `space`.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X, impl::linalg::AnyView Result>
void nrm2(const Space& space, const X& x, const Result& result) {
  using namespace impl::linalg;
  if constexpr (check_reduction<Space, impl::part_t<value_t<X>>, Result, X>())
    submit_on(space, NormCall{{nrm2_label, element_of<value_t<X>>}, impl::array_of(x), impl::array_of(result)});
}

// Sets y = alpha op(A) x + beta y, in order on `space`. A factor of 0 leaves its operands unread.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView A, impl::linalg::AnyView X, impl::linalg::AnyView Y>
void gemv(const Space& space, Op op, impl::linalg::value_t<Y> alpha, const A& a, const X& x,
          impl::linalg::value_t<Y> beta, const Y& y) {
  using namespace impl::linalg;
  constexpr bool ranks_fit = A::rank == 2 && X::rank == 1 && Y::rank == 1;
  static_assert(ranks_fit, "weft::linalg::gemv: A must have rank 2, and x and y rank 1");
  if constexpr (ranks_fit)
    if constexpr (check_operands<Space, Y, A, X>()) {
      const Call call{gemv_label, element_of<value_t<Y>>};
      submit_on(space, GemvCall{call, op, alpha, beta, impl::array_of(a), impl::array_of(x), impl::array_of(y)});
    }
}

// Sets C = alpha op_a(A) op_b(B) + beta C, in order on `space`. A factor of 0 leaves its operands unread.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView A, impl::linalg::AnyView B, impl::linalg::AnyView C>
void gemm(const Space& space, Op op_a, Op op_b, impl::linalg::value_t<C> alpha, const A& a, const B& b,
          impl::linalg::value_t<C> beta, const C& c) {
  using namespace impl::linalg;
  constexpr bool ranks_fit = A::rank == 2 && B::rank == 2 && C::rank == 2;
  static_assert(ranks_fit, "weft::linalg::gemm: A, B and C must have rank 2");
  if constexpr (ranks_fit)
    if constexpr (check_operands<Space, C, A, B>()) {
      const Call call{gemm_label, element_of<value_t<C>>};
      submit_on(space,
                GemmCall{call, op_a, op_b, alpha, beta, impl::array_of(a), impl::array_of(b), impl::array_of(c)});
    }
}

// Returns the sum of conj(x(i)) y(i). It waits for `space`, so a graph cannot record it.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X, impl::linalg::AnyView Y>
[[nodiscard]] impl::linalg::value_t<X> dot(const Space& space, const X& x, const Y& y) {
  return impl::linalg::result_of<impl::linalg::value_t<X>>(
      space, impl::linalg::dot_label, [&](const auto& result) { linalg::dot(space, x, y, result); });
}

// Returns the sum of x(i) y(i). It waits for `space`, so a graph cannot record it.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X, impl::linalg::AnyView Y>
[[nodiscard]] impl::linalg::value_t<X> dotu(const Space& space, const X& x, const Y& y) {
  return impl::linalg::result_of<impl::linalg::value_t<X>>(
      space, impl::linalg::dotu_label, [&](const auto& result) { linalg::dotu(space, x, y, result); });
}

// Returns the Euclidean norm. It waits for `space`, so a graph cannot record it.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView X>
[[nodiscard]] impl::part_t<impl::linalg::value_t<X>> nrm2(const Space& space, const X& x) {
  return impl::linalg::result_of<impl::part_t<impl::linalg::value_t<X>>>(
      space, impl::linalg::nrm2_label, [&](const auto& result) { linalg::nrm2(space, x, result); });
}

// Sets y = alpha x + beta y, after all earlier work, and is complete on return.
template <impl::linalg::AnyView X, impl::linalg::AnyView Y>
void axpby(impl::linalg::value_t<Y> alpha, const X& x, impl::linalg::value_t<Y> beta, const Y& y) {
  impl::linalg::on_default_space<Y, X>(impl::linalg::axpby_label,
                                       [&](const auto& space) { linalg::axpby(space, alpha, x, beta, y); });
}

// Writes the sum of conj(x(i)) y(i) to a View of rank 0, after all earlier work, and is complete on return.
template <impl::linalg::AnyView X, impl::linalg::AnyView Y, impl::linalg::AnyView Result>
void dot(const X& x, const Y& y, const Result& result) {
  impl::linalg::on_default_space<X, Y>(impl::linalg::dot_label,
                                       [&](const auto& space) { linalg::dot(space, x, y, result); });
}

// Writes the sum of x(i) y(i) to a View of rank 0, after all earlier work, and is complete on return.
template <impl::linalg::AnyView X, impl::linalg::AnyView Y, impl::linalg::AnyView Result>
void dotu(const X& x, const Y& y, const Result& result) {
  impl::linalg::on_default_space<X, Y>(impl::linalg::dotu_label,
                                       [&](const auto& space) { linalg::dotu(space, x, y, result); });
}

// Writes the Euclidean norm to a real View of rank 0, after all earlier work, and is complete on return.
template <impl::linalg::AnyView X, impl::linalg::AnyView Result>
void nrm2(const X& x, const Result& result) {
  impl::linalg::on_default_space<X>(impl::linalg::nrm2_label,
                                    [&](const auto& space) { linalg::nrm2(space, x, result); });
}

// Returns the sum of conj(x(i)) y(i), after all earlier work.
template <impl::linalg::AnyView X, impl::linalg::AnyView Y>
[[nodiscard]] impl::linalg::value_t<X> dot(const X& x, const Y& y) {
  impl::linalg::value_t<X> value{};
  linalg::dot(x, y, View<decltype(value), HostSpace>(&value));
  return value;
}

// Returns the sum of x(i) y(i), after all earlier work.
template <impl::linalg::AnyView X, impl::linalg::AnyView Y>
[[nodiscard]] impl::linalg::value_t<X> dotu(const X& x, const Y& y) {
  impl::linalg::value_t<X> value{};
  linalg::dotu(x, y, View<decltype(value), HostSpace>(&value));
  return value;
}

// Returns the Euclidean norm, after all earlier work.
template <impl::linalg::AnyView X>
[[nodiscard]] impl::part_t<impl::linalg::value_t<X>> nrm2(const X& x) {
  impl::part_t<impl::linalg::value_t<X>> value{};
  linalg::nrm2(x, View<decltype(value), HostSpace>(&value));
  return value;
}

// Sets y = alpha op(A) x + beta y, after all earlier work, and is complete on return.
template <impl::linalg::AnyView A, impl::linalg::AnyView X, impl::linalg::AnyView Y>
void gemv(Op op, impl::linalg::value_t<Y> alpha, const A& a, const X& x, impl::linalg::value_t<Y> beta, const Y& y) {
  impl::linalg::on_default_space<Y, A, X>(impl::linalg::gemv_label,
                                          [&](const auto& space) { linalg::gemv(space, op, alpha, a, x, beta, y); });
}

// Sets C = alpha op_a(A) op_b(B) + beta C, after all earlier work, and is complete on return.
template <impl::linalg::AnyView A, impl::linalg::AnyView B, impl::linalg::AnyView C>
void gemm(Op op_a, Op op_b, impl::linalg::value_t<C> alpha, const A& a, const B& b, impl::linalg::value_t<C> beta,
          const C& c) {
  impl::linalg::on_default_space<C, A, B>(
      impl::linalg::gemm_label, [&](const auto& space) { linalg::gemm(space, op_a, op_b, alpha, a, b, beta, c); });
}

}  // namespace weft::linalg
