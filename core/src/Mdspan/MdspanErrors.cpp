#include <stdexcept>
#include <weft/Base/Message.hpp>
#include <weft/Mdspan/MdspanErrors.hpp>
#include <weft/Mdspan/MdspanExtents.hpp>
#include <weft/Process/Shape.hpp>

namespace weft::impl {
namespace {

std::string format_sizes(SizeList values) { return format_list(values.begin(), static_cast<int>(values.size())); }

std::string format_shape(const Shape& shape) {
  return concatenate("extents ", format_list(shape.extent, shape.rank), " and strides ",
                     format_list(shape.stride, shape.rank));
}

std::string bad_index_text(SizeList indices, SizeList sizes) {
  return concatenate("an mdspan was accessed at ", format_sizes(indices), ", outside its extents ",
                     format_sizes(sizes));
}

}  // namespace

void throw_bad_mdspan_extents(SizeList given, SizeList fixed, std::size_t largest) {
  const std::string start = concatenate("an mdspan was given the extents ", format_sizes(given));
  for (std::size_t d = 0; d < given.size() && given.size() == fixed.size(); ++d)
    if (const std::size_t needed = fixed.begin()[d]; needed != dynamic_extent && needed != given.begin()[d])
      fail(start, ", but its type fixes extent ", d, " at ", needed);
  fail(start, ", but its index type needs each to be from 0 to ", largest);
}

void throw_bad_mdspan_strides(SizeList sizes, SizeList given, SizeList needed) {
  fail("an mdspan has extents ", format_sizes(sizes), " and strides ", format_sizes(given),
       ", but the layout that it is converted to needs strides ", format_sizes(needed));
}

void throw_bad_mdspan_padding(std::ptrdiff_t given, std::size_t fixed) {
  fail("a padded layout was given the padding ", given,
       fixed == dynamic_extent ? ", which is negative" : concatenate(", but its type fixes it at ", fixed));
}

void throw_bad_mdspan_index(SizeList indices, SizeList sizes) { fail(bad_index_text(indices, sizes)); }

void throw_mdspan_out_of_range(SizeList indices, SizeList sizes) {
  throw std::out_of_range("weft: " + bad_index_text(indices, sizes));
}

void throw_bad_mdspan_slice(std::size_t dimension, std::size_t first, std::size_t length, std::size_t step,
                            std::size_t extent) {
  fail("a submdspan takes [", static_cast<std::ptrdiff_t>(first), ", ", static_cast<std::ptrdiff_t>(first + length),
       ") in steps of ", static_cast<std::ptrdiff_t>(step), " from dimension ", dimension, ", whose extent is ",
       extent);
}

void throw_small_container(std::size_t size, std::size_t needed) {
  fail("an mdarray was given a container of ", size, " elements, but its mapping needs ", needed);
}

void throw_bad_view_of_mdspan(const Shape& from, const Shape& to) {
  fail("an mdspan has ", format_shape(from), ", but the View that it is converted to needs ", format_shape(to));
}

void throw_bad_mdspan_of_view(std::string_view label, const Shape& from, const Shape& to, bool is_too_large) {
  fail("the View ", quote(label), " has ", format_shape(from), ", but the mdspan that it is converted to ",
       is_too_large ? "has too narrow an index type" : concatenate("needs ", format_shape(to)));
}

}  // namespace weft::impl
