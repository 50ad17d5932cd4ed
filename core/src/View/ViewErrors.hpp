// The cold half of View: checks of sizes, and the text of errors.
#pragma once

#include <cstddef>
#include <string_view>
#include <weft/Process/Shape.hpp>

namespace weft::impl {

// `given` holds max_rank extents. `fixed` has the View's rank, and its fixed extents or 0.
[[noreturn]] void throw_bad_extents(std::string_view label, const std::size_t* given, const Shape& fixed);
[[noreturn]] void throw_bad_padding(std::string_view label, const Shape& shape);
[[noreturn]] void throw_bad_conversion(std::string_view label, const Shape& from, const Shape& to);
[[noreturn]] void throw_out_of_bounds(std::string_view label, const std::size_t* indices, int count,
                                      const Shape& shape);
[[noreturn]] void throw_bad_slice(std::string_view label, int dimension, std::size_t first, std::size_t last,
                                  const Shape& shape);

// The bytes that `shape` spans. Throws if that, or the number of elements, overflows.
std::size_t span_in_bytes(std::string_view label, const Shape& shape, std::size_t element_bytes);

}  // namespace weft::impl
