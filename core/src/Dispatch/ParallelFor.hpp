// The parallel loop.
#pragma once

#include <string_view>
#include <weft/Dispatch/Dispatch.hpp>

namespace weft {

// Calls `functor([tag,] i...)` once for each point of the policy, in no set order; under a `TeamPolicy`, calls
// `functor([tag,] team)` on every thread. Errors and tools show the label. On the host it is complete on return, and
// rethrows an exception of the body's. On a GPU it is ordered on the policy's instance, and may return first.
template <impl::ExecutionPolicy Policy, class Functor>
void parallel_for(std::string_view label, const Policy& policy, const Functor& functor) {
  if constexpr (impl::check_for_body<impl::BodyOf<Functor, Policy>>()) {
    auto& internal = impl::running_internal(policy.space(), label);
    impl::dispatch_kernel<Activity::parallel_for, typename Policy::execution_space>(
        internal, label, impl::lower(label, policy, functor), functor);
  }
}

// The same, with no label: the profiler and Sim show the function, file and line of the call. Leave `site` out.
template <impl::ExecutionPolicy Policy, class Functor>
void parallel_for(const Policy& policy, const Functor& functor, impl::CallSite site = impl::CallSite::here()) {
  impl::note_call_site<Functor>(site);
  weft::parallel_for(std::string_view(), policy, functor);
}

// The loop over the indices from 0 to `count - 1`. It runs on the functor's `execution_space` if it names one, and
// otherwise on the default.
template <class Functor>
void parallel_for(std::string_view label, impl::PlainCount count, const Functor& functor) {
  weft::parallel_for(label, impl::policy_for<Functor>(label, count), functor);
}

// The same, with no label.
template <class Functor>
void parallel_for(impl::CountAtSite count, const Functor& functor) {
  impl::note_call_site<Functor>(count.site);
  weft::parallel_for(std::string_view(), impl::policy_for<Functor>({}, count), functor);
}

}  // namespace weft
