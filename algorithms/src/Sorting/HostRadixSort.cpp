// The host's radix sort. Passes by the highest digit split the keys into buckets that fit in a core's cache. One thread
// then sorts each bucket from the lowest digit up, but only by as many high bits as tell most of its keys apart; the
// few that tie are sorted again. Digits are those of a key less the smallest key, so a narrow range takes few passes.
#include <algorithm>
#include <bit>
#include <functional>
#include <utility>
#include <weft/Algorithms/Sorting/HostTasks.hpp>
#include <weft/Algorithms/Sorting/WordSort.hpp>

namespace weft::impl {
namespace {

constexpr int widest_digit = 11;
constexpr std::size_t most_buckets = std::size_t{1} << widest_digit;
constexpr std::size_t most_by_insertion = 32;
constexpr std::size_t least_per_thread = 16384;
// A bucket and its spare are half of a 512 KiB second-level cache.
constexpr std::size_t cached_bytes = std::size_t{128} << 10;
// Sorting by this many more bits than it takes to count the keys leaves at most one in 32 tied, if they are spread
// evenly.
constexpr int extra_bits = 5;

int width_of(std::uint64_t number) { return static_cast<int>(std::bit_width(number)); }

template <class Key>
struct KeyRange {
  Key low, high;

  static KeyRange of(const Key* keys, std::size_t count) {
    KeyRange range{keys[0], keys[0]};
    for (std::size_t i = 0; i < count; ++i) range.include({keys[i], keys[i]});
    return range;
  }

  void include(KeyRange other) { low = lesser(low, other.low), high = greater(high, other.high); }
  int bits() const { return width_of(high - low); }
};

template <class Key>
struct Digit {
  Key low;
  int shift;
  Key mask;

  std::size_t operator()(Key key) const { return (key - low) >> shift & mask; }
  std::size_t buckets() const { return mask + std::size_t{1}; }
};

template <class Key, class Count>
void count_digits(const Key* keys, std::size_t count, Digit<Key> digit, Count* counts) {
  std::fill_n(counts, digit.buckets(), 0);
  WEFT_IMPL_HOST_UNROLL(4)
  for (std::size_t i = 0; i < count; ++i) ++counts[digit(keys[i])];
}

// `next` has where each bucket goes on, and is left with where it ends.
template <class Key, class Value, class Count>
void scatter(Entries<Key, Value> to, Entries<Key, Value> from, std::size_t count, Digit<Key> digit, Count* next) {
  WEFT_IMPL_HOST_UNROLL(4)
  for (std::size_t i = 0; i < count; ++i) {
    const Key key = from.keys[i];
    to.set(next[digit(key)]++, key, from.value(i));
  }
}

// The first index from `i` on whose key is less than the one before, or `count`. Whole blocks are tested in vectors.
template <class Key>
std::size_t next_descent(const Key* keys, std::size_t i, std::size_t count) {
  constexpr std::size_t block = 16;
  for (; i + block <= count; i += block) {
    Key descents = 0;
    WEFT_IMPL_KEEP_LOOP
    for (std::size_t k = 0; k < block; ++k) descents |= keys[i + k - 1] > keys[i + k] ? 1 : 0;
    if (descents != 0) break;
  }
  while (i < count && keys[i - 1] <= keys[i]) ++i;
  return i;
}

// What one thread knows about its part of an array that all threads split.
struct alignas(cache_line) PartState {
  KeyRange<std::uint64_t> range;
  std::size_t next[most_buckets];
};

// Entries that are to be sorted, and as many that may be overwritten.
template <class Key, class Value>
struct Bucket {
  Entries<Key, Value> data, spare;
  std::size_t count;
  bool ends_in_spare;

  Entries<Key, Value> result() const { return ends_in_spare ? spare : data; }
  Bucket part(std::size_t first, std::size_t last) const {
    return {data + first, spare + first, last - first, ends_in_spare};
  }
  // After the entries have been moved to the spare.
  Bucket flipped() const { return {spare, data, count, !ends_in_spare}; }
  // When they are in order.
  void settle() const {
    if (ends_in_spare) spare.take_all(data, count);
  }
};

template <class Key, class Value>
class RadixSorter {
  using Work = Bucket<Key, Value>;
  static constexpr std::size_t most_in_cache = cached_bytes / Entries<Key, Value>::entry_bytes;

 public:
  RadixSorter(Internal& instance, PartState* states) : instance_(instance), states_(states) {}

  void sort_in_parallel(const Work& work) const {
    const std::size_t threads = threads_for(instance_, work.count, least_per_thread);
    if (threads == 1) return sort_serially(work);
    const auto on_parts = [&](const auto& task) {
      run_tasks(instance_, threads, false, [&](std::size_t k) {
        task(work.part(work.count * k / threads, work.count * (k + 1) / threads), states_[k]);
      });
    };

    on_parts([](const Work& part, PartState& state) {
      const auto range = KeyRange<Key>::of(part.data.keys, part.count);
      state.range = {range.low, range.high};
    });
    for (std::size_t k = 1; k < threads; ++k) states_[0].range.include(states_[k].range);
    const KeyRange<Key> range{static_cast<Key>(states_[0].range.low), static_cast<Key>(states_[0].range.high)};
    if (range.bits() == 0) return on_parts([](const Work& part, PartState&) { part.settle(); });

    const Digit<Key> digit = highest_digit(range, work.count, 16 * threads);
    on_parts([&](const Work& part, PartState& state) { count_digits(part.data.keys, part.count, digit, state.next); });
    std::size_t starts[most_buckets + 1] = {};
    for (std::size_t b = 0, offset = 0; b < digit.buckets(); starts[++b] = offset)
      for (std::size_t k = 0; k < threads; ++k) offset += std::exchange(states_[k].next[b], offset);
    on_parts(
        [&](const Work& part, PartState& state) { scatter(work.spare, part.data, part.count, digit, state.next); });

    // A bucket that would keep one thread busy long after the others is shared out in turn.
    const std::size_t most_alone = greater(work.count / (2 * threads), 2 * least_per_thread);
    const auto bucket = [&](std::size_t b) { return work.flipped().part(starts[b], starts[b + 1]); };
    run_tasks(instance_, digit.buckets(), true, [&](std::size_t b) {
      if (bucket(b).count <= most_alone) sort_serially(bucket(b));
    });
    for (std::size_t b = 0; b < digit.buckets(); ++b)
      if (bucket(b).count > most_alone) sort_in_parallel(bucket(b));
  }

 private:
  static Digit<Key> highest_digit(KeyRange<Key> range, std::size_t count, std::size_t least_buckets) {
    const int wanted = width_of(greater(4 * count / most_in_cache, least_buckets) - 1);
    const int width = range.bits() <= widest_digit ? range.bits() : lesser(wanted, widest_digit);
    return {range.low, range.bits() - width, (Key{1} << width) - 1};
  }

  static void sort_serially(const Work& work) {
    if (work.count <= most_by_insertion)
      return insertion_sort(work.result(), work.data, static_cast<unsigned>(work.count), std::less());
    const auto range = KeyRange<Key>::of(work.data.keys, work.count);
    if (range.bits() == 0) work.settle();
    else if (work.count > most_in_cache) split(work, highest_digit(range, work.count, 64));
    else sort_in_cache(work, range);
  }

  // Not inlined, so that only the calls that need a table have one on the stack.
  [[gnu::noinline]] static void split(const Work& work, Digit<Key> digit) {
    std::size_t ends[most_buckets];
    distribute(work, digit, ends);
    for (std::size_t b = 0, first = 0; b < digit.buckets(); first = ends[b++])
      sort_serially(work.flipped().part(first, ends[b]));
  }

  // Moves the entries to the spare, in the order of one digit.
  template <class Count>
  static void distribute(const Work& work, Digit<Key> digit, Count* ends) {
    count_digits(work.data.keys, work.count, digit, ends);
    Count offset = 0;
    for (std::size_t b = 0; b < digit.buckets(); ++b) offset += std::exchange(ends[b], offset);
    scatter(work.spare, work.data, work.count, digit, ends);
  }

  static void sort_in_cache(Work work, KeyRange<Key> range) {
    // A table much larger than the bucket would cost more than the pass that it saves.
    const int widest = lesser(width_of(work.count), widest_digit);
    const int passes = divide_up(lesser(range.bits(), width_of(work.count - 1) + extra_bits), widest);
    const int width = lesser(divide_up(range.bits(), passes), widest);
    const int ignored_bits = greater(range.bits() - passes * width, 0);

    for (int pass = 0; pass < passes; ++pass, work = work.flipped()) {
      std::uint32_t ends[most_buckets];
      distribute(work, {range.low, ignored_bits + pass * width, (Key{1} << width) - 1}, ends);
    }
    work.settle();
    if (ignored_bits > 0)
      break_ties(work.ends_in_spare ? work.flipped() : work, {range.low, ignored_bits, static_cast<Key>(~Key{0})});
  }

  // Sorts each run of entries with the same `prefix`.
  static void break_ties(const Work& work, Digit<Key> prefix) {
    const Key* const keys = work.data.keys;
    for (std::size_t i = next_descent(keys, 1, work.count); i < work.count; i = next_descent(keys, i + 1, work.count)) {
      const std::size_t tied = prefix(keys[i]);
      std::size_t first = i - 1;
      while (first > 0 && prefix(keys[first - 1]) == tied) --first;
      while (i + 1 < work.count && prefix(keys[i + 1]) == tied) ++i;
      sort_serially(work.part(first, i + 1));
    }
  }

  Internal& instance_;
  PartState* states_;
};

}  // namespace

void sort_words_on_host(Internal& instance, WordSort& sort) {
  if (sort.storage == nullptr) {
    const std::size_t threads = threads_for(instance, sort.count, least_per_thread);
    sort.storage_bytes = threads > 1 ? threads * sizeof(PartState) : 0;
    return;
  }
  sort.with_entries([&]<class Key, class Value>(Entries<Key, Value> data, Entries<Key, Value> spare) {
    RadixSorter<Key, Value>(instance, static_cast<PartState*>(sort.storage))
        .sort_in_parallel({data, spare, sort.count, false});
  });
}

}  // namespace weft::impl
