// Picks the method for a sort's types: radix or merge, moving the elements themselves or their indices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Sorting/HostMergeSort.hpp>
#include <weft/Algorithms/Sorting/Permutation.hpp>
#include <weft/Algorithms/Sorting/RadixSort.hpp>
#include <weft/Algorithms/Sorting/SortTypes.hpp>
#include <weft/Algorithms/Standard/Completion.hpp>
#include <weft/Core.hpp>

#ifdef WEFT_IMPL_GPU_HEADER
#include <weft/Algorithms/Sorting/GpuMergeSort.hpp>
#endif

namespace weft::impl {

// The sorts' shared functions turn off nvcc's check that what they call exists on the device. This makes it again.
template <class Compare>
struct CompareOnDevice {
  Compare less;

  template <class T>
  WEFT_IMPL_DEVICE bool operator()(const T& a, const T& b) const {
    if constexpr (std::is_same_v<Compare, Ascending>) return a < b;
    else return static_cast<bool>(less(a, b));
  }
};

template <class Key, class Compare>
struct ByIndex {
  const Key* keys;
  std::size_t stride;
  Compare less;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION bool operator()(std::size_t a, std::size_t b) const {
    return static_cast<bool>(less(keys[a * stride], keys[b * stride]));
  }
};

// Elements that a merge sort moves on every pass. It sorts the indices of others, and moves those once.
template <class T, std::size_t MostBytes>
concept LightElement = std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T> &&
                       std::is_copy_assignable_v<T> && sizeof(T) <= MostBytes && alignof(T) <= 16;

template <bool OnGpu, class Key, class Value, class Compare>
void merge_sort(Internal& instance, const RawArray& keys, const RawArray& values, const Compare& less) {
  const std::size_t count = row_count(keys);
  const WorkingArray working_keys(instance, keys);
  const WorkingArray working_values(instance, values);
  const Entries<Key, Value> data{static_cast<Key*>(working_keys.data()), static_cast<Value*>(working_values.data())};
  const Entries<Key, Value> spare{static_cast<Key*>(working_keys.spare()), static_cast<Value*>(working_values.spare())};
  if constexpr (!OnGpu) {
    impl::host_merge_sort(instance, data, spare, count, less);
  } else {
#ifdef WEFT_IMPL_GPU_HEADER
    const SortBuffer storage(instance, gpu_merge_words<GpuVendor, Key, Value>(count), sizeof(std::size_t));
    impl::gpu_merge_sort<GpuVendor>(instance, data, spare, count, storage.as<std::size_t>(), less);
#endif
  }
  working_keys.finish();
  working_values.finish();
}

// Sorts `keys`, and the rows of `values` with them unless `Value` is NoValue. The instance reaches both.
template <bool OnGpu, class Key, class Value, bool HasFlatValues, class Compare>
void sort_arrays(Internal& instance, const RawArray& keys, const RawArray& values, const Compare& less) {
  constexpr bool by_radix = RadixKey<Key> && std::is_same_v<Compare, Ascending>;
  constexpr bool has_values = !std::is_same_v<Value, NoValue>;
  constexpr bool carries_values = HasFlatValues && (by_radix ? RadixValue<Value> : LightElement<Value, 8>);
  const std::size_t count = row_count(keys);
  if (count < 2) return;

  if constexpr (!LightElement<Key, 32>) {
    const Permutation of_keys(instance, keys);
    const Permutation of_values(instance, values);
    const SortBuffer indices = make_indices(instance, count, sizeof(std::size_t));
    using SideCompare = std::conditional_t<OnGpu, CompareOnDevice<Compare>, const Compare&>;
    impl::merge_sort<OnGpu, std::size_t, NoValue>(
        instance, indices.array(), no_values,
        ByIndex<Key, SideCompare>{static_cast<const Key*>(keys.data), keys.shape.stride[0], {less}});
    of_keys.apply<Key, OnGpu>({indices.as<void>(), sizeof(std::size_t)});
    of_values.apply<Value, OnGpu>({indices.as<void>(), sizeof(std::size_t)});
  } else if constexpr (has_values && !carries_values) {
    // A radix sort takes the width of its values at run time, so narrow indices cost no second instantiation.
    const std::size_t index_bytes = by_radix && count <= UINT32_MAX ? 4 : sizeof(std::size_t);
    const Permutation of_values(instance, values);
    const SortBuffer indices = make_indices(instance, count, index_bytes);
    impl::sort_arrays<OnGpu, Key, std::size_t, true>(instance, keys, indices.array(), less);
    of_values.apply<Value, OnGpu>({indices.as<void>(), index_bytes});
  } else if constexpr (by_radix) {
    radix_sort(instance, keys, key_format<Key>, values);
  } else if constexpr (OnGpu) {
    impl::merge_sort<true, Key, Value>(instance, keys, values, CompareOnDevice<Compare>{less});
  } else {
    impl::merge_sort<false, Key, Value>(instance, keys, values, less);
  }
}

// Calls `work` with an execution space on the wanted side, as one region for tools.
template <bool OnGpu, class Space, class Work>
void run_sort(const Space& space, const RawArray& array, const Work& work) {
  require_running("the sort of", array.label);
  refuse_if_recording(space.impl_internal(), "a BinSort");
  const ScopedRegion region(sort_label);
  try {
    run_on_side<OnGpu>(space, work);
  } catch (const OutOfMemory&) {
    rethrow_while_sorting(array);
  }
}

// A sort of whole arrays, which a graph can record.
template <bool OnGpu, class Key, class Value, bool HasFlatValues, class Space, class Compare>
void sort_in_order(const Space& space, const RawArray& keys, const RawArray& values, const Compare& less) {
  require_running("the sort of", keys.label);
  if constexpr (std::is_function_v<Compare>) {
    static_assert(!OnGpu, "weft: a GPU cannot call a function that is passed by its name; pass a lambda or an object");
    impl::sort_in_order<OnGpu, Key, Value, HasFlatValues>(space, keys, values, &less);
  } else {
    const auto sort = [keys, values](const Space& on, const Compare& order) {
      impl::run_sort<OnGpu>(on, keys, [&](const auto& worker) {
        impl::sort_arrays<OnGpu, Key, Value, HasFlatValues>(worker.impl_internal(), keys, values, order);
      });
    };
    ordered_call(space, sort_label, Replay::dispatched, sort, &less);
    impl::complete(space, sort_label);
  }
}

}  // namespace weft::impl
