// Turns keys into unsigned words of 4 or 8 bytes that have the same order, sorts those, and turns them back.
#include <weft/Algorithms/Sorting/LibraryLoops.hpp>
#include <weft/Algorithms/Sorting/RadixSort.hpp>
#include <weft/Algorithms/Sorting/WordSort.hpp>

namespace weft::impl {
namespace {

// Flips one set of bits or another, by the key's sign bit.
template <class To, class From>
struct FlipBits {
  using Word = decltype(To() | From() | 0U);

  To* to;
  const From* from;
  Word sign, if_set, if_clear;

  WEFT_FUNCTION void operator()(std::size_t i) const {
    const Word word = from[i];
    to[i] = static_cast<To>(word ^ ((word & sign) != 0 ? if_set : if_clear));
  }
};

// `Key` is the unsigned type as wide as a key.
template <class Key>
class KeyCode {
 public:
  using Word = decltype(Key() | 0U);

  // Flipping the sign puts negative numbers first. Floating-point ones rise as their other bits fall.
  KeyCode(Internal& instance, std::size_t count, KeyFormat::Kind kind)
      : instance_(instance),
        count_(count),
        of_positive_(kind == KeyFormat::unsigned_integer ? 0 : sign),
        of_negative_(kind == KeyFormat::floating_point ? sign | (sign - 1) : of_positive_) {}

  void encode(void* words, const void* keys) const { flip<Word, Key>(words, keys, of_negative_, of_positive_); }
  void decode(void* keys, const void* words) const { flip<Key, Word>(keys, words, of_positive_, of_negative_); }

 private:
  static constexpr Word sign = Word{1} << (8 * sizeof(Key) - 1);

  template <class To, class From>
  void flip(void* to, const void* from, Word if_set, Word if_clear) const {
    if (to == from && if_set == 0) return;
    run_light_loop(instance_, count_,
                   FlipBits<To, From>{static_cast<To*>(to), static_cast<const From*>(from), sign, if_set, if_clear});
  }

  Internal& instance_;
  std::size_t count_;
  Word of_positive_, of_negative_;
};

void sort_words(Internal& instance, WordSort& sort) {
  if constexpr (has_gpu)
    if (instance.is_gpu()) return sort_words_on_gpu(instance, sort);
  sort_words_on_host(instance, sort);
}

template <class Key>
void sort_as(Internal& instance, const RawArray& keys, KeyFormat format, const RawArray& values) {
  constexpr std::size_t word_bytes = sizeof(typename KeyCode<Key>::Word);
  constexpr bool widens = sizeof(Key) < word_bytes;
  const std::size_t count = row_count(keys);
  const KeyCode<Key> code(instance, count, format.kind);

  // Nothing changes until all memory has been taken.
  const WorkingArray working_keys(instance, keys);
  const WorkingArray working_values(instance, values);
  const SortBuffer widened(instance, widens ? count : 0, word_bytes);
  const SortBuffer widened_spare(instance, widens ? count : 0, word_bytes);
  WordSort sort{{widens ? widened.as<void>() : working_keys.data(),
                 widens ? widened_spare.as<void>() : working_keys.spare(), word_bytes},
                {working_values.data(), working_values.spare(), values.data == nullptr ? 0 : values.element_bytes},
                count,
                format.bits};
  sort_words(instance, sort);
  const SortBuffer storage(instance, sort.storage_bytes, 1);
  sort.storage = sort.storage_bytes > 0 ? storage.as<void>() : sort.keys.spare;

  code.encode(sort.keys.data, working_keys.data());
  sort_words(instance, sort);
  code.decode(working_keys.data(), sort.keys.ends_in_spare ? sort.keys.spare : sort.keys.data);
  working_keys.finish();
  working_values.finish(sort.values.ends_in_spare);
}

}  // namespace

void radix_sort(Internal& instance, const RawArray& keys, KeyFormat format, const RawArray& values) {
  switch (keys.element_bytes) {
    case 1: return sort_as<std::uint8_t>(instance, keys, format, values);
    case 2: return sort_as<std::uint16_t>(instance, keys, format, values);
    case 4: return sort_as<std::uint32_t>(instance, keys, format, values);
    default: return sort_as<std::uint64_t>(instance, keys, format, values);
  }
}

}  // namespace weft::impl
