// TeamPolicy: nested loops and scratch memory.
#include "Inputs.hpp"

namespace bench {

using Policy = Kokkos::TeamPolicy<>;
using Member = Policy::member_type;
using Matrix = View<double**, Kokkos::LayoutRight>;
using Kokkos::TeamThreadRange, Kokkos::ThreadVectorRange;

Matrix matrix_of(int rows, int columns, double value) {
  const Matrix matrix("matrix", rows, columns);
  Kokkos::deep_copy(matrix, value);
  return matrix;
}

// A quarter of a million elements, in rows of the given length.
void matrix_vector(Run& run) {
  const int columns = run.size(), rows = (1 << 18) / columns;
  const Matrix a = matrix_of(rows, columns, 2);
  const View<double*> x = inputs<double>(columns), y("y", rows);
  const auto body = KOKKOS_LAMBDA(const Member& team) {
    const int i = team.league_rank();
    double dot = 0;
    parallel_reduce(TeamThreadRange(team, columns), [&](int j, double& partial) { partial += a(i, j) * x(j); }, dot);
    Kokkos::single(Kokkos::PerTeam(team), [&] { y(i) = dot; });
  };
  run.time(fenced([&] { parallel_for("gemv", Policy(rows, Kokkos::AUTO), body); }));
  expect_elements(run, y, [columns](int) { return 2 * sum_of_inputs(columns); });
}

void three_levels(Run& run) {
  const int n = run.size();
  const View<double***, Kokkos::LayoutRight> a("a", n, n, n);
  Kokkos::deep_copy(a, 2);
  const auto body = KOKKOS_LAMBDA(const Member& team, double& total) {
    double plane = 0;
    parallel_reduce(
        TeamThreadRange(team, n),
        [&](int j, double& of_plane) {
          double row = 0;
          parallel_reduce(
              ThreadVectorRange(team, n), [&](int k, double& of_row) { of_row += a(team.league_rank(), j, k); }, row);
          of_plane += row;
        },
        plane);
    Kokkos::single(Kokkos::PerTeam(team), [&] { total += plane; });
  };
  double total = 0;
  run.time(fenced([&] { parallel_reduce("levels", Policy(n, Kokkos::AUTO), body, total); }));
  run.expect(total == 2.0 * n * n * n);
}

// The side is a multiple of the tile's.
void tiled_product(Run& run) {
  using Tile = View<double**, Kokkos::LayoutRight, Kokkos::DefaultExecutionSpace::scratch_memory_space,
                    Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  constexpr int tile = 16;
  const int n = run.size(), tiles = n / tile;
  const Matrix a = matrix_of(n, n, 2), b = matrix_of(n, n, 3), c = matrix_of(n, n, 0);
  const auto body = KOKKOS_LAMBDA(const Member& team) {
    const Tile left(team.team_scratch(0), tile, tile), right(team.team_scratch(0), tile, tile);
    const int row = team.league_rank() / tiles * tile, column = team.league_rank() % tiles * tile;
    for (int step = 0; step < n; step += tile) {
      parallel_for(TeamThreadRange(team, tile * tile), [&](int at) {
        const int i = at / tile, j = at % tile;
        left(i, j) = a(row + i, step + j);
        right(i, j) = b(step + i, column + j);
      });
      team.team_barrier();
      parallel_for(TeamThreadRange(team, tile * tile), [&](int at) {
        const int i = at / tile, j = at % tile;
        double sum = step == 0 ? 0 : c(row + i, column + j);
        for (int k = 0; k < tile; ++k) sum += left(i, k) * right(k, j);
        c(row + i, column + j) = sum;
      });
      team.team_barrier();
    }
  };
  const auto policy =
      Policy(tiles * tiles, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(2 * Tile::shmem_size(tile, tile)));
  run.time(fenced([&] { parallel_for("gemm", policy, body); }));
  expect_elements(run, c, [n](int) { return 6 * n; });
}

void row_scans(Run& run) {
  const int n = run.size();
  const Matrix a = matrix_of(n, n, 1), sums = matrix_of(n, n, 0);
  const auto body = KOKKOS_LAMBDA(const Member& team) {
    const int i = team.league_rank();
    parallel_scan(TeamThreadRange(team, n), [&](int j, double& partial, bool is_final) {
      if (is_final) sums(i, j) = partial;
      partial += a(i, j);
    });
  };
  run.time(fenced([&] { parallel_for("rows", Policy(n, Kokkos::AUTO), body); }));
  expect_elements(run, sums, [n](int i) { return i % n; });
}

const Cases teams([] {
  add("team/matrix_vector", matrix_vector, {5, 27, 1'001});
  add("team/three_levels", three_levels, {5, 63});
  add("team/scratch_tiled_product", tiled_product, {176});
  add("team/row_scans", row_scans, {501});
});

}  // namespace bench
