// `parallel_scan` over a range or a count.
#pragma once

#include <string_view>
#include <type_traits>
#include <utility>
#include <weft/Dispatch/Dispatch.hpp>
#include <weft/Parallel/Reduce/Results.hpp>

namespace weft {
namespace impl {

template <class Policy, class Functor, class T>
void run_scan(std::string_view label, const Policy& policy, const Functor& functor, ResultSlot<T> total) {
  using Tag = typename Policy::work_tag;
  using Reduction = ValueReduction<T, Tag, UseFunctor>;
  constexpr bool is_flat = requires { policy.begin(); };
  static_assert(is_flat, "weft::parallel_scan: the policy must be a count or a RangePolicy");
  if constexpr (!is_flat) {
    return;
  } else if constexpr (check_scan_body<BodyOf<Functor, Policy>, T>() && check_hooks<Reduction, Functor>()) {
    auto& internal = running_internal(policy.space(), label);
    const Reduction reduction{{}, total};
    dispatch_kernel<Activity::parallel_scan, typename Policy::execution_space>(
        internal, label, lower<T, const bool>(label, policy, functor), functor, &reduction);
  }
}

}  // namespace impl

// Calls `functor([tag,] i, partial, true)` once for each index of a `RangePolicy`, with `partial` holding the join of
// what the earlier indices contribute. It may first be called with `false`, to learn the contributions. The join is the
// functor's `join`, or else `+=`, and need not commute. On a GPU the call may return first.
template <impl::ExecutionPolicy Policy, class Functor>
void parallel_scan(std::string_view label, const Policy& policy, const Functor& functor) {
  using T = impl::scan_accumulator_t<Functor, typename Policy::work_tag>;
  if constexpr (impl::check_scan_accumulator<T>()) impl::run_scan(label, policy, functor, impl::ResultSlot<T>());
}

// A scan whose `total`, a variable or a rank-0 View, gets the join of all contributions. A variable, or a View in
// `HostSpace`, is written on return; any other in order on the policy's instance.
template <impl::ExecutionPolicy Policy, class Functor, class Total>
void parallel_scan(std::string_view label, const Policy& policy, const Functor& functor, Total&& total) {
  using Space = typename Policy::execution_space;
  constexpr bool valid = !std::is_const_v<impl::result_value_t<Total>> && impl::is_single_value<Total>() &&
                         !is_reducer_v<std::remove_cvref_t<Total>>;
  static_assert(valid, "weft::parallel_scan: the total must be a non-const variable or a rank-0 View");
  if constexpr (valid) impl::run_scan(label, policy, functor, impl::slot_of<Space>(label, total));
}

// A scan over a policy, with or without a total, and with no label: the profiler and Sim show the function, file and
// line of the call. Leave `site` out.
template <impl::ExecutionPolicy Policy, class Functor, class Total = impl::NoResult>
void parallel_scan(const Policy& policy, const Functor& functor, Total&& total = {},
                   impl::CallSite site = impl::CallSite::here()) {
  impl::note_call_site<Functor>(site);
  if constexpr (std::is_same_v<Total, impl::NoResult>) weft::parallel_scan(std::string_view(), policy, functor);
  else weft::parallel_scan(std::string_view(), policy, functor, std::forward<Total>(total));
}

// A scan, with or without a total, over the indices from 0 to below `count`. It runs on the functor's `execution_space`
// if it names one, and else on the default.
template <class Functor, class... Total>
void parallel_scan(std::string_view label, impl::PlainCount count, const Functor& functor, Total&&... total) {
  weft::parallel_scan(label, impl::policy_for<Functor>(label, count), functor, std::forward<Total>(total)...);
}
template <class Functor, class... Total>
void parallel_scan(impl::CountAtSite count, const Functor& functor, Total&&... total) {
  impl::note_call_site<Functor>(count.site);
  weft::parallel_scan(std::string_view(), impl::policy_for<Functor>({}, count), functor, std::forward<Total>(total)...);
}

}  // namespace weft
