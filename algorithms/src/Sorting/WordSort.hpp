// The sort of unsigned words to which every sort of numbers comes down. The host has one, and so has each GPU vendor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Algorithms/Sorting/Entries.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

struct WordSort {
  struct Words {
    void* data;
    void* spare;
    std::size_t bytes;  // of one: 4 or 8, or 0 if there are no values
    bool ends_in_spare = false;
  };

  Words keys;
  Words values;
  std::size_t count;  // at least 1
  int key_bits;       // the higher ones are 0
  void* storage = nullptr;
  std::size_t storage_bytes = 0;

  // Calls `action(data, spare)` with Entries of the right types.
  template <class Action>
  void with_entries(const Action& action) const {
    if (keys.bytes == 4) with_key<std::uint32_t>(action);
    else with_key<std::uint64_t>(action);
  }

 private:
  template <class Key, class Action>
  void with_key(const Action& action) const {
    if (values.bytes == 0) with_types<Key, NoValue>(action);
    else if (values.bytes == 4) with_types<Key, std::uint32_t>(action);
    else with_types<Key, std::uint64_t>(action);
  }

  template <class Key, class Value, class Action>
  void with_types(const Action& action) const {
    action(Entries<Key, Value>{static_cast<Key*>(keys.data), static_cast<Value*>(values.data)},
           Entries<Key, Value>{static_cast<Key*>(keys.spare), static_cast<Value*>(values.spare)});
  }
};

// Each is a stable sort, ordered on the instance, that allocates nothing. While `storage` is null it only sets
// `storage_bytes`; if that is 0, the next call may be given any pointer.
void sort_words_on_host(Internal& instance, WordSort& sort);
void sort_words_on_gpu(Internal& instance, WordSort& sort);

}  // namespace weft::impl
