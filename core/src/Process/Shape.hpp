// Extents and strides without their types, so that checks, messages and copies are compiled once.
#pragma once

#include <cstddef>
#include <string>

namespace weft::impl {

inline constexpr int max_rank = 8;

struct Shape {
  int rank = 0;
  std::size_t extent[max_rank] = {};
  std::size_t stride[max_rank] = {};  // in elements

  std::size_t size() const;
  // Elements from the lowest address to the highest, if there are any.
  std::size_t span() const;
  // The same extents with no gaps, keeping the order of the strides.
  Shape packed() const;
};

// One dimension of `size` adjacent elements.
inline Shape flat_shape(std::size_t size) { return {1, {size}, {1}}; }

// "(3, 4)". Values with the top bit set are shown as the negative numbers that they were.
std::string format_list(const std::size_t* values, int count);

// A walk over two arrays of equal extents, in the fewest dimensions, the destination's fastest first.
struct CopyPlan {
  static constexpr int max_dimensions = max_rank + 1;  // one more for the words of an element

  int rank = 1;
  // Dimensions past the rank have extent 1.
  std::size_t extent[max_dimensions] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
  std::size_t to_stride[max_dimensions] = {1};
  std::size_t from_stride[max_dimensions] = {1};
  // The source's fastest dimension is not the first; it is then the second.
  bool transposes = false;

  // With `words` above 1, the walk is over that many adjacent parts of each element.
  CopyPlan(const Shape& to, const Shape& from, std::size_t words = 1);

  std::size_t size() const;
  bool is_contiguous() const { return rank == 1 && to_stride[0] == 1 && from_stride[0] == 1; }
};

}  // namespace weft::impl
