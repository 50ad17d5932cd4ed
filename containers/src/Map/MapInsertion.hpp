// What an insertion into an UnorderedMap reports, and what it does to a key that is already there.
#pragma once

#include <weft/Containers/Map/IndexPool.hpp>

namespace weft {

// What `UnorderedMap::insert` did. Exactly one of `success()`, `existing()` and `failed()` holds.
class UnorderedMapInsertResult {
 public:
  // A failure.
  constexpr UnorderedMapInsertResult() = default;

  // The result for a key at `index`, which is new or was there before.
  WEFT_FUNCTION constexpr UnorderedMapInsertResult(unsigned index, bool is_new) : index_(index), is_new_(is_new) {}

  // Whether this insertion added the key.
  WEFT_FUNCTION constexpr bool success() const { return !failed() && is_new_; }

  // Whether the key was already there.
  WEFT_FUNCTION constexpr bool existing() const { return !failed() && !is_new_; }

  // Whether the insertion was refused: the map was full, or between `begin_erase` and `end_erase`.
  WEFT_FUNCTION constexpr bool failed() const { return index_ == impl::no_index; }

  // Where the key is; the map's `invalid_index` if the insertion failed.
  WEFT_FUNCTION constexpr unsigned index() const { return index_; }

  // Whether an entry was taken and then given back. Never so after `insert`, which takes one only for a new key.
  WEFT_FUNCTION constexpr bool freed_existing() const { return has_freed_; }

  // Becomes the result for a key that was added at `index`.
  WEFT_FUNCTION constexpr void set_success(unsigned index) { *this = {index, true}; }

  // Becomes the result for a key that was already at `index`; `freed_existing()` then gives `has_freed`.
  WEFT_FUNCTION constexpr void set_existing(unsigned index, bool has_freed) {
    *this = {index, false};
    has_freed_ = has_freed;
  }

 private:
  unsigned index_ = impl::no_index;
  bool is_new_ = false;
  bool has_freed_ = false;
};

// What `UnorderedMap::insert` can do to the value of a key that is already there. `Values` is a View of the map's
// values, and `Index` its `size_type`.
template <class Values, class Index>
struct UnorderedMapInsertOpTypes {
  // The map's value, without const.
  using value_type = typename Values::non_const_value_type;

  // Keeps the value that is there.
  struct NoOp {
    // Does nothing.
    template <class AnyView>
    WEFT_FUNCTION void op(const AnyView& /*values*/, Index /*index*/, const value_type& /*value*/) const {}
  };

  // Adds the new value to the one that is there.
  struct AtomicAdd {
    // Adds `value` to `values(index)` atomically, since many threads may do so at once.
    template <class AnyView>
    WEFT_FUNCTION void op(const AnyView& values, Index index, const value_type& value) const {
      weft::atomic_add(values.data() + index, value);
    }
  };
};

}  // namespace weft
