// The BLAS of a plug-in.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Runtime/Extensions/Extensions.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::runtime {

// An operand of `gemm`, stored by columns. A row-major matrix is the transpose of one.
struct Matrix {
  Buffer buffer;                     // begins with the first element
  std::size_t rows = 0;              // as it is stored
  std::size_t columns = 0;           // as it is stored
  std::size_t column_stride = rows;  // from one column to the next, in elements
  bool is_transposed = false;        // the operand is the transpose of what is stored

  // The transposed operand, in the same memory.
  Matrix transposed() const { return {buffer, rows, columns, column_stride, !is_transposed}; }
};

}  // namespace weft::runtime

namespace weft::impl {

void plugin_axpby(const runtime::Stream& stream, PluginElement element, std::size_t count, double alpha,
                  const runtime::Buffer& x, double beta, const runtime::Buffer& y);
void plugin_gemm(const runtime::Stream& stream, PluginElement element, double alpha, const runtime::Matrix& a,
                 const runtime::Matrix& b, double beta, const runtime::Matrix& c);

}  // namespace weft::impl

namespace weft::runtime {

// Queues y = alpha x + beta y, for `count` elements of `float` or `double`. `x` and `y` are the same, or do not
// overlap. With `beta` 0, `y` is not read.
template <class T>
void axpby(const Stream& stream, std::size_t count, double alpha, const Buffer& x, double beta, const Buffer& y) {
  static_assert(std::is_floating_point_v<T>, "weft::runtime::axpby: the elements are float or double");
  impl::plugin_axpby(stream, impl::plugin_element<T>(), count, alpha, x, beta, y);
}

// Queues c = alpha a b + beta c, in `float` or `double`. Throws if the shapes do not fit, or `c` overlaps `a` or `b`.
// With `beta` 0, `c` is not read.
template <class T>
void gemm(const Stream& stream, double alpha, const Matrix& a, const Matrix& b, double beta, const Matrix& c) {
  static_assert(std::is_floating_point_v<T>, "weft::runtime::gemm: the elements are float or double");
  impl::plugin_gemm(stream, impl::plugin_element<T>(), alpha, a, b, beta, c);
}

}  // namespace weft::runtime
