// weft::linalg beside the direct call of OpenBLAS or cuBLAS, on the same arrays of doubles with the same threads.
#include <weft/Linalg/Linalg.hpp>

#ifdef WEFT_ENABLE_CUBLAS
#include <cublas_v2.h>
#else
#include <cblas.h>
#endif

#include "../harness/Case.hpp"

namespace bench {

using weft::linalg::Op;

// Matrices are square, and stored by columns. Each call is complete on return.
class DirectBlas {
 public:
#ifdef WEFT_ENABLE_CUBLAS
  void gemm(int n, const double* a, const double* b, double* c) const {
    finish(cublasDgemm(handle_, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one_, a, n, b, n, &zero_, c, n));
  }
  void gemv(int n, const double* a, const double* x, double* y) const {
    finish(cublasDgemv(handle_, CUBLAS_OP_N, n, n, &one_, a, n, x, 1, &zero_, y, 1));
  }
  double dot(int n, const double* x, const double* y) const {
    double sum = 0;
    finish(cublasDdot(handle_, n, x, 1, y, 1, &sum));
    return sum;
  }

 private:
  static void finish(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw weft::Error(cublasGetStatusString(status));
    Space().fence();
  }

  cublasHandle_t handle_ = weft::linalg::cublas_handle(Space());
  double one_ = 1, zero_ = 0;
#else
  DirectBlas() { openblas_set_num_threads(Space().concurrency()); }

  void gemm(int n, const double* a, const double* b, double* c) const {
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
  }
  void gemv(int n, const double* a, const double* x, double* y) const {
    cblas_dgemv(CblasColMajor, CblasNoTrans, n, n, 1, a, n, x, 1, 0, y, 1);
  }
  double dot(int n, const double* x, const double* y) const { return cblas_ddot(n, x, 1, y, 1); }
#endif
};

// Small whole numbers, so that every order of summation gives the same result.
weft::View<double*> whole_numbers(int size, int period) {
  const weft::View<double*> view("operand", size);
  weft::parallel_for(size, WEFT_LAMBDA(int k) { view(k) = k % period - 5; });
  return view;
}

template <class Layout>
void gemm(Run& run) {
  using Matrix = weft::View<double**, Layout>;
  const int n = run.size();
  const auto left = whole_numbers(n * n, 11), right = whole_numbers(n * n, 13);
  const Matrix a(left.data(), n, n), b(right.data(), n, n), c("c", n, n);
  const DirectBlas direct;
  const auto work = [&] {
    weft::linalg::gemm(Space(), Op::none, Op::none, 1, a, b, 0, c);
    Space().fence();
  };
  run.time(work, [&] {
    if constexpr (std::is_same_v<Layout, weft::LayoutLeft>) direct.gemm(n, a.data(), b.data(), c.data());
    else direct.gemm(n, b.data(), a.data(), c.data());
  });
  // One element of each row and of each column.
  run.expect_all(
      n, WEFT_LAMBDA(int i) {
        const int j = (7 * i + 3) % n;
        double sum = 0;
        for (int k = 0; k < n; ++k) sum += a(i, k) * b(k, j);
        return c(i, j) == sum;
      });
}

void gemv(Run& run) {
  const int n = run.size();
  const weft::View<double*> elements = whole_numbers(n * n, 11), x = whole_numbers(n, 13), y("y", n);
  const weft::View<double**, weft::LayoutLeft> a(elements.data(), n, n);
  const DirectBlas direct;
  const auto work = [&] {
    weft::linalg::gemv(Space(), Op::none, 1, a, x, 0, y);
    Space().fence();
  };
  run.time(work, [&] { direct.gemv(n, a.data(), x.data(), y.data()); });
  run.expect_all(
      n, WEFT_LAMBDA(int i) {
        double sum = 0;
        for (int k = 0; k < n; ++k) sum += a(i, k) * x(k);
        return y(i) == sum;
      });
}

void dot(Run& run) {
  const int n = run.size();
  const auto x = whole_numbers(n, 11), y = whole_numbers(n, 13);
  const DirectBlas direct;
  double sum = 0;
  run.time([&] { sum = weft::linalg::dot(Space(), x, y); }, [&] { sum = direct.dot(n, x.data(), y.data()); });
  int expected = 0;
  for (int k = 0; k < n; ++k) expected += (k % 11 - 5) * (k % 13 - 5);
  run.expect(sum == expected);
}

const Cases blas([] {
  constexpr unsigned versions = weft_names | by_hand;
  add("linalg/gemm_left", gemm<weft::LayoutLeft>, {16, 2048}, versions, "`gemm` of squares, `LayoutLeft`");
  add("linalg/gemm_right", gemm<weft::LayoutRight>, {2048}, versions, "`gemm` of squares, `LayoutRight`");
  add("linalg/gemv", gemv, {2048}, versions, "`gemv` of a square");
  add("linalg/dot", dot, {1 << 22}, versions, "`dot`");
});

}  // namespace bench
