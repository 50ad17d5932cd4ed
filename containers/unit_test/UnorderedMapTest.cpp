#include <cstring>
#include <map>
#include <random>
#include <weft/Containers/Bitset.hpp>
#include <weft/Containers/UnorderedMap.hpp>

#include "Support.hpp"

namespace weft::test {

// Adds 1 to the value of each key, and returns how many insertions found it new and how many failed.
template <class Map>
std::pair<int, int> count_keys(const Map& map, const std::vector<int>& host_keys) {
  using Space = typename Map::execution_space;
  const auto keys = to_view<Space>(host_keys);
  const typename UnorderedMapInsertOpTypes<View<int*, Space>, unsigned>::AtomicAdd add;
  const View<int[2], Space> counts("counts");
  parallel_for(
      RangePolicy<Space>(0, keys.size()), WEFT_LAMBDA(int i) {
        const UnorderedMapInsertResult result = map.insert(keys(i), 1, add);
        if (!result.existing()) atomic_inc(&counts(result.success() ? 0 : 1));
        if (!result.failed() && map.find(keys(i)) != result.index()) atomic_inc(&counts(1));
      });
  return {to_vector(counts)[0], to_vector(counts)[1]};
}

template <class Map>
std::map<int, int> contents(const Map& map) {
  auto host = create_mirror(map);
  deep_copy(host, map);
  std::map<int, int> result;
  for (unsigned i = 0; i < host.capacity(); ++i) {
    if (!host.valid_at(i)) continue;
    EXPECT_EQ(host.find(host.key_at(i)), i);
    result[host.key_at(i)] = host.value_at(i);
  }
  return result;
}

WEFT_TEST(UnorderedMap, FollowsStdMapThroughRandomSteps) {
  std::mt19937 random(2);
  UnorderedMap<int, int, Space> map(878);
  ASSERT_EQ(map.capacity(), 1024U);
  std::map<int, int> twin;
  for (int step = 0; step < 40; ++step) {
    // There are as many different keys as the map has room for, so erased entries must be used again.
    const auto keys = tabulate(random() % 2000, [&](int) { return static_cast<int>(random() % 1024) - 512; });
    const auto before = static_cast<int>(twin.size());
    if (step % 3 != 2) {
      for (const int key : keys) ++twin[key];
      ASSERT_EQ(count_keys(map, keys), std::pair(static_cast<int>(twin.size()) - before, 0));
    } else {
      const auto doomed = to_view<Space>(keys);
      int erased = 0;
      ASSERT_TRUE(map.begin_erase());
      parallel_reduce(
          RangePolicy<Space>(0, keys.size()), WEFT_LAMBDA(int i, int& n) { n += map.erase(doomed(i)) ? 1 : 0; },
          erased);
      ASSERT_TRUE(map.end_erase());
      for (const int key : keys) twin.erase(key);
      ASSERT_EQ(erased, before - static_cast<int>(twin.size()));
    }
    if (step % 11 == 10) map.rehash(878);
    ASSERT_EQ(map.size(), twin.size());
    ASSERT_EQ(contents(map), twin);
    if (step == 25) {
      map.clear();
      twin.clear();
    }
  }
}

WEFT_TEST(UnorderedMap, FailsOnlyWhenFullAndLosesNothing) {
  for (const int hint : {0, 33000}) {
    UnorderedMap<int, int, Space> map(hint);
    const auto capacity = static_cast<int>(map.capacity());
    EXPECT_GE(capacity, hint);
    const auto keys = tabulate(capacity + 100, [](int i) { return i * 4096; });
    EXPECT_EQ(count_keys(map, keys), std::pair(capacity, 100));
    EXPECT_TRUE(map.failed_insert());
    const auto kept = contents(map);
    EXPECT_EQ(kept.size(), map.capacity());

    map.rehash(0);
    EXPECT_FALSE(map.failed_insert());
    map.rehash(keys.size());
    EXPECT_EQ(contents(map), kept);
    EXPECT_EQ(count_keys(map, keys), std::pair(100, 0));
  }
}

WEFT_TEST(UnorderedMap, HasASixthToSpareAndGrowsByItsOwnCapacity) {
  UnorderedMap<int, int, Space> map(6000);
  EXPECT_EQ(count_keys(map, tabulate(7000, [](int i) { return i; })), std::pair(7000, 0));
  for (int round = 0; round < 3; ++round) {
    const unsigned before = map.capacity();
    map.rehash(before);
    EXPECT_GE(map.capacity(), before + before / 6);
    EXPECT_EQ(create_mirror(map).capacity(), map.capacity());
  }
  EXPECT_EQ(map.size(), 7000U);
}

// Keys are inserted by the host and sought by `Space`, so the two must also hash alike.
template <class Space, class Key>
int count_found(const std::vector<Key>& inserted, const std::vector<Key>& sought) {
  UnorderedMap<Key, void, Space> set;
  const typename decltype(set)::host_mirror_type host(inserted.size());
  for (const Key& key : inserted) EXPECT_TRUE(host.insert(key).success());
  deep_copy(set, host);
  const View<Key*, Space> keys("keys", sought.size());
  deep_copy(keys, View<const Key*, HostSpace>(sought.data(), sought.size()));
  int found = 0;
  parallel_reduce(
      RangePolicy<Space>(0, sought.size()), WEFT_LAMBDA(int i, int& n) { n += set.exists(keys(i)) ? 1 : 0; }, found);
  return found;
}

struct PaddedKey {
  bool flag;
  long number;
  short kinds[3];
};

std::vector<PaddedKey> padded_keys(int garbage) {
  std::vector<PaddedKey> keys(300);
  std::memset(keys.data(), garbage, keys.size() * sizeof(PaddedKey));
  for (int i = 0; i < 300; ++i) {
    keys[i].flag = i % 2 == 0;
    keys[i].number = long{i / 2 % 10} << 56;
    for (int k = 0; k < 3; ++k) keys[i].kinds[k] = static_cast<short>(k == 2 ? i / 20 * 256 : 0);
  }
  return keys;
}

WEFT_TEST(UnorderedMap, FindsEqualKeysWhoseBytesDiffer) {
  EXPECT_EQ(count_found<Space>(padded_keys(0x55), padded_keys(0xAA)), 300);
  EXPECT_EQ((count_found<Space, double>({0.0, NAN, 1, -1}, {-0.0, -NAN, 1, 2, 5e-324})), 3);
  EXPECT_EQ((count_found<Space, Array<float, 2>>({{0.0F, 1}, {1, -0.0F}}, {{-0.0F, 1}, {1, 0.0F}, {1, 1}})), 2);
  EXPECT_EQ((count_found<Space, complex<double>>({{0.0, 1}}, {{-0.0, 1}, {1, 0}})), 1);
}

WEFT_TEST(UnorderedMap, ThreadsRacingForFewKeysTakeNoSpareRoom) {
  const UnorderedMap<int, int, Space> map(110);
  EXPECT_EQ(count_keys(map, tabulate(128 * 64, [](int i) { return i / 64; })), std::pair(128, 0));
  EXPECT_EQ(contents(map).at(127), 64);
}

struct LastDigit {
  unsigned base = 0;
  WEFT_FUNCTION unsigned operator()(int key) const { return key % base % 2; }
  WEFT_FUNCTION bool operator()(int a, int b) const { return a % base == b % base; }
};

WEFT_DEFAULT_TEST(UnorderedMap, UsesTheProgramsHashAndEquality) {
  const UnorderedMap<int, int, Space, LastDigit, LastDigit> map(100, LastDigit{10}, LastDigit{10});
  EXPECT_EQ(count_keys(map, tabulate(500, [](int i) { return i; })), std::pair(10, 0));
  EXPECT_EQ(contents(map).begin()->second, 50);
}

WEFT_DEFAULT_TEST(UnorderedMap, SetOfPairsIsFilledOnTheHostAndReadOnTheDevice) {
  using Key = pair<char, long>;  // with padding
  using Set = UnorderedMap<Key, void, Space>;
  const typename Set::HostMirror host(300);
  for (int i = 0; i < 300; i += 2) EXPECT_TRUE(host.insert({'a', i}).success());
  EXPECT_FALSE(host.erase({'a', 0}));
  Set set;
  EXPECT_ERROR(set.deep_copy_view(host), "384", "128");
  deep_copy(set, host);
  const typename Set::const_map_type reader = set;
  int right = 0;
  parallel_reduce(
      300, WEFT_LAMBDA(int i, int& n) { n += reader.valid_at(reader.find(Key('a', i))) == (i % 2 == 0) ? 1 : 0; },
      right);
  EXPECT_EQ(right, 300);
  EXPECT_ERROR(Set(view_alloc("cells"), std::size_t(-5)), "\"cells\"", "-5");
}

WEFT_DEFAULT_TEST(UnorderedMap, OwnsTheViewsThatAreItsValues) {
  const View<int*> value("value", 2);
  UnorderedMap<int, View<int*>, HostSpace> map(view_alloc("map", SequentialHostInit), 10);
  map.insert(3, value);
  map.rehash(1000);
  EXPECT_EQ(map.value_at(map.find(3)), value);
  EXPECT_EQ(value.use_count(), 2);
  map.clear();
  EXPECT_EQ(value.use_count(), 1);
}

WEFT_TEST(Bitset, MatchesAVectorOfBool) {
  for (const int size : {0, 1, 31, 64, 1001}) {
    const Bitset<Space> bits(size);
    bits.set();
    EXPECT_EQ(bits.count(), unsigned(size));
    int changed = 0;
    parallel_reduce(
        RangePolicy<Space>(0, size), WEFT_LAMBDA(int i, int& n) { n += bits.reset(scramble(i) % (size + 9)) ? 1 : 0; },
        changed);
    std::vector<bool> twin(size + 9, true);
    for (int i = 0; i < size; ++i) twin[scramble(i) % (size + 9)] = false;
    EXPECT_EQ(changed, std::count(twin.begin(), twin.begin() + size, false));

    const Bitset<HostSpace> host(size);
    deep_copy(host, ConstBitset<Space>(bits));
    for (int i = 0; i < size + 9; ++i) ASSERT_EQ(host.test(i), i < size && twin[i]);
    bits.clear();
    EXPECT_EQ(bits.count(), 0U);
  }
}

WEFT_DEFAULT_TEST(Bitset, SearchesSeeEveryBitAndNoMore) {
  const Bitset<HostSpace> bits(100);
  for (unsigned direction = 0; direction < 4; ++direction) {
    bits.clear();
    for (unsigned taken = 0; taken <= 100; ++taken) {
      pair<bool, unsigned> found(false, 45);
      for (unsigned k = 0; k < bits.max_hint() && !found.first; ++k)
        found = bits.find_any_unset_near(found.second, direction);
      ASSERT_EQ(found.first && bits.set(found.second), taken < 100);
      ASSERT_EQ(found.first, taken < 100);
    }
  }
  bits.reset(40);
  EXPECT_EQ(bits.find_any_set_near(40).second, 41U);
  EXPECT_EQ(bits.find_any_set_near(40, bits.BIT_SCAN_REVERSE).second, 39U);
  EXPECT_ERROR(deep_copy(bits, Bitset<HostSpace>(99)), "99", "100");
  EXPECT_ERROR(Bitset<HostSpace>("marks", std::size_t(-1)), "\"marks\"", "-1");
}

}  // namespace weft::test
