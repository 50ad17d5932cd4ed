// The text of mdspan's errors.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <weft/Process/Shape.hpp>

namespace weft::impl {

using SizeList = std::initializer_list<std::size_t>;

[[noreturn]] void throw_bad_mdspan_extents(SizeList given, SizeList fixed, std::size_t largest);
[[noreturn]] void throw_bad_mdspan_strides(SizeList sizes, SizeList given, SizeList needed);
[[noreturn]] void throw_bad_mdspan_padding(std::ptrdiff_t given, std::size_t fixed);
[[noreturn]] void throw_bad_mdspan_index(SizeList indices, SizeList sizes);
// The same as a std::out_of_range, which the standard asks of `at`.
[[noreturn]] void throw_mdspan_out_of_range(SizeList indices, SizeList sizes);
[[noreturn]] void throw_bad_mdspan_slice(std::size_t dimension, std::size_t first, std::size_t length, std::size_t step,
                                         std::size_t extent);
[[noreturn]] void throw_small_container(std::size_t size, std::size_t needed);
[[noreturn]] void throw_bad_view_of_mdspan(const Shape& from, const Shape& to);
[[noreturn]] void throw_bad_mdspan_of_view(std::string_view label, const Shape& from, const Shape& to,
                                           bool is_too_large);

}  // namespace weft::impl
