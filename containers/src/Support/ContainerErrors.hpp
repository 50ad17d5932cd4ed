// The text of the containers' errors. `container` is the name of the type, and `what` that of a quantity.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Memory/BitCopy.hpp>

namespace weft::impl {

[[noreturn]] void throw_outside(const char* container, std::string_view label, const char* what, std::int64_t value,
                                std::int64_t least, std::int64_t most);
[[noreturn]] void throw_unequal(const char* container, std::string_view label, const char* what, std::size_t value,
                                std::size_t wanted);

// A negative number that was converted to `value` is reported as it was written.
inline std::size_t checked_size(const char* container, std::string_view label, const char* what, std::size_t value,
                                std::size_t most, std::size_t least = 0) {
  if (value < least || value > most)
    throw_outside(container, label, what, static_cast<std::int64_t>(value), static_cast<std::int64_t>(least),
                  static_cast<std::int64_t>(most < INT64_MAX ? most : INT64_MAX));
  return value;
}

void require_equal_extents(const char* action, const RawArray& a, const RawArray& b);

}  // namespace weft::impl
