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

// With a const key it takes no insertions; with a const value, it is read-only.
template <class Key, class Value, class Space = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>, class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap {
 public:
  using key_type = std::remove_const_t<Key>;
  using value_type = std::remove_const_t<Value>;
  using const_key_type = const Key;
  using const_value_type = const Value;
  using declared_key_type = Key;
  using declared_value_type = Value;
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = Space;
  using hasher_type = Hasher;
  using equal_to_type = EqualTo;
  using size_type = std::uint32_t;
  using insert_result = UnorderedMapInsertResult;

  using declared_map_type = UnorderedMap;
  using insertable_map_type = UnorderedMap<key_type, value_type, Space, Hasher, EqualTo>;
  using modifiable_map_type = UnorderedMap<const Key, value_type, Space, Hasher, EqualTo>;
  using const_map_type = UnorderedMap<const Key, const Value, Space, Hasher, EqualTo>;
  using host_mirror_type =
      UnorderedMap<Key, Value, typename ViewTraits<int, Space>::host_mirror_space, Hasher, EqualTo>;
  using HostMirror = host_mirror_type;

  static constexpr bool is_set = std::is_void_v<Value>;
  static constexpr bool has_const_key = std::is_const_v<Key>;
  static constexpr bool has_const_value = is_set || std::is_const_v<Value>;
  static constexpr bool is_insertable_map = !has_const_key && !std::is_const_v<Value>;
  static constexpr bool is_modifiable_map = has_const_key && !has_const_value;
  static constexpr bool is_const_map = has_const_key && has_const_value;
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
  using default_op_type = NoOp;

  UnorderedMap(std::size_t least_capacity = 0, const Hasher& hasher = {}, const EqualTo& equal_to = {})
      : UnorderedMap(view_alloc(), least_capacity, hasher, equal_to) {}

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

  // These work in kernels, and on the host if it reaches the memory.

  WEFT_FUNCTION size_type capacity() const { return table_.capacity(); }
  WEFT_FUNCTION size_type hash_capacity() const { return table_.capacity(); }
  WEFT_FUNCTION constexpr bool is_allocated() const { return table_.entries.is_allocated(); }

  // Fails only if the key is new and the map is full, or between begin_erase and end_erase.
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

  // True for the one call that removes the key. It does nothing except between begin_erase and end_erase.
  WEFT_FUNCTION bool erase(const key_type& key) const { return is_insertable_map && table_.erase(key); }

  // The key's index, which lasts until it is erased or the map is rehashed; or invalid_index.
  WEFT_FORCEINLINE_FUNCTION size_type find(const key_type& key) const { return table_.find(key); }
  WEFT_FORCEINLINE_FUNCTION bool exists(const key_type& key) const { return find(key) != invalid_index; }

  WEFT_FUNCTION bool valid_at(Position index) const { return table_.holds_key(index); }
  WEFT_FUNCTION key_type key_at(Position index) const {
    return index < capacity() ? table_.entries(size_type{index}).key : key_type();
  }
  WEFT_FUNCTION std::conditional_t<std::is_const_v<Value>, const Stored&, Stored&> value_at(Position index) const {
    static_assert(!is_set, "weft::UnorderedMap: a set has no values");
    return values_(size_type{index});
  }

  // The rest are for the host. They wait for earlier work, and are complete on return.

  size_type size() const {
    weft::fence("weft::UnorderedMap::size");
    unsigned count = 0;
    weft::parallel_reduce("weft::UnorderedMap::size", Indices(0, capacity()), impl::CountKeys<Table>{table_}, count);
    return count;
  }

  // Whether one has found the map full, since the last clear, rehash or reset_failed_insert_flag.
  bool failed_insert() const { return table_.flag(impl::insert_has_failed); }
  void reset_failed_insert_flag() const { table_.set_flag(impl::insert_has_failed, false); }

  void clear() const {
    impl::between_fences<execution_space>("weft::UnorderedMap::clear", [&](const auto& space) {
      table_.clear(space);
      if constexpr (host_manages_values) weft::deep_copy(space, values_, Stored());
    });
  }

  // Moves to new memory, with room for a sixth more than that many keys, or than those it has. Copies keep the old
  // memory. Kokkos' second argument lets an insertion give up early, which here none does.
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

  bool erasable() const { return is_insertable_map && table_.flag(impl::is_erasing); }

  // Each returns whether it changed the mode.
  bool begin_erase() const {
    if (!is_insertable_map || erasable()) return false;
    table_.set_flag(impl::is_erasing, true);
    return true;
  }
  bool end_erase() const {
    if (!erasable()) return false;
    weft::parallel_for("weft::UnorderedMap::end_erase", Indices(0, capacity()), impl::UnlinkErased<Table>{table_});
    table_.set_flag(impl::is_erasing, false);
    return true;
  }

  // Becomes an empty map with the capacity of `other`.
  template <class OtherKey, class OtherValue, class OtherSpace>
  void allocate_view(const UnorderedMap<OtherKey, OtherValue, OtherSpace, Hasher, EqualTo>& other) {
    *this = other.template impl_empty_like<UnorderedMap>();
  }

  // Takes the contents of `other`, at the same indices. The capacities must be equal.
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

  template <class OtherKey, class OtherValue, class OtherSpace>
  void create_copy_view(const UnorderedMap<OtherKey, OtherValue, OtherSpace, Hasher, EqualTo>& other) {
    UnorderedMap copy = other.template impl_empty_like<UnorderedMap>();
    copy.deep_copy_view(other);
    *this = copy;
  }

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

// If the capacities differ, `to` moves to new memory.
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
