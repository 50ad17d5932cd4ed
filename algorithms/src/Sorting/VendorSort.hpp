// `sort_words_on_gpu` over a vendor's library, as far as CUB and rocPRIM are alike.
#pragma once

#include <weft/Algorithms/Sorting/WordSort.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Gpu/Internal/GpuInternal.hpp>

namespace weft::impl {

// `Library` has these static members, where each call returns the runtime's status, which is 0 on success:
//   Buffers<T>, the double buffer        current(buffers)        select(device)        explain(status)
//   sort(word_sort, stream, keys [, values])
template <class Library>
void sort_words_with(Internal& instance, WordSort& sort) {
  const auto check = [](auto status, const char* call) {
    if (status != 0) fail(call, " failed with ", Library::explain(status));
  };
  const DriverStream stream = static_cast<GpuInternal&>(instance).stream();
  check(Library::select(stream.device), "selecting the device for a sort");

  sort.with_entries([&]<class Key, class Value>(Entries<Key, Value> data, Entries<Key, Value> spare) {
    typename Library::template Buffers<Key> keys(data.keys, spare.keys);
    if constexpr (Entries<Key, Value>::has_values) {
      typename Library::template Buffers<Value> values(data.values, spare.values);
      check(Library::sort(sort, stream.handle, keys, values), "the radix sort of keys and values");
      sort.values.ends_in_spare = Library::current(values) != data.values;
    } else {
      check(Library::sort(sort, stream.handle, keys), "the radix sort of keys");
    }
    sort.keys.ends_in_spare = Library::current(keys) != data.keys;
  });
}

}  // namespace weft::impl
