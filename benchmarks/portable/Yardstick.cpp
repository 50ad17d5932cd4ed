// The yardstick: nineteen kernels as an application writes them, with no hints, each beside its hand-written twin.
#include <Kokkos_Random.hpp>

#include "Sorts.hpp"

namespace bench::yardstick {

using problem::large, problem::mix, problem::small;
using Cube = View<double***>;
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;

template <int Launches>
void launch(Run& run) {
  const auto a = run.array<int>("a", small);
  run.count_steps(Launches);
  run.time(fenced([&] {
             for (int k = 0; k < Launches; ++k) parallel_for("launch", small, KOKKOS_LAMBDA(int i) { a(i) += 1; });
           }),
           [&] { twin::increment(Launches, a.data()); });
  const int launches = run.steps_done();
  run.expect_all(small, KOKKOS_LAMBDA(int i) { return a(i) == launches; });
}

void short_heavy(Run& run) {
  const auto a = run.array<std::uint32_t>("a", small);
  const auto work = [&] { parallel_for("short_heavy", small, KOKKOS_LAMBDA(int i) { a(i) = problem::churn(i); }); };
  run.time(fenced(work), [&] { twin::churn(a.data()); });
  run.expect_all(small, KOKKOS_LAMBDA(int i) { return a(i) == problem::churn(i); });
}

// Whole numbers below the bound, in no order.
template <class T>
View<T*> scrambled(Run& run, unsigned bound) {
  const auto a = run.array<T>("scrambled", run.size());
  parallel_for(run.size(), KOKKOS_LAMBDA(int i) { a(i) = T(mix(i) % bound); });
  return a;
}

template <class T>
void triad(Run& run) {
  const int n = run.size();
  const auto a = run.array<T>("a", n), b = scrambled<T>(run, 7), c = scrambled<T>(run, 5);
  const auto work = [&] { parallel_for("triad", n, KOKKOS_LAMBDA(int i) { a(i) = b(i) + T(3) * c(i); }); };
  run.time(fenced(work), [&] { twin::triad(a.data(), b.data(), c.data()); });
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return a(i) == T(mix(i) % 7 + 3 * (mix(i) % 5)); });
}

void dot(Run& run) {
  const int n = run.size();
  const auto a = scrambled<double>(run, 7), b = scrambled<double>(run, 5);
  double sum = 0;
  const auto work = [&] {
    parallel_reduce("dot", n, KOKKOS_LAMBDA(int i, double& partial) { partial += a(i) * b(i); }, sum);
  };
  run.time(work, [&] { sum = twin::dot(n, a.data(), b.data()); });
  unsigned expected = 0;
  for (int i = 0; i < n; ++i) expected += (mix(i) % 7) * (mix(i) % 5);
  run.expect(sum == expected);
}

void minloc(Run& run) {
  using MinLoc = Kokkos::MinLoc<float, int>;
  const int n = run.size();
  const auto a = scrambled<float>(run, 1000);
  Kokkos::deep_copy(Kokkos::subview(a, n / 3), -1.0F);
  MinLoc::value_type least;
  const auto body = KOKKOS_LAMBDA(int i, MinLoc::value_type& best) {
    if (a(i) < best.val) {
      best.val = a(i);
      best.loc = i;
    }
  };
  run.time([&] { parallel_reduce("minloc", n, body, MinLoc(least)); },
           [&] { least.loc = twin::index_of_least(n, a.data()); });
  run.expect(least.loc == n / 3);
}

void scan(Run& run) {
  const int n = run.size();
  const auto in = scrambled<int>(run, 4), out = run.array<int>("out", n);
  const auto work = [&] {
    parallel_scan(
        "scan", n, KOKKOS_LAMBDA(int i, int& partial, bool is_final) {
          const int x = in(i);
          if (is_final) out(i) = partial;
          partial += x;
        });
  };
  run.time(fenced(work), [&] { twin::exclusive_scan(n, out.data(), in.data()); });
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return out(i) == (i == 0 ? 0 : out(i - 1) + in(i - 1)); });
}

void transpose(Run& run) {
  constexpr int n = large.square;
  const auto from = run.view<View<double**, Kokkos::LayoutRight>>("from", n, n);
  const auto to = run.view<View<double**, Kokkos::LayoutLeft>>("to", n, n);
  parallel_for(n * n, KOKKOS_LAMBDA(int i) { from(i / n, i % n) = i; });
  run.time([&] { Kokkos::deep_copy(to, from); }, [&] { twin::transpose(to.data(), from.data()); });
  run.expect_all(n * n, KOKKOS_LAMBDA(int i) { return to(i / n, i % n) == i; });
}

void row_subviews(Run& run) {
  const int n = run.size();
  const auto points = run.view<View<double* [3]>>("points", n);
  const auto norm = run.array<double>("norm", n);
  parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        for (int d = 0; d < 3; ++d) points(i, d) = d == 0 ? i % 5 : d + 1;
      });
  const auto body = KOKKOS_LAMBDA(int i) {
    const auto p = Kokkos::subview(points, i, Kokkos::ALL);
    norm(i) = p(0) * p(0) + p(1) * p(1) + p(2) * p(2);
  };
  run.time(fenced([&] { parallel_for("row_subviews", n, body); }),
           [&] { twin::squared_norms(norm.data(), points.data()); });
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return norm(i) == i % 5 * (i % 5) + 13; });
}

// The twin keeps its work array, and only clears it.
void temporary(Run& run) {
  const int n = run.size();
  const auto kept = run.array<double>("kept", n);
  auto* const twin_work = run.twin_array<double>(n);
  const auto with_temporary = [&] {
    const View<double*> work("work", n);
    parallel_for(
        "temporary", n, KOKKOS_LAMBDA(int i) {
          work(i) += 1;
          kept(i) += work(i);
        });
    Kokkos::fence();
  };
  run.time(with_temporary, [&] { twin::accumulate(n, kept.data(), twin_work); });
  const int calls = run.steps_done();
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return kept(i) == calls; });
}

void stencil(Run& run) {
  const int n = run.size(), m = n - 2;
  const auto u = run.view<Cube>("u", n, n, n), v = run.view<Cube>("v", n, n, n);
  parallel_for(Box({0, 0, 0}, {n, n, n}), KOKKOS_LAMBDA(int i, int j, int k) { u(i, j, k) = i * i + j * j + k * k; });
  const Box interior({1, 1, 1}, {n - 1, n - 1, n - 1});
  const auto body = KOKKOS_LAMBDA(int i, int j, int k) {
    v(i, j, k) = u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1) -
                 6 * u(i, j, k);
  };
  run.time(fenced([&] { parallel_for("stencil", interior, body); }), [&] { twin::stencil(v.data(), u.data()); });
  run.expect_all(m * m * m, KOKKOS_LAMBDA(int i) { return v(1 + i / m / m, 1 + i / m % m, 1 + i % m) == 6; });
}

void box_sum(Run& run) {
  const int n = run.size();
  const auto u = run.view<Cube>("u", n, n, n);
  const Box box({0, 0, 0}, {n, n, n});
  parallel_for(box, KOKKOS_LAMBDA(int i, int j, int k) { u(i, j, k) = i + j + k; });
  const auto body = KOKKOS_LAMBDA(int i, int j, int k, double& partial) { partial += u(i, j, k); };
  double sum = 0;
  run.time([&] { parallel_reduce("box_sum", box, body, sum); }, [&] { sum = twin::box_sum(u.data()); });
  run.expect(sum == 1.5 * (n - 1) * n * n * n);
}

// The matrix has nine bands of three.
void spmv(Run& run) {
  constexpr int rows = large.rows, row_length = 27, rows_per_team = 64;
  const auto start = run.array<int>("start", rows + 1), columns = run.array<int>("columns", rows * row_length);
  const auto values = run.array<double>("values", rows * row_length);
  const auto x = run.array<double>("x", rows), y = run.array<double>("y", rows);
  parallel_for(rows + 1, KOKKOS_LAMBDA(int r) { start(r) = r * row_length; });
  parallel_for(
      rows * row_length, KOKKOS_LAMBDA(int e) {
        const int row = e / row_length, k = e % row_length;
        columns(e) = (row + k / 3 * 97 + k % 3) % rows;
        values(e) = row % 9;
      });
  Kokkos::deep_copy(x, 2.0);
  const Kokkos::TeamPolicy<> policy(rows / rows_per_team, Kokkos::AUTO, on_gpu ? 4 : 1);
  const auto body = KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type& team) {
    const int first = team.league_rank() * rows_per_team;
    parallel_for(Kokkos::TeamThreadRange(team, first, first + rows_per_team), [&](int r) {
      double sum = 0;
      parallel_reduce(
          Kokkos::ThreadVectorRange(team, start(r), start(r + 1)),
          [&](int e, double& partial) { partial += values(e) * x(columns(e)); }, sum);
      Kokkos::single(Kokkos::PerThread(team), [&] { y(r) = sum; });
    });
  };
  run.time(fenced([&] { parallel_for("spmv", policy, body); }),
           [&] { twin::sparse_product(y.data(), start.data(), columns.data(), values.data(), x.data()); });
  run.expect_all(rows, KOKKOS_LAMBDA(int r) { return y(r) == 2.0 * row_length * (r % 9); });
}

void histogram(Run& run) {
  constexpr int bins = problem::histogram_bins;
  const int n = run.size();
  const auto weight = run.array<double>("weight", bins);
  const auto body = KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&weight(mix(i) % bins), 1.0); };
  run.time(fenced([&] { parallel_for("histogram", n, body); }), [&] { twin::histogram(weight.data()); });
  double total = 0;
  parallel_reduce(bins, KOKKOS_LAMBDA(int i, double& partial) { partial += weight(i); }, total);
  run.expect(total == static_cast<double>(n) * run.steps_done());
}

void fill_random(Run& run) {
  const int n = run.size();
  const auto a = run.array<double>("a", n);
  const Kokkos::Random_XorShift64_Pool<> pool(2026);
  run.time(fenced([&] { Kokkos::fill_random(a, pool, 1.0); }), [&] { twin::fill_random(a.data()); });
  double gaps = 0;  // the mean squared gap between independent uniform numbers is 1/6
  parallel_reduce(
      n - 1, KOKKOS_LAMBDA(int i, double& partial) { partial += (a(i + 1) - a(i)) * (a(i + 1) - a(i)); }, gaps);
  run.expect(gaps > 0.165 * n && gaps < 0.168 * n);
}

void add_kernel(const std::string& name, void (*body)(Run&), int size, const std::string& title) {
  add("yardstick/" + name, body, {size}, kokkos_names | by_hand, title);
}

const Cases kernels([] {
  add_kernel("launch", launch<1>, small, "Increments, then a fence");
  add_kernel("launch_queued", launch<100>, small, "The same, 100 launches to a fence");
  add_kernel("short_heavy", short_heavy, small, "Expensive iterations");
  add_kernel("triad_f64", triad<double>, large.stream, "Triad, doubles");
  add_kernel("triad_f32", triad<float>, large.stream, "Triad, floats");
  add_kernel("dot", dot, large.stream, "Dot product");
  add_kernel("dot_small", dot, small, "Dot product");
  add_kernel("minloc", minloc, large.stream, "MinLoc");
  add_kernel("scan", scan, large.stream, "Scan");
  add_kernel("scan_small", scan, small, "Scan");
  add_kernel("transpose", transpose, large.square, "Transposing `deep_copy` of a square");
  add_kernel("row_subviews", row_subviews, large.stream / 4, "A `subview` per iteration");
  add_kernel("temporary", temporary, 1 << 17, "A temporary View per kernel");
  add_kernel("stencil", stencil, large.cube, "Seven-point stencil on a cube");
  add_kernel("box_sum", box_sum, large.cube, "Sum over a cube");
  add_kernel("spmv", spmv, large.rows, "Sparse product with teams, 27 entries a row");
  add_kernel("histogram", histogram, large.keys, "Atomic histogram, 4,096 bins of doubles");
  add_kernel("sort", sort_keys, large.keys, "`sort`, 32-bit keys");
  add_kernel("fill_random", fill_random, large.stream, "`fill_random`, doubles");
});

}  // namespace bench::yardstick
