#include <cstdio>
#include <iostream>
#include <weft/Core.hpp>
#include <weft/Interop/Npy.hpp>
#include <weft/Interop/Print.hpp>

int problem_size();

int main(int argc, char** argv) {
  const weft::ScopeGuard guard(argc, argv);
  const int n = problem_size();
  const weft::View<double*> x("x", n);
  weft::parallel_for("fill", n, WEFT_LAMBDA(int i) { x(i) = i; });
  double sum = 0;
  weft::parallel_reduce("sum", n, WEFT_LAMBDA(int i, double& partial) { partial += x(i); }, sum);
  std::printf("%s: %g\n", weft::DefaultExecutionSpace::name(), sum);
  weft::save_npy("/dev/null", x);
  std::cout << weft::subview(x, 1) << '\n';
  return sum == 0.5 * n * (n - 1) ? 0 : 1;
}
