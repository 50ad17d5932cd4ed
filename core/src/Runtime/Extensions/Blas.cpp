#include <array>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Runtime/Extensions/Blas.hpp>
#include <weft/Runtime/Extensions/Operands.hpp>

namespace weft::impl {

void plugin_axpby(const runtime::Stream& stream, PluginElement element, std::size_t count, double alpha,
                  const runtime::Buffer& x, double beta, const runtime::Buffer& y) {
  PluginDriver& driver = plugin_with(stream.device().platform(), &runtime::Extensions::axpby, "axpby");
  const BufferPart x_part{x, element.bytes, count}, y_part{y, element.bytes, count};
  const WeftAddress x_at = x_part.locate(driver, stream, "axpby's x", false);
  const WeftAddress y_at = y_part.locate(driver, stream, "axpby's y", true);
  if (x.data() != y.data() && x_part.overlaps(y_part)) fail("axpby's x and y overlap, and are not the same");
  if (count == 0) return;
  queue_on_plugin(driver, stream, "axpby", std::array{x, y}, [=](const WeftPlugin& table, WeftStream* on) {
    return table.blas->axpby(on, plugin_type(element), count, alpha, x_at, beta, y_at);
  });
}

void plugin_gemm(const runtime::Stream& stream, PluginElement element, double alpha, const runtime::Matrix& a,
                 const runtime::Matrix& b, double beta, const runtime::Matrix& c) {
  using runtime::Matrix;
  PluginDriver& driver = plugin_with(stream.device().platform(), &runtime::Extensions::gemm, "gemm");
  const auto rows = [](const Matrix& matrix) { return matrix.is_transposed ? matrix.columns : matrix.rows; };
  const auto columns = [](const Matrix& matrix) { return matrix.is_transposed ? matrix.rows : matrix.columns; };
  if (rows(a) != rows(c) || columns(a) != rows(b) || columns(b) != columns(c))
    fail("gemm cannot multiply a, which is ", rows(a), " by ", columns(a), ", and b, which is ", rows(b), " by ",
         columns(b), ", into c, which is ", rows(c), " by ", columns(c));

  const auto part = [&](const Matrix& matrix) {
    return BufferPart{matrix.buffer, element.bytes, matrix.rows, matrix.columns, matrix.column_stride};
  };
  const auto locate = [&](const Matrix& matrix, const char* role, bool is_written) {
    if (matrix.column_stride < matrix.rows)
      fail(role, " has a column stride of ", matrix.column_stride, ", less than its ", matrix.rows, " rows");
    // A plug-in's c is never transposed: such a call is passed on as the product of the transposes.
    return WeftMatrix{part(matrix).locate(driver, stream, role, is_written), matrix.column_stride,
                      matrix.is_transposed != c.is_transposed ? 1 : 0};
  };
  WeftMatrix left = locate(a, "gemm's a", false), right = locate(b, "gemm's b", false);
  const WeftMatrix result = locate(c, "gemm's c", true);
  if (part(c).overlaps(part(a)) || part(c).overlaps(part(b))) fail("gemm's c overlaps a or b");
  if (part(c).is_empty()) return;
  if (c.is_transposed) std::swap(left, right);
  const std::size_t m = c.rows, n = c.columns, k = columns(a);
  queue_on_plugin(driver, stream, "gemm", std::array{a.buffer, b.buffer, c.buffer},
                  [=](const WeftPlugin& table, WeftStream* on) {
                    return table.blas->gemm(on, plugin_type(element), m, n, k, alpha, left, right, beta, result);
                  });
}

}  // namespace weft::impl
