#include "ToySupport.hpp"

namespace weft::test::plugins {

template <class T>
void check_axpby(const Stream& stream) {
  const std::vector<T> x = some_values<T>(40, 1), y = some_values<T>(40, 2);
  const Buffer x_there = buffer_with(stream.device(), x), y_there = buffer_with(stream.device(), y);
  runtime::axpby<T>(stream, 30, 0.5, x_there.slice(3 * sizeof(T), 30 * sizeof(T)), -2, y_there);
  EXPECT_EQ(contents<T>(y_there), tabulate(40, [&](int i) { return i < 30 ? x[i + 3] / 2 - 2 * y[i] : y[i]; }));
}

// Each bit of `transposes` is one matrix's.
template <class T>
void check_gemm(const Stream& stream, int transposes) {
  constexpr std::size_t m = 3, n = 4, k = 5, stride = 6;
  const auto is_transposed = [=](int which) { return (transposes >> which & 1) != 0; };
  const auto at = [&](int which, std::size_t i, std::size_t j) {
    return is_transposed(which) ? i * stride + j : j * stride + i;
  };
  const auto matrix = [&](int which, const std::vector<T>& values, std::size_t rows, std::size_t columns) {
    const Buffer buffer = buffer_with(stream.device(), values);
    return is_transposed(which) ? Matrix{buffer, columns, rows, stride}.transposed()
                                : Matrix{buffer, rows, columns, stride};
  };
  const std::vector<T> a = some_values<T>(30, 1), b = some_values<T>(30, 2);
  std::vector<T> c = some_values<T>(30, 3);
  const Matrix result = matrix(2, c, m, n);
  runtime::gemm<T>(stream, 2, matrix(0, a, m, k), matrix(1, b, k, n), 3, result);
  for (std::size_t i = 0; i < m; ++i)
    for (std::size_t j = 0; j < n; ++j) {
      c[at(2, i, j)] *= 3;
      for (std::size_t l = 0; l < k; ++l) c[at(2, i, j)] += 2 * a[at(0, i, l)] * b[at(1, l, j)];
    }
  EXPECT_EQ(contents<T>(result.buffer), c) << transposes;
}

WEFT_PROCESS_TEST(Plugin, RunsBlas) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream stream(platform.device(0));
  const std::vector<float> values{1, 2, 3, 4, 5, 6};
  const Buffer x = buffer_with(platform.device(0), values), y = buffer_with(platform.device(0), values);
  const auto axpby = [&](std::size_t count, const Buffer& from, const Buffer& to) {
    runtime::axpby<float>(stream, count, 1, from, 1, to);
  };
  const auto gemm = [&](const Matrix& a, const Matrix& b, const Matrix& c) {
    runtime::gemm<float>(stream, 1, a, b, 0, c);
  };
  EXPECT_ERROR(axpby(7, x, y), "axpby's x of 28 bytes goes beyond");
  EXPECT_ERROR(axpby(6, x, y.slice(0, 20)), "axpby's y of 24 bytes goes beyond");
  EXPECT_ERROR(axpby(std::size_t{1} << 62, x, y), "larger than any memory");
  EXPECT_ERROR(axpby(1, x.slice(2, 4), y), "not aligned");
  EXPECT_ERROR(axpby(2, y.slice(4, 8), y), "overlap");
  EXPECT_ERROR(axpby(1, Buffer::borrow(values), y), "cannot use", "host memory");
  EXPECT_ERROR(axpby(1, Buffer(platform.device(1), 4), y), "cannot use", "Toy device 1");
  EXPECT_ERROR(gemm({x, 2, 3}, {x, 2, 3}, {y, 2, 2}), "b, which is 2 by 3");
  EXPECT_ERROR(gemm({x, 2, 2}, {x, 2, 2}, {y, 2, 2, 5}), "gemm's c of 28 bytes goes beyond");
  EXPECT_ERROR(gemm({x, 2, 2, 1}, {x, 2, 2}, {y, 2, 2}), "column stride of 1");
  EXPECT_ERROR(gemm({x, 2, 2}, {y.slice(8, 16), 2, 2}, {y, 2, 2}), "overlaps");
  EXPECT_EQ(contents<float>(y), values);

  // Rows of one matrix interleave, and do not overlap.
  gemm({y.slice(4, 20), 1, 2, 2}, {x, 2, 2}, {y, 1, 2, 2});
  EXPECT_EQ(contents<float>(y), (std::vector<float>{2 * 1 + 4 * 2, 2, 2 * 3 + 4 * 4, 4, 5, 6}));
  check_axpby<float>(stream);
  check_axpby<double>(stream);
  check_gemm<float>(stream, 0);
  for (int transposes = 0; transposes < 8; ++transposes) check_gemm<double>(stream, transposes);
}

}  // namespace weft::test::plugins
