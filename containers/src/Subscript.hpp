// The parameter through which a container takes an index.
#pragma once

#include <type_traits>
#include <weft/View/Slice.hpp>

namespace weft::impl {

// An `Integer` that a real number does not silently become.
template <class Integer>
class Subscript {
 public:
  template <Index Given>
  WEFT_FORCEINLINE_FUNCTION constexpr Subscript(Given index) : value_(static_cast<Integer>(index)) {
    static_assert(!std::is_floating_point_v<Given>,
                  "weft: an index must be an integer, an enumerator or a class that converts to an integer");
  }

  WEFT_FORCEINLINE_FUNCTION constexpr operator Integer() const { return value_; }

 private:
  Integer value_;
};

}  // namespace weft::impl
