// A hash map, or with `void` values a set, that many threads fill at once. Its capacity changes only on the host.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <weft/Containers/Map/Hash.hpp>
#include <weft/Containers/Map/HashTable.hpp>
#include <weft/Containers/Support/Subscript.hpp>

namespace weft {
namespace impl {

template <class Map>
struct Reinsert {
  Map to, from;

  WEFT_FUNCTION void operator()(unsigned i) const {
    if (!from.valid_at(i)) return;
    if constexpr (Map::is_set) to.insert(from.key_at(i));
    else to.insert(from.key_at(i), from.value_at(i));
  }
};

}  // namespace impl

// A hash map, or with `void` values a set, that kernels of `Space` fill and search at once. Its capacity changes only
// on the host, and copies share the contents. A key is plain data; values may be Views if the host reaches the memory.
// With a const key it takes no insertions; with a const value, it is read-only.
//
// The members that kernels can call also work on the host, if it reaches the memory. Those for the host alone wait for
// earlier work, and are complete on return.
template <class Key, class Value, class Space = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>, class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap {
 public:
  // The template's argument, without const.
  using key_type = std::remove_const_t<Key>;
  using value_type = std::remove_const_t<Value>;
  // The template's argument, with const.
  using const_key_type = const Key;
  using const_value_type = const Value;
  // The template's argument, as it was given.
  using declared_key_type = Key;
  using declared_value_type = Value;
  // Where its kernels run.
  using execution_space = typename Space::execution_space;
  // Where its entries are.
  using memory_space = typename Space::memory_space;
  // `Space`, as it was given.
  using device_type = Space;
  // Called with a key, it gives an integer that is the same for equal keys.
  using hasher_type = Hasher;
  // Called with two keys, it says whether they are one.
  using equal_to_type = EqualTo;
  // The type of an entry's index, and of counts.
  using size_type = std::uint32_t;
  // What `insert` returns.
  using insert_result = UnorderedMapInsertResult;

  // This type.
  using declared_map_type = UnorderedMap;
  // This map with no const, which takes insertions.
  using insertable_map_type = UnorderedMap<key_type, value_type, Space, Hasher, EqualTo>;
  // This map with const keys, whose values may still be changed.
  using modifiable_map_type = UnorderedMap<const Key, value_type, Space, Hasher, EqualTo>;
  // This map with const keys and const values.
  using const_map_type = UnorderedMap<const Key, const Value, Space, Hasher, EqualTo>;
  // What `create_mirror` returns: this map in memory that the host reaches.
  using host_mirror_type =
      UnorderedMap<Key, Value, typename ViewTraits<int, Space>::host_mirror_space, Hasher, EqualTo>;
  using HostMirror = host_mirror_type;

  // Whether `Value` is `void`.
  static constexpr bool is_set = std::is_void_v<Value>;
  // Whether `Key` is const.
  static constexpr bool has_const_key = std::is_const_v<Key>;
  // Whether `Value` is const or `void`.
  static constexpr bool has_const_value = is_set || std::is_const_v<Value>;
  // Whether keys can be inserted and erased: neither `Key` nor `Value` is const.
  static constexpr bool is_insertable_map = !has_const_key && !std::is_const_v<Value>;
  // Whether the values can be changed, but not the keys.
  static constexpr bool is_modifiable_map = has_const_key && !has_const_value;
  // Whether nothing can be changed.
  static constexpr bool is_const_map = has_const_key && has_const_value;
  // What `find` returns for a key that is not there.
  static constexpr size_type invalid_index = impl::no_index;

 private:
  template <class, class, class, class, class>
  friend class UnorderedMap;

  static_assert(std::is_trivially_destructible_v<Key>, "weft::UnorderedMap: a key must be plain data");

  using DeviceType = Device<execution_space, memory_space>;
  using Table = impl::HashTable<key_type, DeviceType, Hasher, EqualTo>;
  // A set has no values, but its `insert` takes and ignores one.
  using Stored = std::conditional_t<is_set, int, value_type>;
  using Values = View<Stored*, DeviceType>;
  using NoOp = typename UnorderedMapInsertOpTypes<Values, size_type>::NoOp;
  using Position = impl::Subscript<size_type>;
  using Indices = RangePolicy<execution_space, IndexType<unsigned>>;

  // Values such as Views count their owners only on the host.
  static constexpr bool host_manages_values =
      !std::is_trivially_copyable_v<Stored> && impl::host_reaches(memory_space::impl_kind);

 public:
  // What `insert` does by default to the value of a key that is already there: nothing.
  using default_op_type = NoOp;

  // An empty map. Its capacity is 7/6 of `least_capacity`, rounded up to a multiple of 128 and never 0. Throws unless
  // that is below 2^31.
  UnorderedMap(std::size_t least_capacity = 0, const Hasher& hasher = {}, const EqualTo& equal_to = {})
      : UnorderedMap(view_alloc(), least_capacity, hasher, equal_to) {}

  // An empty map for `least_capacity` keys, with a label or `view_alloc` options. It is ordered on any instance among
  // those.
  template <impl::LabelOrOptions<void*> Options>
  UnorderedMap(const Options& label_or_options, std::size_t least_capacity = 0, const Hasher& hasher = {},
               const EqualTo& equal_to = {})
      : UnorderedMap(Exactly{Table::capacity_for(label_in(impl::as_options(label_or_options)), least_capacity)},
                     impl::as_options(label_or_options), hasher, equal_to) {}

  // Shares the contents of `other`. It may add const.
  template <class OtherKey, class OtherValue, class OtherSpace>
    requires((std::is_same_v<Key, OtherKey> || std::is_same_v<Key, const OtherKey>) &&
             (std::is_same_v<Value, OtherValue> || std::is_same_v<Value, const OtherValue>) &&
             std::is_same_v<typename OtherSpace::device_type, typename Space::device_type>)
  WEFT_FUNCTION UnorderedMap(const UnorderedMap<OtherKey, OtherValue, OtherSpace, Hasher, EqualTo>& other)
      : table_(other.table_), values_(other.values_) {}

  // The number of entries, which every index is below.
  WEFT_FUNCTION size_type capacity() const { return table_.capacity(); }

  // The number of buckets, which equals `capacity()`.
  WEFT_FUNCTION size_type hash_capacity() const { return table_.capacity(); }

  // Whether it has memory for entries.
  WEFT_FUNCTION constexpr bool is_allocated() const { return table_.entries.is_allocated(); }

  // Adds the key with `value`; if the key is there, it calls `on_existing.op(values, index, value)` instead. It fails
  // only if the key is new and the map is full, or between `begin_erase` and `end_erase`. A set ignores the value.
  template <class InsertOp = NoOp>
  WEFT_FORCEINLINE_FUNCTION insert_result insert(const key_type& key, const Stored& value = Stored(),
                                                 const InsertOp& on_existing = {}) const {
    static_assert(is_insertable_map, "weft::UnorderedMap: a map of const keys or values takes no insertions");
    static_assert(!is_set || std::is_same_v<InsertOp, NoOp>, "weft::UnorderedMap: a set has no values to combine");
    const insert_result result = table_.insert(key, [&](unsigned index) {
      if (!is_set) values_(index) = value;
    });
    if (result.existing()) on_existing.op(values_, result.index(), value);
    return result;
  }

  // True for the one call that removes the key. It does nothing except between `begin_erase` and `end_erase`.
  WEFT_FUNCTION bool erase(const key_type& key) const { return is_insertable_map && table_.erase(key); }

  // The key's index, which lasts until it is erased or the map is rehashed; or `invalid_index`. It may run beside
  // insertions.
  WEFT_FORCEINLINE_FUNCTION size_type find(const key_type& key) const { return table_.find(key); }

  // Whether the map has the key. It may run beside insertions.
  WEFT_FORCEINLINE_FUNCTION bool exists(const key_type& key) const { return find(key) != invalid_index; }

  // Whether that entry holds a key; false past the capacity. Scan the indices in a later kernel than the one that
  // inserts.
  WEFT_FUNCTION bool valid_at(Position index) const { return table_.holds_key(index); }

  // The key of an entry that holds one; a default key past the capacity.
  WEFT_FUNCTION key_type key_at(Position index) const {
    return index < capacity() ? table_.entries(size_type{index}).key : key_type();
  }

  // The value of an entry. The index must be below the capacity.
  WEFT_FUNCTION std::conditional_t<std::is_const_v<Value>, const Stored&, Stored&> value_at(Position index) const {
    static_assert(!is_set, "weft::UnorderedMap: a set has no values");
    return values_(size_type{index});
  }

  // Counts the keys, in time proportional to the capacity. For the host.
  size_type size() const {
    weft::fence("weft::UnorderedMap::size");
    unsigned count = 0;
    weft::parallel_reduce("weft::UnorderedMap::size", Indices(0, capacity()), impl::CountKeys<Table>{table_}, count);
    return count;
  }

  // Whether an insertion has found the map full since the last `clear`, `rehash` or `reset_failed_insert_flag`. For the
  // host.
  bool failed_insert() const { return table_.flag(impl::insert_has_failed); }

  // Makes `failed_insert` false. For the host.
  void reset_failed_insert_flag() const { table_.set_flag(impl::insert_has_failed, false); }

  // Removes every key, and ends any erasing; the capacity stays. For the host.
  void clear() const {
    impl::between_fences<execution_space>("weft::UnorderedMap::clear", [&](const auto& space) {
      table_.clear(space);
      if constexpr (host_manages_values) weft::deep_copy(space, values_, Stored());
    });
  }

  // Moves to new memory, with the capacity for that many keys or for those it has, whichever is more. Indices change,
  // and copies keep the old memory. The second argument has no effect, since no insertion gives up early. A map that
  // takes no insertions does nothing, and returns false. For the host.
  bool rehash(std::size_t least_capacity = 0, bool /*is_bounded*/ = true) {
    if constexpr (is_insertable_map) {
      using Worker = std::conditional_t<host_manages_values, DefaultHostExecutionSpace, execution_space>;
      const UnorderedMap fresh(label(), impl::greater<std::size_t>(least_capacity, size()), table_.hasher,
                               table_.equal_to);
      weft::parallel_for("weft::UnorderedMap::rehash", RangePolicy<Worker, IndexType<unsigned>>(0, capacity()),
                         impl::Reinsert<UnorderedMap>{fresh, *this});
      Worker().fence("weft::UnorderedMap::rehash");
      *this = fresh;
    }
    return is_insertable_map;
  }

  // Whether it is between `begin_erase` and `end_erase`. For the host.
  bool erasable() const { return is_insertable_map && table_.flag(impl::is_erasing); }

  // Lets `erase` work, and makes insertions fail, until `end_erase`. Returns false, and does nothing, if that is so
  // already or the map takes no insertions. For the host.
  bool begin_erase() const {
    if (!is_insertable_map || erasable()) return false;
    table_.set_flag(impl::is_erasing, true);
    return true;
  }

  // Frees the erased entries and allows insertions again; other keys keep their indices. Returns false if it was not
  // erasing. For the host.
  bool end_erase() const {
    if (!erasable()) return false;
    weft::parallel_for("weft::UnorderedMap::end_erase", Indices(0, capacity()), impl::UnlinkErased<Table>{table_});
    table_.set_flag(impl::is_erasing, false);
    return true;
  }

  // Becomes an empty map, in new memory, with the capacity of `other`. For the host.
  template <class OtherKey, class OtherValue, class OtherSpace>
  void allocate_view(const UnorderedMap<OtherKey, OtherValue, OtherSpace, Hasher, EqualTo>& other) {
    *this = other.template impl_empty_like<UnorderedMap>();
  }

  // Takes the contents of `other`, at the same indices. Throws if the capacities differ. For the host.
  template <class OtherKey, class OtherValue, class OtherSpace>
  void deep_copy_view(const UnorderedMap<OtherKey, OtherValue, OtherSpace, Hasher, EqualTo>& other) {
    static_assert(std::is_same_v<const Key, const OtherKey> && std::is_same_v<const Value, const OtherValue>,
                  "weft::deep_copy: the two maps must have the same key and value types");
    if (other.capacity() != capacity())
      impl::throw_unequal("UnorderedMap", label(), "the capacity of a map to copy", other.capacity(), capacity());
    using Copier = impl::copy_space_t<Values, decltype(other.values_)>;
    impl::between_fences<Copier>("weft::deep_copy", [&](const auto& space) {
      table_.copy(space, other.table_);
      if constexpr (!is_set) weft::deep_copy(space, values_, other.values_);
    });
  }

  // Becomes a copy of `other`, in new memory, with the same capacity and indices. For the host.
  template <class OtherKey, class OtherValue, class OtherSpace>
  void create_copy_view(const UnorderedMap<OtherKey, OtherValue, OtherSpace, Hasher, EqualTo>& other) {
    UnorderedMap copy = other.template impl_empty_like<UnorderedMap>();
    copy.deep_copy_view(other);
    *this = copy;
  }

  // The label that it was made with, by default "UnorderedMap".
  std::string label() const { return table_.entries.label(); }

  template <class Map>
  Map impl_empty_like() const {
    return Map(typename Map::Exactly{capacity()}, impl::as_options(label()), table_.hasher, table_.equal_to);
  }

 private:
  // A capacity with no room added.
  struct Exactly {
    unsigned capacity;
  };

  template <class Options>
  UnorderedMap(Exactly size, const Options& options, const Hasher& hasher, const EqualTo& equal_to)
      : table_(with_instance(options), size.capacity, hasher, equal_to) {
    if constexpr (host_manages_values) values_ = Values(view_alloc(label(), SequentialHostInit), capacity());
    else if constexpr (!is_set) values_ = Values(with_instance(options), capacity());
    if constexpr (!Options::has_instance) weft::fence("weft::UnorderedMap");
  }

  template <class Options>
  static std::string label_in(const Options& options) {
    return options.label.empty() ? "UnorderedMap" : options.label;
  }

  // With an instance, so that the several allocations need one fence.
  template <class Options>
  static auto with_instance(const Options& options) {
    if constexpr (Options::has_instance) return view_alloc(label_in(options), options.instance);
    else return view_alloc(label_in(options), execution_space());
  }

  Table table_;
  Values values_;
};

// Gives `to` the contents of `from`, at the same indices; if the capacities differ, `to` moves to new memory. It waits
// for earlier work, and is complete on return.
template <class... ToArguments, class... FromArguments>
void deep_copy(UnorderedMap<ToArguments...>& to, const UnorderedMap<FromArguments...>& from) {
  if (to.capacity() == from.capacity()) to.deep_copy_view(from);
  else to.create_copy_view(from);
}

// An empty map on the host, with the same capacity.
template <class... Arguments>
typename UnorderedMap<Arguments...>::host_mirror_type create_mirror(const UnorderedMap<Arguments...>& map) {
  return map.template impl_empty_like<typename UnorderedMap<Arguments...>::host_mirror_type>();
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
