// What precedes the elements in a .npy file, of version 1, 2 or 3.
#pragma once

#include <string>
#include <string_view>
#include <weft/Interop/Common/NumberType.hpp>
#include <weft/Process/Shape.hpp>

namespace weft::impl {

struct NpyHeader {
  static constexpr std::size_t most_bytes = 65536 + 12;

  NumberType type;
  bool is_swapped = false;  // its bytes are not in this machine's order
  bool is_fortran_order = false;
  int rank = 0;
  std::size_t extent[max_rank] = {};
  std::size_t bytes = 0;  // of the header itself

  // `start` is the file's first `most_bytes`, or all of it. Throws Error, with a reason to follow the file's name.
  // The size of the elements then fits a ptrdiff_t, whichever extents are 0.
  static NpyHeader parse(std::string_view start);

  // With the strides of the file.
  Shape shape() const;
  std::string text() const;
};

}  // namespace weft::impl
