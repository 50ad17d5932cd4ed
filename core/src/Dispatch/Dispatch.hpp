// What parallel_for, parallel_reduce and parallel_scan share on the way to a back end.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <weft/Dispatch/BodyChecks.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Dispatch/TeamMember.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Policy/MDRangePolicy.hpp>
#include <weft/Policy/RangePolicy.hpp>
#include <weft/Process/KernelNames.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {

template <class T>
concept PolicyOrCount = is_execution_policy_v<T> || Number<T>;

// A plain count. Numbers are taken by value, since a `static const` member may have no definition to refer to.
struct PlainCount {
  template <Number T>
    requires std::is_scalar_v<T>
  PlainCount(T count) : value(as_size(count)) {}
  template <Number T>
    requires(!std::is_scalar_v<T>)
  PlainCount(const T& count) : value(as_size(count)) {}

  Bound value;
};

// The count of a kernel that has no label.
struct CountAtSite : PlainCount {
  template <Number T>
    requires std::is_scalar_v<T>
  CountAtSite(T count, CallSite at = CallSite::here()) : PlainCount(count), site(at) {}
  template <Number T>
    requires(!std::is_scalar_v<T>)
  CountAtSite(const T& count, CallSite at = CallSite::here()) : PlainCount(count), site(at) {}

  CallSite site;
};

// Stands for a result that is left out, since no default argument can follow a pack.
struct NoResult {};

template <class T>
concept ExecutionPolicy = is_execution_policy_v<T>;

template <class Functor>
struct SpaceOfFunctor : std::type_identity<DefaultExecutionSpace> {};
template <class Functor>
  requires requires { typename Functor::execution_space; }
struct SpaceOfFunctor<Functor> : std::type_identity<typename Functor::execution_space::execution_space> {};
template <class Functor>
  requires(
      !requires { typename Functor::execution_space; } && requires { typename Functor::device_type::execution_space; })
struct SpaceOfFunctor<Functor> : std::type_identity<typename Functor::device_type::execution_space> {};

// A plain count runs where the functor says, if it names an execution space or a device type.
template <class Functor>
auto policy_for(std::string_view label, PlainCount count) {
  using Space = typename SpaceOfFunctor<Functor>::type;
  return RangePolicy<Space>(label, Space(), 0, count.value);
}

// `Rest` are the body's arguments after the indices.
template <class Functor, class Policy, class... Rest>
using loop_traits_t = LoopTraits<decltype(BodyOf<Functor, Policy>::template loop_index<Rest...>()),
                                 typename Policy::work_tag, typename Policy::launch_bounds, Policy::impl_is_dynamic>;

// This and `lower_box` do not depend on the functor, so kernels share their code.
template <class Traits, class Parameter, class Policy>
[[gnu::noinline]] Range<Traits> lower_range(std::string_view label, const Policy& policy) {
  check_range_fits<typename Policy::index_type, typename Traits::Index, Parameter>(label, policy.begin(), policy.end());
  const auto begin = static_cast<std::uint64_t>(static_cast<Bound>(policy.begin()));
  return {{},
          begin,
          static_cast<std::uint64_t>(static_cast<Bound>(policy.end())) - begin,
          static_cast<std::uint64_t>(policy.impl_chunk_size())};
}

// The policy as a back end takes it.
template <class... Rest, class Functor, class... Arguments>
auto lower(std::string_view label, const RangePolicy<Arguments...>& policy, const Functor& /*functor*/) {
  using Policy = RangePolicy<Arguments...>;
  return lower_range<loop_traits_t<Functor, Policy, Rest...>, index_parameter_t<BodyOf<Functor, Policy>, 0, Rest...>>(
      label, policy);
}

template <class... Rest, class Functor, class... Arguments>
auto lower(std::string_view /*label*/, const TeamPolicy<Arguments...>& policy, const Functor& functor) {
  using Policy = TeamPolicy<Arguments...>;
  using Traits = LoopTraits<int, typename Policy::work_tag, typename Policy::launch_bounds, Policy::impl_is_dynamic>;
  return Teams<typename Policy::execution_space, Traits>{{}, policy.impl_request(functor)};
}

// Programs may change a box's corners, so nothing is known of them.
template <class Traits, class... Parameters, class Policy, std::size_t... D>
[[gnu::noinline]] auto lower_box(std::string_view label, const Policy& policy, std::index_sequence<D...>) {
  (check_range_fits<void, typename Traits::Index, Parameters>(label, policy.m_lower[D], policy.m_upper[D]), ...);
  Box<Traits, Policy::rank, Policy::inner_direction == Iterate::Left,
      Policy::inner_direction != Policy::outer_direction>
      box{};
  for (int k = 0; k < Policy::rank; ++k) {
    const int d = Policy::impl_dimension(k);
    box.begin[k] = static_cast<std::uint64_t>(policy.m_lower[d]);
    box.count[k] = policy.impl_count(d);
    box.tile[k] = static_cast<std::uint64_t>(policy.m_tile[d]);
  }
  return box;
}

template <class Functor, class... Rest, class Policy, std::size_t... D>
auto lower_box_for(std::string_view label, const Policy& policy, std::index_sequence<D...> dimensions) {
  return lower_box<loop_traits_t<Functor, Policy, Rest...>, index_parameter_t<BodyOf<Functor, Policy>, D, Rest...>...>(
      label, policy, dimensions);
}

template <class... Rest, class Functor, class... Arguments>
auto lower(std::string_view label, const MDRangePolicy<Arguments...>& policy, const Functor& /*functor*/) {
  return lower_box_for<Functor, Rest...>(label, policy, std::make_index_sequence<MDRangePolicy<Arguments...>::rank>());
}

template <class Space>
auto& running_internal(const Space& space, std::string_view label) {
  WEFT_IMPL_TELL_CHECKER(host_call(sim::HostCall::launch, label));
  require_running("the kernel", label);
  return space.impl_internal();
}

// A request for scratch refers to the functor, of which a graph has its own copy.
template <class Range, class Functor>
decltype(auto) range_of(const Operands& operands) {
  const Range& range = *static_cast<const Range*>(operands.work);
  if constexpr (AsksForScratch<Functor> && requires { range.request; }) {
    Range own = range;
    own.request.functor = operands.functor;
    return own;
  } else {
    return range;
  }
}

template <Activity Pattern, class Space, class Range, class Functor, class Reduction>
void run_kernel(Internal& instance, std::string_view label, const Operands& operands) {
  const Range& range = range_of<Range, Functor>(operands);
  const Functor& functor = *static_cast<const Functor*>(operands.functor);
  if constexpr (Pattern == Activity::parallel_for) Executor<Space>::run_for(instance, label, range, functor);
  else if constexpr (Pattern == Activity::parallel_reduce)
    Executor<Space>::run_reduce(instance, label, range, functor, *static_cast<const Reduction*>(operands.reduction));
  else Executor<Space>::run_scan(instance, label, range, functor, *static_cast<const Reduction*>(operands.reduction));
}

template <class Range>
KernelRange range_for_tools(const void* work) {
  const Range& range = *static_cast<const Range*>(work);
  KernelRange shown{1};
  if constexpr (requires { range.request; }) {
    shown.end[0] = range.request.league_size;
    shown.team_size = range.request.team_size;
    shown.vector_length = range.request.vector_length;
  } else if constexpr (requires { range.tile; }) {
    shown.rank = Range::rank;
    for (int d = 0; d < Range::rank; ++d) {
      const int k = Range::speed_of(d);
      shown.begin[d] = static_cast<std::int64_t>(range.begin[k]);
      shown.end[d] = static_cast<std::int64_t>(range.begin[k] + range.count[k]);
    }
  } else {
    shown.begin[0] = static_cast<std::int64_t>(range.begin);
    shown.end[0] = static_cast<std::int64_t>(range.begin + range.count);
  }
  return shown;
}

// Tells the tools and has the back end run the kernel, or else records it.
template <Activity Pattern, class Space, class Range, class Functor, class Reduction = void>
void dispatch_kernel(Internal& instance, std::string_view label, const Range& range, const Functor& functor,
                     const Reduction* reduction = nullptr) {
  static constexpr CallType type{run_kernel<Pattern, Space, Range, Functor, Reduction>,
                                 operand_type<Range>(),
                                 operand_type<Functor>(),
                                 operand_type<Reduction>(),
                                 type_for_tools<Functor>(),
                                 type_for_tools<typename Range::Tag>(),
                                 range_for_tools<Range>,
                                 Pattern};
  Replay replay = Replay::captured;
  if constexpr (!std::is_void_v<Reduction>)
    if (reduction->writes_from(Side::host))
      replay = reduction->writes_variable() ? Replay::writes_variable : Replay::dispatched;
  run_or_record(instance, type, label, {&range, &functor, reduction}, replay);
}

}  // namespace weft::impl
