// Hints on how to launch a kernel. Weft accepts them and has no use for them: it passes a body as an argument of its
// kernel whenever it fits, leaves occupancy to LaunchBounds, and chooses how many indices a thread takes.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <weft/Policy/PolicyTraits.hpp>
#include <weft/Policy/TeamPolicy.hpp>

namespace Kokkos::Experimental {

struct WorkItemProperty {
  template <unsigned long Flags>
  struct WeftHints : weft::impl::PolicyHint {
    using work_item_property = WeftHints;
    static constexpr unsigned long value = Flags;

    template <unsigned long Others>
    constexpr WeftHints<Flags | Others> operator|(WeftHints<Others> /*others*/) const {
      return {};
    }
    template <unsigned long Others>
    constexpr WeftHints<Flags & Others> operator&(WeftHints<Others> /*others*/) const {
      return {};
    }
    template <unsigned long Others>
    constexpr bool operator==(WeftHints<Others> /*others*/) const {
      return Flags == Others;
    }
  };

  using None_t = WeftHints<0>;
  using HintLightWeight_t = WeftHints<1>;
  using HintHeavyWeight_t = WeftHints<2>;
  using HintRegular_t = WeftHints<4>;
  using HintIrregular_t = WeftHints<8>;

  static const None_t None;
  static const HintLightWeight_t HintLightWeight;
  static const HintHeavyWeight_t HintHeavyWeight;
  static const HintRegular_t HintRegular;
  static const HintIrregular_t HintIrregular;
};

inline constexpr WorkItemProperty::None_t WorkItemProperty::None{};
inline constexpr WorkItemProperty::HintLightWeight_t WorkItemProperty::HintLightWeight{};
inline constexpr WorkItemProperty::HintHeavyWeight_t WorkItemProperty::HintHeavyWeight{};
inline constexpr WorkItemProperty::HintRegular_t WorkItemProperty::HintRegular{};
inline constexpr WorkItemProperty::HintIrregular_t WorkItemProperty::HintIrregular{};

template <class T>
inline constexpr bool is_work_item_property_v =
    requires { requires std::is_base_of_v<typename T::work_item_property, T>; };
template <class T>
struct is_work_item_property : std::bool_constant<is_work_item_property_v<T>> {};

template <unsigned BatchSize = 1>
struct StaticBatchSize : weft::impl::PolicyHint {
  static_assert(BatchSize > 0, "weft: a StaticBatchSize must be at least 1");
  using static_batch_size = StaticBatchSize;
  using type = StaticBatchSize;
  static constexpr unsigned batch_size = BatchSize;
};

struct MaximizeOccupancy : weft::impl::PolicyHint {};

struct DesiredOccupancy : weft::impl::PolicyHint {
  explicit constexpr DesiredOccupancy(int percent = 100) : percent_(percent) {}
  explicit constexpr DesiredOccupancy(weft::AUTO_t /*automatic*/) : tune(true) {}
  explicit constexpr DesiredOccupancy(const MaximizeOccupancy& /*most*/) {}

  explicit constexpr operator int() const { return percent_; }
  constexpr int value() const { return percent_; }
  constexpr bool should_tune() const { return tune; }

  bool tune = false;

 private:
  int percent_ = 100;
};

// Each gives the policy with that among its template arguments.
template <template <class...> class Policy, class... Arguments, class Property>
  requires std::is_base_of_v<weft::impl::PolicyHint, Property> || weft::impl::IsSchedule<Property>::value
Policy<Arguments..., Property> require(const Policy<Arguments...>& policy, Property /*property*/) {
  return policy;
}

template <class Policy, class Hint>
  requires std::is_base_of_v<weft::impl::PolicyHint, Hint>
auto prefer(const Policy& policy, Hint hint) {
  return Experimental::require(policy, hint);
}

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
