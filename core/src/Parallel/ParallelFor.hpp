#pragma once

#include <string_view>
#include <weft/Parallel/Dispatch.hpp>

namespace weft {

// Calls `functor([tag,] i...)` once for each point of a policy or a count, in no set order. On a GPU it may return
// first.
template <impl::PolicyOrCount Work, class Functor>
void parallel_for(std::string_view label, const Work& work, const Functor& functor) {
  const auto& policy = impl::as_policy<Functor>(label, work);
  using Policy = std::remove_cvref_t<decltype(policy)>;
  if constexpr (impl::check_for_body<impl::BodyOf<Functor, Policy>>()) {
    auto& internal = impl::running_internal(policy.space(), label);
    impl::dispatch_kernel<Activity::parallel_for, typename Policy::execution_space>(
        internal, label, impl::lower(label, policy, functor), functor);
  }
}

template <impl::PolicyOrCount Work, class Functor>
void parallel_for(const Work& work, const Functor& functor) {
  weft::parallel_for(std::string_view(), work, functor);
}

}  // namespace weft
