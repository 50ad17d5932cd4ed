// Solves -(u_xx + u_yy) = f on the unit square by conjugate gradients, for u = x(1 - x) y(1 - y). The five-point
// stencil is exact for that u, so the answer can be checked to the solver's tolerance.
#include <cstdio>
#include <weft/Core.hpp>

#include "Example.hpp"

using Vector = weft::View<double*>;

// n by n unknowns inside a border of zeros, row by row. Kernels run over the interior rows, border columns included.
struct Grid {
  int n;

  WEFT_FUNCTION int width() const { return n + 2; }
  WEFT_FUNCTION double spacing() const { return 1.0 / (n + 1); }
  WEFT_FUNCTION double bump(int k) const { return k * spacing() * (1 - k * spacing()); }
  WEFT_FUNCTION double exact(int i) const { return bump(i % width()) * bump(i / width()); }
  WEFT_FUNCTION double source(int i) const { return 2 * (bump(i % width()) + bump(i / width())); }
  Vector vector(const char* label) const { return Vector(label, width() * width()); }
  weft::RangePolicy<> rows() const { return {width(), width() * (n + 1)}; }
};

// Returns the number of iterations.
int solve(const Grid& grid, const Vector& u) {
  const Vector r = grid.vector("residual");
  const Vector p = grid.vector("direction");
  const Vector q = grid.vector("A * direction");
  const weft::View<float*> is_unknown("is_unknown", u.size());
  const int width = grid.width();

  double rr = 0;
  weft::parallel_reduce(
      "start", grid.rows(),
      WEFT_LAMBDA(int i, double& sum) {
        is_unknown(i) = i % width == 0 || i % width == width - 1 ? 0 : 1;
        p(i) = r(i) = is_unknown(i) * grid.source(i) * grid.spacing() * grid.spacing();
        sum += r(i) * r(i);
      },
      rr);

  int iterations = 0;
  for (const double small = 1e-20 * rr; rr > small && iterations < 10 * width; ++iterations) {
    double pq = 0;
    weft::parallel_reduce(
        "apply", grid.rows(),
        WEFT_LAMBDA(int i, double& sum) {
          q(i) = is_unknown(i) * (4 * p(i) - p(i - 1) - p(i + 1) - p(i - width) - p(i + width));
          sum += p(i) * q(i);
        },
        pq);

    const double alpha = rr / pq;
    const double old_rr = rr;
    weft::parallel_reduce(
        "step", grid.rows(),
        WEFT_LAMBDA(int i, double& sum) {
          u(i) += alpha * p(i);
          r(i) -= alpha * q(i);
          sum += r(i) * r(i);
        },
        rr);

    const double beta = rr / old_rr;
    weft::parallel_for("turn", grid.rows(), WEFT_LAMBDA(int i) { p(i) = r(i) + beta * p(i); });
  }
  weft::fence();
  return iterations;
}

bool run(int n) {
  const Grid grid{n};
  const Vector u = grid.vector("solution");
  const weft::Timer timer;
  const int iterations = solve(grid, u);
  const double seconds = timer.seconds();

  // A sum, unlike a maximum, lets no NaN go unnoticed.
  double squares = 0;
  weft::parallel_reduce(
      "check", grid.rows(), WEFT_LAMBDA(int i, double& sum) { sum += (u(i) - grid.exact(i)) * (u(i) - grid.exact(i)); },
      squares);
  const double error = weft::sqrt(squares) / n;

  // An iteration reads or writes 11 doubles and a float per point.
  const double bytes = 92.0 * grid.width() * n * iterations;
  std::printf("Poisson, %d x %d: %d iterations in %.3f s, %.2f GB/s\n", n, n, iterations, seconds,
              bytes / seconds / 1e9);
  std::printf("RMS error against the exact solution: %.1e\n", error);
  return error < 1e-9;
}

int main(int argc, char** argv) { return run_example(argc, argv, {.usual = 768, .on_sim = 48, .largest = 40000}, run); }
