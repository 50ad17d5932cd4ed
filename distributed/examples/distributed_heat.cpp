// Heat diffusing in a cube, on any number of PEs. It starts as a sine mode, which the scheme shrinks by a known factor
// a step, so the result can be checked. The checksum covers every bit of the field, and is the same however it is cut.
#include <bit>
#include <charconv>
#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <numbers>
#include <string_view>

#include "HeatBlock.hpp"

namespace dist = weft::distributed;

// sin(pi x) sin(2 pi y) sin(3 pi z), on `cells` cells a side.
struct Mode {
  std::int64_t cells;

  double angle(int axis) const { return (axis + 1) * std::numbers::pi / static_cast<double>(cells + 1); }
  double at(std::int64_t i, std::int64_t j, std::int64_t k) const {
    return std::sin(angle(0) * (i + 1)) * std::sin(angle(1) * (j + 1)) * std::sin(angle(2) * (k + 1));
  }
  double decay_per_step() const {
    return 1 - 2 * HeatBlock::diffusion_number * (3 - std::cos(angle(0)) - std::cos(angle(1)) - std::cos(angle(2)));
  }
};

// Calls `visit(value, i, j, k)` for each cell of the block, with its indices in the cube.
template <class HostField, class Visit>
void for_each_cell(const dist::Decomposition& grid, const HostField& field, const Visit& visit) {
  const std::int64_t i0 = grid.begin(0), j0 = grid.begin(1), k0 = grid.begin(2);
  for (int i = 1; i + 1 < field.extent_int(0); ++i)
    for (int j = 1; j + 1 < field.extent_int(1); ++j)
      for (int k = 1; k + 1 < field.extent_int(2); ++k) visit(field(i, j, k), i0 + i - 1, j0 + j - 1, k0 + k - 1);
}

std::uint64_t scramble(std::uint64_t word) {
  word = (word ^ word >> 31) * 0x9E3779B97F4A7C15;
  return word ^ word >> 29;
}

template <class T>
T over_all_pes(T mine, dist::Reduce operation) {
  const weft::View<T, weft::HostSpace> view(&mine);
  dist::all_reduce(weft::Serial(), dist::world(), view, view, operation);
  return mine;
}

bool run(std::int64_t cells) {
  constexpr int steps = 20;
  const Mode mode{cells};
  const dist::Decomposition grid(dist::world(), {{cells}, {cells}, {cells}});
  HeatBlock block(grid);
  const auto on_host = weft::create_mirror(block.temperature());
  for_each_cell(grid, on_host, [&](double& value, auto... index) { value = mode.at(index...); });
  weft::deep_copy(block.temperature(), on_host);

  dist::barrier(weft::DefaultExecutionSpace(), dist::world());
  const weft::Timer timer;
  for (int step = 0; step < steps; ++step) block.step();
  dist::barrier(weft::DefaultExecutionSpace(), dist::world());
  const double seconds = timer.seconds();

  const double left = std::pow(mode.decay_per_step(), steps);
  std::uint64_t checksum = 0;
  double error = 0;
  weft::deep_copy(on_host, block.temperature());
  for_each_cell(grid, on_host, [&](double value, std::int64_t i, std::int64_t j, std::int64_t k) {
    checksum ^= scramble(scramble((i * cells + j) * cells + k) + std::bit_cast<std::uint64_t>(value));
    error += std::pow(value - left * mode.at(i, j, k), 2);
  });
  checksum = over_all_pes(checksum, dist::Reduce::bit_xor);
  error = std::sqrt(over_all_pes(error, dist::Reduce::sum) / std::pow(cells, 3));

  const bool is_right = error < 1e-12;
  if (dist::my_pe() == 0) {
    std::printf("Heat, %" PRId64 "^3 on %d x %d x %d PEs of %s: %d steps in %.3f s\n", cells, grid.axis(0).pes,
                grid.axis(1).pes, grid.axis(2).pes, weft::DefaultExecutionSpace::name(), steps, seconds);
    std::printf("RMS error against the exact decay: %.1e\nChecksum: %016" PRIx64 "\n%s\n", error, checksum,
                is_right ? "PASSED" : "FAILED");
  }
  return is_right;
}

int main(int argc, char** argv) try {
  const dist::ScopeGuard guard(argc, argv);
  constexpr std::int64_t most_cells = 1'000'000;
  // The simulator is far slower than any device.
#ifdef WEFT_ENABLE_SIM
  std::int64_t cells = 23;
#else
  std::int64_t cells = 191;
#endif
  const std::string_view text = argc > 1 ? argv[1] : "";
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), cells);
  if (argc > 2 || (argc == 2 && (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size())) || cells < 1 ||
      cells > most_cells) {
    if (dist::my_pe() == 0)
      std::fprintf(stderr, "usage: %s [SIZE] [--weft-FLAGS], where SIZE is a whole number from 1 to %" PRId64 "\n",
                   argv[0], most_cells);
    return 2;
  }
  return run(cells) ? 0 : 1;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
