// Heat diffusing in a cube whose faces are held at zero. It starts as a sum of two sine modes, each of which the
// scheme shrinks by a known factor a step, so the result can be checked. The middle plane is written to heat.ppm.
#include <cstdio>
#include <fstream>
#include <numbers>
#include <utility>
#include <weft/Core.hpp>

#include "Example.hpp"

using Field = weft::View<double***>;
using Box = weft::MDRangePolicy<weft::Rank<3>>;

constexpr double diffusion_number = 0.15;  // the scheme is stable up to 1/6

// sin(a pi x) sin(b pi y) sin(pi z), on n cells a side.
struct Mode {
  int n, a, b;

  WEFT_FUNCTION double angle() const { return std::numbers::pi / n; }
  WEFT_FUNCTION double at(int i, int j, int k) const {
    return weft::sin(a * angle() * i) * weft::sin(b * angle() * j) * weft::sin(angle() * k);
  }
  double decay_per_step() const {
    return 1 - 2 * diffusion_number * (3 - weft::cos(a * angle()) - weft::cos(b * angle()) - weft::cos(angle()));
  }
};

void advance(const Box& interior, const Field& next, const Field& u) {
  weft::parallel_for(
      "diffuse", interior, WEFT_LAMBDA(int i, int j, int k) {
        const double around =
            u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1);
        next(i, j, k) = u(i, j, k) + diffusion_number * (around - 6 * u(i, j, k));
      });
}

// Warm is red and cold is blue.
bool write_picture(const char* path, const Field& u) {
  const int side = u.extent_int(0);
  const weft::View<double**, weft::HostSpace> plane("plane", side, side);
  weft::deep_copy(plane, weft::subview(u, weft::ALL, weft::ALL, side / 2));
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << side << ' ' << side << "\n255\n";
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      const double heat = weft::clamp(plane(i, j), -1.0, 1.0);
      for (const double level : {1 + weft::fmin(heat, 0), 1 - weft::fabs(heat), 1 - weft::fmax(heat, 0)})
        file.put(static_cast<char>(static_cast<int>(255 * level)));
    }
  }
  file.close();
  std::printf(file ? "Wrote %s\n" : "Could not write %s\n", path);
  return file.good();
}

bool run(int unknowns) {
  constexpr int steps = 50;
  const int n = unknowns + 1;
  const Box interior({1, 1, 1}, {n, n, n});
  const Mode broad{n, 1, 1};
  const Mode fine{n, 3, 4};
  Field u("temperature", n + 1, n + 1, n + 1);
  Field next("next temperature", n + 1, n + 1, n + 1);
  weft::parallel_for(
      "start", interior, WEFT_LAMBDA(int i, int j, int k) { u(i, j, k) = (broad.at(i, j, k) + fine.at(i, j, k)) / 2; });

  weft::fence();
  const weft::Timer timer;
  for (int step = 0; step < steps; ++step, std::swap(u, next)) advance(interior, next, u);
  weft::fence();
  const double seconds = timer.seconds();

  const double broad_left = weft::pow(broad.decay_per_step(), steps) / 2;
  const double fine_left = weft::pow(fine.decay_per_step(), steps) / 2;
  double squares = 0;
  weft::parallel_reduce(
      "check", interior,
      WEFT_LAMBDA(int i, int j, int k, double& sum) {
        const double miss = u(i, j, k) - broad_left * broad.at(i, j, k) - fine_left * fine.at(i, j, k);
        sum += miss * miss;
      },
      squares);

  const double points = weft::pow(unknowns, 3);
  const double error = weft::sqrt(squares / points);
  std::printf("Heat, %d^3: %d steps in %.3f s, %.2f GB/s\n", unknowns, steps, seconds,
              16 * points * steps / seconds / 1e9);
  std::printf("RMS error against the exact decay: %.1e\n", error);
  return write_picture("heat.ppm", u) && error < 1e-12;
}

int main(int argc, char** argv) { return run_example(argc, argv, {.usual = 191, .on_sim = 31, .largest = 2000}, run); }
