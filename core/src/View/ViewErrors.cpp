#include <algorithm>
#include <cstdint>
#include <weft/Base/Message.hpp>
#include <weft/Memory/Layout.hpp>
#include <weft/View/ViewErrors.hpp>

namespace weft::impl {
namespace {

std::string extents_of(const Shape& shape) { return format_list(shape.extent, shape.rank); }

}  // namespace

void throw_bad_extents(std::string_view label, const std::size_t* given, const Shape& fixed) {
  int count = max_rank;
  while (count > 0 && given[count - 1] == unspecified) --count;
  const auto needed = static_cast<int>(std::count(fixed.extent, fixed.extent + fixed.rank, 0));
  const std::string start =
      concatenate("the View ", quote(label), " was given the extents ", format_list(given, count));

  for (int d = 0; d < count; ++d)
    if (given[d] > PTRDIFF_MAX && (d < needed || given[d] != unspecified)) fail(start, ", one of which is negative");
  for (int d = needed; d < std::min(count, fixed.rank); ++d)
    if (given[d] != unspecified && given[d] != fixed.extent[d])
      fail(start, ", but its type fixes extent ", d, " at ", fixed.extent[d]);
  fail(start, ", but it has rank ", fixed.rank, " and needs ", needed, " at run time",
       count < needed ? " (an extent of -1 counts as left out)" : "");
}

void throw_bad_padding(std::string_view label, const Shape& shape) {
  fail("the View ", quote(label), " was given a layout with padding, but its type fixes the strides at ",
       format_list(shape.stride, shape.rank), "; give all of its extents at run time");
}

void throw_bad_conversion(std::string_view label, const Shape& from, const Shape& to) {
  fail("the View ", quote(label), " has extents ", extents_of(from), " and strides ",
       format_list(from.stride, from.rank), ", but the type that it is assigned to needs extents ", extents_of(to),
       " and strides ", format_list(to.stride, to.rank));
}

void throw_out_of_bounds(std::string_view label, const std::size_t* indices, int count, const Shape& shape) {
  fail("the View ", quote(label), " was accessed at ", format_list(indices, count), ", outside its extents ",
       extents_of(shape));
}

void throw_bad_slice(std::string_view label, int dimension, std::size_t first, std::size_t last, const Shape& shape) {
  fail("a subview of ", quote(label), " takes [", static_cast<std::ptrdiff_t>(first), ", ",
       static_cast<std::ptrdiff_t>(last), ") of dimension ", dimension, ", outside its extents ", extents_of(shape));
}

std::size_t span_in_bytes(std::string_view label, const Shape& shape, std::size_t element_bytes) {
  if (std::count(shape.extent, shape.extent + shape.rank, 0) > 0) return 0;
  bool overflows = false;
  std::ptrdiff_t size = 1;
  std::ptrdiff_t span = 1;
  for (int d = 0; d < shape.rank; ++d) {
    std::ptrdiff_t reach = 0;
    overflows |= __builtin_mul_overflow(size, shape.extent[d], &size);
    overflows |= __builtin_mul_overflow(shape.extent[d] - 1, shape.stride[d], &reach);
    overflows |= __builtin_add_overflow(span, reach, &span);
  }
  overflows |= __builtin_mul_overflow(span, element_bytes, &span);
  if (overflows)
    fail("the size of the View ", quote(label), " overflows: it has extents ", extents_of(shape), " and elements of ",
         element_bytes, " bytes");
  return static_cast<std::size_t>(span);
}

}  // namespace weft::impl
