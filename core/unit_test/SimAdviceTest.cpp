// The advice that Sim draws from a program's accesses.
#include <weft/Containers/ScatterView.hpp>

#include "Advised.hpp"

namespace weft::test::review {

using Member = TeamPolicy<>::member_type;

template <class Layout>
void sum_rows() {
  const View<double**, Layout> matrix("matrix", 2000, 20);
  const View<double*> sums("sums", 2000);
  parallel_for("rows", 2000, [=](int i) {
    double sum = 0;
    for (int j = 0; j < 20; ++j) sum += matrix(i, j);
    sums(i) = sum;
  });
}

ADVICE(TheHostsLayout,
       R"(1. the kernel "rows".*do not coalesce.*160 bytes apart in "matrix", along its first index.*LayoutLeft)") {
  if (is_slow) sum_rows<LayoutRight>();
  else sum_rows<LayoutLeft>();
}

ADVICE(SwappedIndices,
       R"(kernel "columns".*along its second index.*swap the loops or the indices.*first of "matrix")") {
  const View<float**> matrix("matrix", 100, 100);
  const View<float*> sums("sums", 100);
  parallel_for("fill", MDRangePolicy({0, 0}, {100, 100}), [=](int i, int j) { matrix(i, j) = static_cast<float>(i); });
  parallel_for("columns", 100, [=](int i) {
    float sum = 0;
    for (int j = 0; j < 100; ++j) sum += is_slow ? matrix(j, i) : matrix(i, j);
    sums(i) = sum;
  });
}

struct Particle {
  double x, y, z, mass, charge;
};

ADVICE(AnArrayOfStructs, R"(40 bytes apart in "particles".*each member of its struct)") {
  const View<Particle*> particles("particles", 1000);
  const View<double*> x("x", 1000);
  parallel_for("drift", 1000, [=](int i) { (is_slow ? particles(i).x : x(i)) += 1; });
}

ADVICE(ARowOfASparseMatrixForEachThread, R"(kernel "rows".*about [0-9]+ bytes apart in "values".*ThreadVectorRange)") {
  constexpr int rows = 512;
  const auto start = [](int row) { return 40 * row + static_cast<int>(scramble(row) % 9); };
  const View<double*> values("values", start(rows));
  if (is_slow)
    return parallel_for("rows", rows, [=](int row) {
      for (int k = start(row); k < start(row + 1); ++k) values(k) += 1;
    });
  parallel_for("rows", TeamPolicy(rows, 1, 32), [=](const Member& team) {
    const int row = team.league_rank();
    parallel_for(ThreadVectorRange(team, start(row), start(row + 1)), [&](int k) { values(k) += 1; });
  });
}

NO_ADVICE(AGatherOrTheSideOfAGrid) {
  const View<double**> grid("grid", 64, 64);
  const View<double*> from("from", 4096), to("to", 4096);
  parallel_for("gather", 4096, [=](int i) { to(i) = from(scramble(i) % 4096); });
  parallel_for("grid", MDRangePolicy({0, 0}, {64, 64}), [=](int i, int j) { grid(i, j) = i; });
  parallel_for("side", 64, [=](int j) { grid(0, j) = grid(1, j); });
}

ADVICE(OneAtomicTotal, R"(kernel "total".*atomics contend.*"sum" takes 5,000 atomic updates.*parallel_reduce)") {
  const View<double> sum("sum");
  if (is_slow) parallel_for("total", 5000, [=](int) { atomic_add(&sum(), 1.0); });
  else parallel_reduce("total", 5000, [](int, double& partial) { partial += 1; }, sum);
}

ADVICE(ASmallHistogram, R"(the 64 elements of "bins" take 50,000 atomic updates.*ScatterView)") {
  const View<int*> bins("bins", 64);
  const ScatterView<int*> scattered(bins);
  if (is_slow) parallel_for("count", 50000, [=](int i) { atomic_inc(&bins(i % 64)); });
  else parallel_for("count", 50000, [=](int i) { scattered.access()(i % 64) += 1; });
}

ADVICE(BankConflicts,
       R"(kernel "transpose".*bank conflicts.*extents \(32, 32\).*32 turns where 1 would do.*from 32 to 33)") {
  using Tile = View<float**, LayoutRight, Sim::scratch_memory_space>;
  const int width = is_slow ? 32 : 33;
  const View<float*> out("out", 8 * 1024);
  parallel_for("transpose", TeamPolicy(8, 32).set_scratch_size(0, PerTeam(Tile::shmem_size(32, width))),
               [=](const Member& team) {
                 const Tile tile(team.team_scratch(0), 32, width);
                 const int lane = team.team_rank();
                 for (int row = 0; row < 32; ++row) tile(row, lane) = static_cast<float>(row);
                 team.team_barrier();
                 for (int row = 0; row < 32; ++row) out(1024 * team.league_rank() + 32 * row + lane) = tile(lane, row);
               });
}

ADVICE(FewLongIterations,
       R"(kernel "scale".*too few iterations.*View: +"matrix".*32 threads with 2,000 accesses each.*MDRangePolicy)") {
  const View<double**> matrix("matrix", 32, 1000);
  if (is_slow)
    parallel_for("scale", 32, [=](int i) {
      for (int j = 0; j < 1000; ++j) matrix(i, j) += 1;
    });
  else parallel_for("scale", MDRangePolicy({0, 0}, {32, 1000}), [=](int i, int j) { matrix(i, j) += 1; });
}

// One iteration in 32 is long. Sorted, they come first.
bool is_long(int i, int count, bool is_spread) { return is_spread ? i % 32 == 0 : i < count / 32; }

ADVICE(LanesWithUnevenAccesses,
       R"(kernel "visit".*uneven work.*View: +"links".*busiest lane does [23][0-9] times.*sort the iterations)") {
  constexpr int count = 12288;
  const View<int*> links("links", 500), out("out", count);
  parallel_for("visit", count, [=](int i) {
    int sum = 0;
    for (int k = 0; k < (is_long(i, count, is_slow) ? 500 : 0); ++k) sum += links(k);
    out(i) = sum;
  });
}

ADVICE(ARareLongIteration, R"(kernel "visit".*uneven work)") {
  const View<int*> links("links", 4000), out("out", 12288);
  parallel_for("visit", out.size(), [=](int i) {
    int sum = 0;
    for (int k = 0; k < (is_slow && i % 1024 == 7 ? 4000 : 1); ++k) sum += links(k);
    out(i) = sum;
  });
}

ADVICE(LanesWithUnevenArithmetic, R"(kernel "iterate".*uneven work)") {
  constexpr int count = 12288;
  const View<double*> out("out", count);
  parallel_for("iterate", count, [=](int i) {
    double x = i;
    for (int k = 0; k < (is_long(i, count, is_slow) ? 20000 : 1); ++k) x = weft::cos(x);
    out(i) = x;
  });
}

ADVICE(NeighboursThatCouldBeOne,
       R"(kernel "norm".*could be one.*View: +"y".*after the kernel "axpy", over the same 1,000 indices)") {
  const View<double*> x("x", 1000), y("y", 1000);
  double norm = 0;
  if (is_slow) parallel_for("axpy", 1000, [=](int i) { y(i) += 2 * x(i); });
  parallel_reduce(
      "norm", 1000,
      [=](int i, double& partial) {
        if (!is_slow) y(i) += 2 * x(i);
        partial += y(i) * y(i);
      },
      norm);
}

NO_ADVICE(NeighboursThatDependOnEachOther) {
  const View<double*> x("x", 1000), y("y", 1000);
  const View<int> count("count");
  parallel_for("set", 1000, [=](int i) { x(i) = i; });
  parallel_for("read the far end", 1000, [=](int i) { y(i) = x(i == 999 ? 0 : i); });
  parallel_for("overwrite", 1000, [=](int i) {
    x(i) = 1;
    if (i % 100 == 0) atomic_inc(&count());
  });
  parallel_for("use the count", 1000, [=](int i) { y(i) = count(); });
  fence();
  parallel_for("after the host", 1000, [=](int i) { y(i) += 1; });
  parallel_for("shifted", RangePolicy(1, 1001), [=](int i) { x(i - 1) = 2; });
}

NO_ADVICE(NeighboursThatSomethingSometimesParts) {
  const View<double*> x("x", 1000), y("y", 1000);
  for (int step = 0; step < 8; ++step) {
    parallel_for("first", 1000, [=](int i) { x(i) += 1; });
    if (step == 5) parallel_for("boundary", 1, [=](int) { x(0) = x(999); });
    parallel_for("second", 1000, [=](int i) { y(i) += x(i); });
    fence();
  }
}

// Either pair could be joined, but not all three.
ADVICE(OnlyOnePairOfAChain, "^[^2]*could be one[^2]*$") {
  const View<double*> x("x", 1001), y("y", 1000), z("z", 1000);
  parallel_for("a", 1000, [=](int i) { x(i) = i; });
  if (is_slow) parallel_for("b", 1000, [=](int i) { y(i) = i; });
  parallel_for("c", 1000, [=](int i) { z(i) = x(i + 1); });
}

ADVICE(AnUploadThatChangesNothing,
       R"(upload to "table" from "table_mirror".*unchanged data.*9 of its 10 copies.*DualView)") {
  const View<double*> table("table", 1000), state("state", 1000);
  const auto table_on_host = create_mirror_view(table), state_on_host = create_mirror_view(state);
  deep_copy(table_on_host, 1.5);
  for (int step = 0; step < 10; ++step) {
    if (is_slow || step == 0) deep_copy(table, table_on_host);
    parallel_for("step", 1000, [=](int i) { state(i) += table(i); });
    deep_copy(state_on_host, state);
  }
}

ADVICE(TheWorstKernelFirst, R"(1\. the kernel "total".*2\. the kernel "rows")") {
  const View<int> count("count");
  if (!is_slow) return;
  sum_rows<LayoutRight>();
  for (int k = 0; k < 20; ++k) parallel_for("total", 1000, [=](int) { atomic_inc(&count()); });
}

}  // namespace weft::test::review
