// Work whose time goes to launches: many small kernels in a row.
#include "Chains.hpp"

namespace bench {

void dispatch_chain(const View<unsigned*>& values) {
  for (int link = 0; link < problem::chain_length; ++link)
    parallel_for("advance", values.size(), KOKKOS_LAMBDA(int i) { values(i) = problem::advanced(values(i), link); });
}

void expect_chained(Run& run, const View<unsigned*>& values) {
  unsigned expected = 0;
  for (int pass = 0; pass < run.steps_done(); ++pass)
    for (int link = 0; link < problem::chain_length; ++link) expected = problem::advanced(expected, link);
  run.expect_all(run.size(), KOKKOS_LAMBDA(int i) { return values(i) == expected; });
}

void dependent_kernels(Run& run) {
  const auto values = run.array<unsigned>("values", run.size());
  run.time(fenced([&] { dispatch_chain(values); }), [&] { twin::chain(run.size(), values.data()); });
  expect_chained(run, values);
}

// Each iteration has three loops, and two sums that the host waits for. `p` has a zero at each end.
void conjugate_gradients(Run& run) {
  const int n = run.size();
  const auto b = run.array<double>("b", n), x = run.array<double>("x", n), r = run.array<double>("r", n);
  const auto p = run.array<double>("p", n + 2), q = run.array<double>("q", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { b(i) = problem::mix(i) % 7; });
  const auto square = KOKKOS_LAMBDA(int i, double& sum) { sum += r(i) * r(i); };
  const auto solve = [&] {
    parallel_for(
        "start", n, KOKKOS_LAMBDA(int i) {
          x(i) = 0;
          r(i) = p(i + 1) = b(i);
        });
    double residual = 0, curvature = 0, next = 0;
    parallel_reduce("residual", n, square, residual);
    for (int iteration = 0; iteration < problem::solver_iterations; ++iteration) {
      parallel_for("product", n, KOKKOS_LAMBDA(int i) { q(i) = problem::tridiagonal(p(i), p(i + 1), p(i + 2)); });
      parallel_reduce("curvature", n, KOKKOS_LAMBDA(int i, double& sum) { sum += p(i + 1) * q(i); }, curvature);
      const double alpha = residual / curvature;
      parallel_for(
          "step", n, KOKKOS_LAMBDA(int i) {
            x(i) += alpha * p(i + 1);
            r(i) -= alpha * q(i);
          });
      parallel_reduce("residual", n, square, next);
      const double beta = next / residual;
      parallel_for("direction", n, KOKKOS_LAMBDA(int i) { p(i + 1) = r(i) + beta * p(i + 1); });
      residual = next;
    }
  };
  run.time(fenced(solve), [&] { twin::solve(n, b.data(), x.data(), r.data(), p.data(), q.data()); });
  run.expect_all(
      n, KOKKOS_LAMBDA(int i) {
        return Kokkos::abs(problem::tridiagonal(i > 0 ? x(i - 1) : 0, x(i), i + 1 < n ? x(i + 1) : 0) - b(i)) < 1e-5;
      });
}

const Cases chains([] {
  const auto sizes = {1'000, 30'000};
  add("chains/dependent", dependent_kernels, sizes, kokkos_names | by_hand, "100 dependent kernels, then a fence");
  add("chains/solver", conjugate_gradients, sizes, kokkos_names | by_hand, "25 iterations of conjugate gradients");
});

}  // namespace bench
