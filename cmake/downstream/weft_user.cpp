#include <cstdio>
#include <weft/Core.hpp>

int problem_size();

int main(int argc, char** argv) {
  const weft::ScopeGuard guard(argc, argv);
  const int n = problem_size();
  const weft::View<double*> x("x", n);
  weft::parallel_for("fill", n, WEFT_LAMBDA(int i) { x(i) = i; });
  double sum = 0;
  weft::parallel_reduce("sum", n, WEFT_LAMBDA(int i, double& partial) { partial += x(i); }, sum);
  std::printf("%s: %g\n", weft::DefaultExecutionSpace::name(), sum);
  return sum == 0.5 * n * (n - 1) ? 0 : 1;
}
