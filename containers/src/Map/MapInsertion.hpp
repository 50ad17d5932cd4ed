// What an insertion into an UnorderedMap reports, and what it does to a key that is already there.
#pragma once

#include <weft/Containers/Map/IndexPool.hpp>

namespace weft {

class UnorderedMapInsertResult {
 public:
  constexpr UnorderedMapInsertResult() = default;
  WEFT_FUNCTION constexpr UnorderedMapInsertResult(unsigned index, bool is_new) : index_(index), is_new_(is_new) {}

  // Exactly one of these three holds.
  WEFT_FUNCTION constexpr bool success() const { return !failed() && is_new_; }
  WEFT_FUNCTION constexpr bool existing() const { return !failed() && !is_new_; }
  WEFT_FUNCTION constexpr bool failed() const { return index_ == impl::no_index; }

  // Where the key is, unless the insertion failed.
  WEFT_FUNCTION constexpr unsigned index() const { return index_; }

  // Whether an entry was taken and then given back. An insertion takes one only once it knows that the key is new.
  WEFT_FUNCTION constexpr bool freed_existing() const { return has_freed_; }

  WEFT_FUNCTION constexpr void set_success(unsigned index) { *this = {index, true}; }
  WEFT_FUNCTION constexpr void set_existing(unsigned index, bool has_freed) {
    *this = {index, false};
    has_freed_ = has_freed;
  }

 private:
  unsigned index_ = impl::no_index;
  bool is_new_ = false;
  bool has_freed_ = false;
};

// `op` is called when the key is already there, perhaps by many threads at once.
template <class Values, class Index>
struct UnorderedMapInsertOpTypes {
  using value_type = typename Values::non_const_value_type;

  struct NoOp {
    template <class AnyView>
    WEFT_FUNCTION void op(const AnyView& /*values*/, Index /*index*/, const value_type& /*value*/) const {}
  };

  struct AtomicAdd {
    template <class AnyView>
    WEFT_FUNCTION void op(const AnyView& values, Index index, const value_type& value) const {
      weft::atomic_add(values.data() + index, value);
    }
  };
};

}  // namespace weft
