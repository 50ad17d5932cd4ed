// The parameter through which a container takes an index.
#pragma once

#include <weft/Base/Index.hpp>

namespace weft::impl {

// An `Integer` that a real number does not silently become.
template <class Integer>
class Subscript {
 public:
  template <Index Given>
  WEFT_FORCEINLINE_FUNCTION constexpr Subscript(Given index) : value_(static_cast<Integer>(index)) {
    check_indices<Given>();
  }

  WEFT_FORCEINLINE_FUNCTION constexpr operator Integer() const { return value_; }

 private:
  Integer value_;
};

}  // namespace weft::impl
