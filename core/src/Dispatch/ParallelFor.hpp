#pragma once

#include <string_view>
#include <weft/Dispatch/Dispatch.hpp>

namespace weft {

// Calls `functor([tag,] i...)` once for each point of a policy or a count, in no set order. On a GPU it may return
// first.
template <impl::ExecutionPolicy Policy, class Functor>
void parallel_for(std::string_view label, const Policy& policy, const Functor& functor) {
  if constexpr (impl::check_for_body<impl::BodyOf<Functor, Policy>>()) {
    auto& internal = impl::running_internal(policy.space(), label);
    impl::dispatch_kernel<Activity::parallel_for, typename Policy::execution_space>(
        internal, label, impl::lower(label, policy, functor), functor);
  }
}

template <impl::ExecutionPolicy Policy, class Functor>
void parallel_for(const Policy& policy, const Functor& functor) {
  weft::parallel_for(std::string_view(), policy, functor);
}

template <class Functor>
void parallel_for(std::string_view label, impl::PlainCount count, const Functor& functor) {
  weft::parallel_for(label, impl::policy_for<Functor>(label, count), functor);
}

template <class Functor>
void parallel_for(impl::PlainCount count, const Functor& functor) {
  weft::parallel_for(std::string_view(), impl::policy_for<Functor>({}, count), functor);
}

}  // namespace weft
