// sort and sort_by_key. Both are stable, and complete on return. Given an instance, a sort is ordered on it; without
// one, it waits for all earlier work.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstdint>
#include <weft/Algorithms/Sorting/ChooseSort.hpp>
#include <weft/Algorithms/Sorting/Chunked.hpp>

namespace weft {
namespace impl {

template <class Keys, class Space, class Compare>
void sort_keys(const Space& space, const RawArray& keys, const Compare& less) {
  constexpr bool on_gpu = works_on_gpu<Space, Keys::memory_space::impl_kind>;
  if constexpr (check_sort_keys<Keys, Compare>())
    impl::sort_in_order<on_gpu, typename Keys::value_type, NoValue, true>(space, keys, no_values, less);
}

}  // namespace impl

// Sorts a View of rank 1 stably, in order on `space`, and is complete on return unless a graph records it. `less(a, b)`
// says whether `a` goes before `b`. The default is `<`, but IEEE 754's total order for `float` and `double`. It takes a
// temporary as large as the keys; if that cannot be had, nothing changes.
template <class Space, class Data, class... Properties, class Compare = impl::Ascending>
  requires is_execution_space_v<Space>
void sort(const Space& space, const View<Data, Properties...>& view, const Compare& less = {}) {
  impl::sort_keys<ViewTraits<Data, Properties...>>(space, impl::array_of(view), less);
}

// Sorts only the elements [begin, end), in order on `space`. Throws if that range is outside the View.
template <class Space, class Data, class... Properties, class Compare = impl::Ascending>
  requires is_execution_space_v<Space>
void sort(const Space& space, const View<Data, Properties...>& view, std::int64_t begin, std::int64_t end,
          const Compare& less = {}) {
  impl::sort_keys<ViewTraits<Data, Properties...>>(space, impl::rows_to_sort(impl::array_of(view), begin, end), less);
}

// Sorts `keys` as `sort` does, and moves each row of `values`, a View of any rank, with its key. Throws, and changes
// nothing, unless there is a row for each key and the two start at different addresses.
template <class Space, class KeyData, class... KeyProperties, class ValueData, class... ValueProperties,
          class Compare = impl::Ascending>
  requires is_execution_space_v<Space>
void sort_by_key(const Space& space, const View<KeyData, KeyProperties...>& keys,
                 const View<ValueData, ValueProperties...>& values, const Compare& less = {}) {
  using Keys = ViewTraits<KeyData, KeyProperties...>;
  using Values = ViewTraits<ValueData, ValueProperties...>;
  constexpr impl::MemoryKind key_kind = Keys::memory_space::impl_kind;
  constexpr impl::MemoryKind value_kind = Values::memory_space::impl_kind;
  constexpr bool is_reachable = impl::one_side_reaches(key_kind, value_kind);
  static_assert(is_reachable, "weft::sort_by_key: one execution space must reach both the keys and the values");
  if constexpr (impl::check_sort_keys<Keys, Compare>() && impl::check_sort_values<Values>() && is_reachable) {
    constexpr bool on_gpu = impl::works_on_gpu<Space, key_kind, value_kind>;
    const impl::RawArray key_array = impl::array_of(keys);
    const impl::RawArray value_array = impl::array_of(values);
    impl::check_keys_and_values(key_array, value_array);
    impl::sort_in_order<on_gpu, typename Keys::value_type, typename Values::value_type, Values::rank == 1>(
        space, key_array, value_array, less);
  }
}

// Sorts a View of rank 1 stably in its own execution space, after all earlier work, and is complete on return.
template <class Data, class... Properties, class Compare = impl::Ascending>
void sort(const View<Data, Properties...>& view, const Compare& less = {}) {
  impl::between_fences<typename View<Data, Properties...>::execution_space>(
      impl::sort_label, [&](const auto& space) { weft::sort(space, view, less); });
}

// Sorts only the elements [begin, end), after all earlier work, and is complete on return.
template <class Data, class... Properties, class Compare = impl::Ascending>
void sort(const View<Data, Properties...>& view, std::int64_t begin, std::int64_t end, const Compare& less = {}) {
  impl::between_fences<typename View<Data, Properties...>::execution_space>(
      impl::sort_label, [&](const auto& space) { weft::sort(space, view, begin, end, less); });
}

// Sorts `keys`, with the rows of `values`, in the keys' execution space after all earlier work. It is complete on
// return.
template <class KeyData, class... KeyProperties, class ValueData, class... ValueProperties,
          class Compare = impl::Ascending>
void sort_by_key(const View<KeyData, KeyProperties...>& keys, const View<ValueData, ValueProperties...>& values,
                 const Compare& less = {}) {
  impl::between_fences<typename View<KeyData, KeyProperties...>::execution_space>(
      impl::sort_label, [&](const auto& space) { weft::sort_by_key(space, keys, values, less); });
}

// Sorts a DynamicView through a copy, in order on `space`. The further arguments are those for a View.
template <class Space, impl::Chunked Keys, class... Arguments>
  requires is_execution_space_v<Space>
void sort(const Space& space, const Keys& keys, const Arguments&... arguments) {
  impl::reorder_in_a_view(space, keys, [&](const auto& whole) { weft::sort(space, whole, arguments...); });
}

// Sorts a DynamicView through a copy, after all earlier work. The further arguments are those for a View.
template <impl::Chunked Keys, class... Arguments>
void sort(const Keys& keys, const Arguments&... arguments) {
  impl::between_fences<typename Keys::execution_space>(
      impl::sort_label, [&](const auto& space) { weft::sort(space, keys, arguments...); });
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
