// The keys of an UnorderedMap: a chain of entries per bucket, so that the load does not slow it down.
//
// Readers never wait. A writer locks its bucket only to add a key that it knows to be new, so no entry is taken in
// vain, and an insertion fails only when every entry holds a key. The holder of a lock waits for nothing.
#pragma once

#include <cstdint>
#include <string_view>
#include <weft/Atomics/AcquireRelease.hpp>
#include <weft/Containers/Map/MapInsertion.hpp>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Core.hpp>

namespace weft::impl {

// A link is an entry's index plus one, or 0 for none. Its top bit means "locked" in a bucket, and "holds a key" in an
// entry. So all zeros is an empty table. The bits of a bucket that its link does not need are a Bloom filter of its
// keys, which spares most new keys the walk along the chain.
inline constexpr unsigned link_flag = 1U << 31;

template <class Key>
struct HashEntry {
  Key key;
  unsigned next;
};

enum HashFlag : std::uint8_t { insert_has_failed, is_erasing, hash_flag_count };

template <class Table>
struct CountKeys {
  Table table;
  WEFT_FUNCTION void operator()(unsigned i, unsigned& count) const { count += table.holds_key(i) ? 1 : 0; }
};

template <class Table>
struct UnlinkErased {
  Table table;
  WEFT_FUNCTION void operator()(unsigned bucket) const { table.unlink_erased(bucket); }
};

template <class Key, class DeviceType, class Hasher, class EqualTo>
struct HashTable {
  using Space = typename DeviceType::execution_space;
  using Pool = IndexPool<DeviceType>;

  View<unsigned*, DeviceType> buckets;
  View<HashEntry<Key>*, DeviceType> entries;
  View<unsigned[hash_flag_count], DeviceType> flags;
  Pool pool;
  unsigned link_bits = 0;
  Hasher hasher;
  EqualTo equal_to;

  // A sixth more than `keys`, as Kokkos gives. Programs count on that room, and on growing by rehash(capacity()).
  static unsigned capacity_for(std::string_view label, std::size_t keys) {
    checked_size("UnorderedMap", label, "its capacity", keys, std::size_t{link_flag - Pool::granule} * 6 / 7);
    return round_up(greater(static_cast<unsigned>(keys + keys / 6), 1U), Pool::granule);
  }

  // `options` has an instance, and `size` is a result of capacity_for.
  template <class Options>
  HashTable(const Options& options, unsigned size, const Hasher& hash, const EqualTo& equal)
      : hasher(hash), equal_to(equal) {
    buckets = decltype(buckets)(options, size);
    entries = decltype(entries)(options, size);
    flags = decltype(flags)(options);
    pool = Pool(options, size);
    link_bits = weft::bit_width(size);
  }

  WEFT_FUNCTION unsigned capacity() const { return pool.capacity; }

  WEFT_FUNCTION bool holds_key(unsigned index) const {
    return index < capacity() && (load_word(&entries(index).next) & link_flag) != 0;
  }

  WEFT_FORCEINLINE_FUNCTION unsigned find(const Key& key) const {
    const unsigned hash = hash_of(key);
    const unsigned seen = load_acquire(bucket_of(hash));
    return (~seen & filter_of(hash)) == 0 ? search(key, link_in(seen), 0) : no_index;
  }

  // For a new key, `fill(index)` is called before any other thread can find it.
  template <class Fill>
  WEFT_FORCEINLINE_FUNCTION UnorderedMapInsertResult insert(const Key& key, const Fill& fill) const {
    const unsigned hash = hash_of(key);
    unsigned* const bucket = bucket_of(hash);
    const unsigned filter = filter_of(hash);
    unsigned index = no_index;
    bool is_new = false;
    unsigned searched = 0;  // chains grow at the front, so from this link on there is no need to look again
    // Lanes that run in lockstep leave together, and a lock is released in the turn that takes it.
    for (bool is_done = flags(is_erasing) != 0; any_lane(!is_done);) {
      if (is_done) continue;
      const unsigned seen = load_acquire(bucket);
      const unsigned front = link_in(seen);
      if ((~seen & filter) == 0) index = search(key, front, searched);
      searched = front;
      if (index != no_index) {
        is_done = true;
      } else if (seen < link_flag && compare_exchange_word(bucket, seen, seen | link_flag) == seen) {
        index = pool.take(hash, [&](unsigned offered) { return !holds_key(offered); });
        if (index != no_index) {
          entries(index).key = key;
          fill(index);
          store_word(&entries(index).next, front | link_flag);
        }
        store_release(bucket, index != no_index ? (seen ^ front) | filter | (index + 1) : seen);
        is_new = is_done = true;
      } else {
#ifndef WEFT_IMPL_DEVICE_PASS
        wait_for_lock_holder();
#endif
      }
    }
    if (index == no_index && is_new && load_word(&flags(insert_has_failed)) == 0)
      store_word(&flags(insert_has_failed), 1U);
    return {index, is_new};
  }

  // The entry stays in its chain until unlink_erased, so that others can walk past it.
  WEFT_FUNCTION bool erase(const Key& key) const {
    const unsigned index = flags(is_erasing) != 0 ? find(key) : no_index;
    return index != no_index && (weft::atomic_fetch_and(&entries(index).next, ~link_flag) & link_flag) != 0;
  }

  // Rebuilds a chain from the entries that still hold keys, and frees the others. Nothing else may be running.
  WEFT_FUNCTION void unlink_erased(unsigned bucket) const {
    if (bucket < pool.shards.size()) pool.reopen(bucket);
    unsigned front = 0, filter = 0;
    for (unsigned link = link_in(buckets(bucket)); link != 0;) {
      HashEntry<Key>& entry = entries(link - 1);
      const unsigned next = entry.next;
      if ((next & link_flag) != 0) {
        entry.next = front | link_flag;
        front = link;
        filter |= filter_of(hash_of(entry.key));
      } else {
        pool.offer_again(link - 1);
      }
      link = next & ~link_flag;
    }
    buckets(bucket) = filter | front;
  }

  bool flag(HashFlag which) const {
    unsigned value = 0;
    weft::deep_copy(value, weft::subview(flags, int{which}));
    return value != 0;
  }
  void set_flag(HashFlag which, bool value) const { weft::deep_copy(weft::subview(flags, int{which}), value ? 1 : 0); }

  void clear(const Space& space) const {
    const auto zero = [&](const auto& view) {
      const View<char*, DeviceType> bytes(reinterpret_cast<char*>(view.data()), view.size() * sizeof(*view.data()));
      weft::deep_copy(space, bytes, 0);
    };
    zero(buckets);
    zero(entries);
    zero(flags);
    zero(pool.shards);
  }

  // The capacities are equal.
  template <class Instance, class Other>
  void copy(const Instance& instance, const Other& other) {
    weft::deep_copy(instance, buckets, other.buckets);
    weft::deep_copy(instance, entries, other.entries);
    weft::deep_copy(instance, flags, other.flags);
    weft::deep_copy(instance, pool.shards, other.pool.shards);
    hasher = other.hasher;
    equal_to = other.equal_to;
  }

 private:
  // The top bits pick the bucket, and a program's own hash may be no more than the key.
  WEFT_FORCEINLINE_FUNCTION unsigned hash_of(const Key& key) const {
    return static_cast<unsigned>(static_cast<std::uint64_t>(hasher(key)) * 0x9E3779B97F4A7C15 >> 32);
  }

  WEFT_FORCEINLINE_FUNCTION unsigned* bucket_of(unsigned hash) const {
    return &buckets(std::uint64_t{hash} * capacity() >> 32);
  }

  WEFT_FORCEINLINE_FUNCTION unsigned link_in(unsigned bucket) const { return bucket & ((1U << link_bits) - 1); }

  // One of the bits between the link and the flag, or 0 if there are none.
  WEFT_FORCEINLINE_FUNCTION unsigned filter_of(unsigned hash) const {
    return 1U << (link_bits + hash % 64 * (31 - link_bits) / 64) & ~link_flag;
  }

  WEFT_FORCEINLINE_FUNCTION unsigned search(const Key& key, unsigned link, unsigned last_link) const {
    while (link != last_link) {
      const HashEntry<Key>& entry = entries(link - 1);
      const unsigned next = load_word(&entry.next);
      if ((next & link_flag) != 0 && equal_to(entry.key, key)) return link - 1;
      link = next & ~link_flag;
    }
    return no_index;
  }
};

}  // namespace weft::impl
