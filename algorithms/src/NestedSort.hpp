// Sorts inside a team kernel, by a whole team or by the lanes of one thread. All of those must make the call, with the
// same Views; they are synchronised before and after. These sorts take no memory, and are not stable.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <type_traits>
#include <weft/Algorithms/Sorting/Entries.hpp>
#include <weft/Algorithms/Sorting/SortArrays.hpp>
#include <weft/Algorithms/Sorting/SortTypes.hpp>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

// The two steps of a sort in place. As it only ever swaps, no comparator can make it lose an element.
template <class Keys, class Values, class Compare>
struct InPlaceSteps {
  const Keys& keys;
  const Values& values;
  const Compare& compare;

  WEFT_FUNCTION bool less(std::size_t i, std::size_t j) const {
    const typename Keys::value_type &a = keys(i), &b = keys(j);
    if constexpr (std::is_same_v<Compare, Ascending>) return a < b;
    else return static_cast<bool>(compare(a, b));
  }

  WEFT_FUNCTION void swap(std::size_t i, std::size_t j) const {
    swap_in(keys, i, j);
    if constexpr (!std::is_same_v<Values, NoValue>) swap_in(values, i, j);
  }

 private:
  template <class AnyView>
  WEFT_FUNCTION static void swap_in(const AnyView& view, std::size_t i, std::size_t j) {
    kokkos_swap(view.data()[i * view.stride(0)], view.data()[j * view.stride(0)]);
  }
};

template <class Steps>
WEFT_FUNCTION void sift_down(const Steps& steps, std::size_t parent, std::size_t count) {
  for (std::size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * child + 1) {
    child += child + 1 < count && steps.less(child, child + 1);
    if (!steps.less(parent, child)) return;
    steps.swap(parent, child);
  }
}

// For one participant alone, which would gain nothing from a network's extra comparisons.
template <class Steps>
WEFT_FUNCTION void heap_sort(const Steps& steps, std::size_t count) {
  for (std::size_t parent = count / 2; parent > 0; --parent) impl::sift_down(steps, parent - 1, count);
  for (; count > 1; --count) {
    steps.swap(0, count - 1);
    impl::sift_down(steps, 0, count - 1);
  }
}

template <TeamLevel Level, class Team>
WEFT_FUNCTION void synchronise(const Team& team) {
  if constexpr (Level == TeamLevel::lanes) team.sync_lanes();
  else team.barrier();
}

// A bitonic network in the form whose comparisons all point the same way: a merge first compares each element with its
// mirror image. Elements past the end would then never move, so any count will do.
template <TeamLevel Level, class Team, class Steps>
WEFT_FUNCTION void bitonic_sort(const Team& team, const Steps& steps, std::size_t count) {
  for (std::size_t run = 1; run < count; run *= 2)
    for (std::size_t distance = run; distance > 0; distance /= 2) {
      const std::size_t partner_bits = distance == run ? 2 * run - 1 : distance;
      const std::size_t rest = count & (2 * distance - 1);
      const std::size_t pairs = (count - rest) / 2 + (rest > distance ? distance : 0);
      team.template for_each<Level>(std::size_t{0}, pairs, [&](std::size_t pair) {
        const std::size_t low = 2 * pair - (pair & (distance - 1));
        const std::size_t high = low ^ partner_bits;
        if (high < count && steps.less(high, low)) steps.swap(low, high);
      });
      impl::synchronise<Level>(team);
    }
}

template <TeamLevel Level, class Member, class Keys, class Values, class Compare>
WEFT_FUNCTION void sort_nested(const Member& member, const Keys& keys, const Values& values, const Compare& less) {
  if constexpr (!std::is_same_v<Values, NoValue>) {
    static_assert(Values::rank == 1 && !std::is_const_v<typename Values::value_type>,
                  "weft::sort: inside a team, the values must be a View of rank 1, and must not be const");
    if (keys.size() != values.size())
      WEFT_IMPL_FAIL(throw_unequal_extents(keys.impl_owner().label_for_errors(), keys.size(),
                                           values.impl_owner().label_for_errors(), values.size()),
                     "weft: sort_by_key of %llu keys and %llu values: they must be equal\n",
                     static_cast<unsigned long long>(keys.size()), static_cast<unsigned long long>(values.size()));
  }
  if constexpr (check_sort_keys<Keys, Compare>()) {
    const auto& team = member.impl_team();
    const InPlaceSteps<Keys, Values, Compare> steps{keys, values, less};
    impl::synchronise<Level>(team);
    if (team.template size<Level>() == 1) impl::heap_sort(steps, keys.size());
    else impl::bitonic_sort<Level>(team, steps, keys.size());
  }
}

}  // namespace impl

// Sorts a View of rank 1 in place by `less`, and not stably. All threads and lanes of the team make the call with the
// same View, and meet before and after.
template <class Member, class Keys, class Compare = impl::Ascending>
WEFT_FUNCTION void sort_team(const Member& team, const Keys& keys, const Compare& less = {}) {
  impl::sort_nested<impl::TeamLevel::threads_and_lanes>(team, keys, impl::NoValue(), less);
}

// As `sort_team`, and each element of `values`, of rank 1, moves with its key. Unequal extents throw on the host, and
// fault a GPU kernel.
template <class Member, class Keys, class Values, class Compare = impl::Ascending>
WEFT_FUNCTION void sort_by_key_team(const Member& team, const Keys& keys, const Values& values,
                                    const Compare& less = {}) {
  impl::sort_nested<impl::TeamLevel::threads_and_lanes>(team, keys, values, less);
}

// Sorts a View of rank 1 in place by `less`, and not stably. One thread makes the call, such as in a `TeamThreadRange`
// loop; its lanes share the work, and meet before and after.
template <class Member, class Keys, class Compare = impl::Ascending>
WEFT_FUNCTION void sort_thread(const Member& team, const Keys& keys, const Compare& less = {}) {
  impl::sort_nested<impl::TeamLevel::lanes>(team, keys, impl::NoValue(), less);
}

// As `sort_thread`, and each element of `values`, of rank 1, moves with its key. Unequal extents throw on the host, and
// fault a GPU kernel.
template <class Member, class Keys, class Values, class Compare = impl::Ascending>
WEFT_FUNCTION void sort_by_key_thread(const Member& team, const Keys& keys, const Values& values,
                                      const Compare& less = {}) {
  impl::sort_nested<impl::TeamLevel::lanes>(team, keys, values, less);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
