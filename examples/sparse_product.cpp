// A sparse matrix times a vector, with teams: a team takes a block of rows, a thread takes a row, and the thread's
// lanes take its entries. Rows differ in length, and the result is checked against a plain serial product.
#include <cstdio>
#include <weft/Core.hpp>

#include "Example.hpp"

using Policy = weft::TeamPolicy<>;

// Compressed sparse rows.
struct Matrix {
  weft::View<int*> row_start;
  weft::View<int*> columns;
  weft::View<double*> values;

  int rows() const { return row_start.extent_int(0) - 1; }
};

// Row r has 8 to 47 entries, spread around the diagonal.
Matrix make_matrix(int rows) {
  const weft::View<int*> row_start("row start", rows + 1);
  int entries = 0;
  weft::parallel_scan(
      "row lengths", rows,
      WEFT_LAMBDA(int row, int& end, bool is_final) {
        end += 8 + row % 40;
        if (is_final) row_start(row + 1) = end;
      },
      entries);

  const Matrix a{row_start, weft::View<int*>("columns", entries), weft::View<double*>("values", entries)};
  weft::parallel_for(
      "entries", rows, WEFT_LAMBDA(int row) {
        for (int entry = a.row_start(row), k = 0; entry < a.row_start(row + 1); ++entry, ++k) {
          a.columns(entry) = (row + k * k) % rows;
          a.values(entry) = 1.0 / (1 + k);
        }
      });
  return a;
}

void multiply(const weft::View<double*>& y, const Matrix& a, const weft::View<const double*>& x) {
  constexpr int rows_per_team = 64;
  constexpr int lanes = 4;  // a few entries each
  const int rows = a.rows();
  weft::parallel_for(
      "multiply", Policy((rows + rows_per_team - 1) / rows_per_team, weft::AUTO, lanes),
      WEFT_LAMBDA(const Policy::member_type& team) {
        const int first = team.league_rank() * rows_per_team;
        weft::parallel_for(weft::TeamThreadRange(team, first, weft::min(first + rows_per_team, rows)), [&](int row) {
          double sum = 0;
          weft::parallel_reduce(
              weft::ThreadVectorRange(team, a.row_start(row), a.row_start(row + 1)),
              [&](int entry, double& partial) { partial += a.values(entry) * x(a.columns(entry)); }, sum);
          weft::single(weft::PerThread(team), [&] { y(row) = sum; });
        });
      });
}

double largest_error(const weft::View<double*>& y, const Matrix& a, const weft::View<double*>& x) {
  const auto on_host = [](const auto& view) { return weft::create_mirror_view_and_copy(weft::HostSpace(), view); };
  const auto row_start = on_host(a.row_start);
  const auto columns = on_host(a.columns);
  const auto values = on_host(a.values);
  const auto given = on_host(x);
  const auto found = on_host(y);
  double largest = 0;
  for (int row = 0; row < a.rows(); ++row) {
    double sum = 0;
    for (int entry = row_start(row); entry < row_start(row + 1); ++entry) sum += values(entry) * given(columns(entry));
    if (const double error = weft::fabs(sum - found(row)); !(error <= largest)) largest = error;
  }
  return largest;
}

bool run(int rows) {
  constexpr int repeats = 10;
  const Matrix a = make_matrix(rows);
  const weft::View<double*> x("x", rows);
  const weft::View<double*> y("y", rows);
  weft::parallel_for("x", rows, WEFT_LAMBDA(int row) { x(row) = weft::sin(row); });

  weft::fence();
  const weft::Timer timer;
  for (int repeat = 0; repeat < repeats; ++repeat) multiply(y, a, x);
  weft::fence();
  const double seconds = timer.seconds() / repeats;

  const double error = largest_error(y, a, x);
  std::printf("Sparse product, %d rows, %zu entries: %.3f ms, %.2f GFLOP/s\n", rows, a.values.size(), 1e3 * seconds,
              2.0 * static_cast<double>(a.values.size()) / seconds / 1e9);
  std::printf("Largest difference from a serial product: %.1e\n", error);
  return error < 1e-13;
}

int main(int argc, char** argv) {
  return run_example(argc, argv, {.usual = 1000000, .on_sim = 5000, .largest = 70000000}, run);
}
