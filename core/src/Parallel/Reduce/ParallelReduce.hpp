// `parallel_reduce` over a policy or a count.
#pragma once

#include <string_view>
#include <type_traits>
#include <utility>
#include <weft/Dispatch/Dispatch.hpp>
#include <weft/Parallel/Reduce/Results.hpp>

namespace weft {
namespace impl {

// `Accumulators` are the types of the body's arguments after the index.
template <class... Accumulators, class Policy, class Functor, class Reduction>
void run_reduce(std::string_view label, const Policy& policy, const Functor& functor, const Reduction& reduction) {
  if constexpr (check_reduce_body<BodyOf<Functor, Policy>, Reduction::is_array, Accumulators...>()) {
    auto& internal = running_internal(policy.space(), label);
    dispatch_kernel<Activity::parallel_reduce, typename Policy::execution_space>(
        internal, label, lower<Accumulators...>(label, policy, functor), functor, &reduction);
  }
}

// `Otherwise` supplies the hooks if `result` is not a reducer.
template <class Policy, class Otherwise, class Result>
auto value_reduction(std::string_view label, Result& result) {
  using T = result_value_t<Result&>;
  const ResultSlot<T> slot = slot_of<typename Policy::execution_space>(label, result);
  if constexpr (is_reducer_v<Result>) return ValueReduction<T, void, std::remove_const_t<Result>>{result, slot};
  else return ValueReduction<T, typename Policy::work_tag, Otherwise>{{}, slot};
}

template <class Policy, class Functor, class Reduction>
void reduce_one(std::string_view label, const Policy& policy, const Functor& functor, const Reduction& reduction) {
  if constexpr (check_hooks<Reduction, Functor>())
    run_reduce<typename Reduction::argument_type>(label, policy, functor, reduction);
}

template <class Policy, class Functor, class... Parts>
void reduce_several(std::string_view label, const Policy& policy, const Functor& functor, const Parts&... parts) {
  if constexpr ((check_hooks<Parts, Functor>() && ...))
    run_reduce<typename Parts::argument_type...>(
        label, policy, functor, CombinedReduction<std::index_sequence_for<Parts...>, Parts...>{{{parts}...}});
}

template <class Functor>
concept ReducesArrays = requires(const Functor& functor) {
  requires std::is_unbounded_array_v<typename Functor::value_type>;
  functor.value_count;
};

// `room` is how many values the slot can take.
template <class Policy, class Functor, class T>
void reduce_array(std::string_view label, const Policy& policy, const Functor& functor, ResultSlot<T> slot,
                  std::size_t room = unspecified) {
  using Tag = typename Policy::work_tag;
  static_assert(has_join<const Functor, Tag, T*&, T*&> || !has_some_join<Functor, Tag>,
                "weft: an array join must be declared as void join(value_type into, const value_type from) const");
  static_assert(has_init<const Functor, Tag, T*&> == has_init<Functor, Tag, T*&> &&
                    has_final<const Functor, Tag, T*&> == has_final<Functor, Tag, T*&>,
                "weft: init and final must be const member functions");
  const auto count = static_cast<long long>(functor.value_count);
  if (count < 0 || static_cast<std::size_t>(count) > room) throw_bad_value_count(label, count, room);
  if (count > 0 && slot.written_by != Side::none && slot.data == nullptr) throw_unallocated_result(label);
  run_reduce<T* const>(label, policy, functor, ArrayReduction<T, Tag>{static_cast<std::size_t>(count), slot});
}

template <class Policy, class Functor, class Result>
void reduce_into_array(std::string_view label, const Policy& policy, const Functor& functor, Result& result) {
  static_assert(
      ReducesArrays<Functor>,
      "weft::parallel_reduce: an array result needs a functor with `using value_type = T[]` and a value_count");
  if constexpr (ReducesArrays<Functor>) {
    using T = std::remove_extent_t<typename Functor::value_type>;
    constexpr bool fits = holds_array_of<T, Result>();
    static_assert(
        fits,
        "weft::parallel_reduce: the result must be an array, a pointer or a rank-1 View of the functor's element type");
    if constexpr (!fits) {
      return;
    } else if constexpr (is_view_v<Result>) {
      reduce_array(label, policy, functor, slot_of<typename Policy::execution_space>(label, result), result.size());
    } else {
      reduce_array(label, policy, functor, ResultSlot<T>{result, Side::host, true},
                   std::is_bounded_array_v<Result> ? std::extent_v<Result> : unspecified);
    }
  }
}

template <class Policy, class Functor>
void reduce_into_final(std::string_view label, const Policy& policy, const Functor& functor) {
  using Tag = typename Policy::work_tag;
  using T = reduce_accumulator_t<Functor, Tag>;
  using Element = std::remove_extent_t<T>;
  constexpr bool finishes =
      has_final<const Functor, Tag,
                std::add_lvalue_reference_t<std::conditional_t<std::is_void_v<T>, int, std::decay_t<T>>>>;
  static_assert(finishes, "weft::parallel_reduce: give it a result, or give the functor a final member");
  if constexpr (finishes && ReducesArrays<Functor>) reduce_array(label, policy, functor, ResultSlot<Element>());
  else if constexpr (finishes) reduce_one(label, policy, functor, ValueReduction<T, Tag, UseFunctor>());
}

}  // namespace impl

// Calls `functor([tag,] i, partial...)` for each index, and joins the partial results in an order that depends only on
// the inputs and the settings.
//
// Each result is a variable, a View or a reducer, and is overwritten, with the identity if there is no index. An array
// result must be the only one; with no result, the functor's `final` sees the total. Results in variables or in
// `HostSpace` are written on return; others in order on the policy's instance. Throws if a result is a View that was
// never allocated.
template <impl::ExecutionPolicy Policy, class Functor, class... Results>
void parallel_reduce(std::string_view label, const Policy& policy, const Functor& functor, Results&&... results) {
  constexpr bool writable =
      ((std::is_pointer_v<std::remove_cvref_t<Results>> || !std::is_const_v<impl::result_value_t<Results>>) && ...);
  constexpr bool are_values = (impl::is_single_value<Results>() && ...);
  static_assert(writable, "weft::parallel_reduce: each result must be a non-const variable, a View or a reducer");
  static_assert(are_values || sizeof...(Results) == 1,
                "weft::parallel_reduce: an array result must be the only result");

  if constexpr (!writable) return;
  else if constexpr (sizeof...(Results) == 0) impl::reduce_into_final(label, policy, functor);
  else if constexpr (sizeof...(Results) == 1 && !are_values)
    impl::reduce_into_array(label, policy, functor, results...);
  else if constexpr (sizeof...(Results) == 1)
    impl::reduce_one(label, policy, functor, impl::value_reduction<Policy, impl::UseFunctor>(label, results)...);
  else if constexpr (are_values)
    impl::reduce_several(label, policy, functor, impl::value_reduction<Policy, impl::PlainSum>(label, results)...);
}

// A reduction over a policy, with no label. With up to three results, the profiler and Sim show the function, file and
// line of the call; with more, the functor's type. Leave `site` out.
template <impl::ExecutionPolicy Policy, class Functor, class First = impl::NoResult, class Second = impl::NoResult,
          class Third = impl::NoResult>
void parallel_reduce(const Policy& policy, const Functor& functor, First&& first = {}, Second&& second = {},
                     Third&& third = {}, impl::CallSite site = impl::CallSite::here()) {
  impl::note_call_site<Functor>(site);
  constexpr std::string_view none;
  if constexpr (std::is_same_v<First, impl::NoResult>) weft::parallel_reduce(none, policy, functor);
  else if constexpr (std::is_same_v<Second, impl::NoResult>)
    weft::parallel_reduce(none, policy, functor, std::forward<First>(first));
  else if constexpr (std::is_same_v<Third, impl::NoResult>)
    weft::parallel_reduce(none, policy, functor, std::forward<First>(first), std::forward<Second>(second));
  else
    weft::parallel_reduce(none, policy, functor, std::forward<First>(first), std::forward<Second>(second),
                          std::forward<Third>(third));
}
template <impl::ExecutionPolicy Policy, class Functor, class... Results>
  requires(sizeof...(Results) > 3)
void parallel_reduce(const Policy& policy, const Functor& functor, Results&&... results) {
  weft::parallel_reduce(std::string_view(), policy, functor, std::forward<Results>(results)...);
}

// A reduction over the indices from 0 to below `count`, on the functor's `execution_space` if it names one, and else on
// the default.
template <class Functor, class... Results>
void parallel_reduce(std::string_view label, impl::PlainCount count, const Functor& functor, Results&&... results) {
  weft::parallel_reduce(label, impl::policy_for<Functor>(label, count), functor, std::forward<Results>(results)...);
}
template <class Functor, class... Results>
void parallel_reduce(impl::CountAtSite count, const Functor& functor, Results&&... results) {
  impl::note_call_site<Functor>(count.site);
  weft::parallel_reduce(std::string_view(), impl::policy_for<Functor>({}, count), functor,
                        std::forward<Results>(results)...);
}

}  // namespace weft
