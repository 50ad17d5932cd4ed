// Sim's checks of each access.
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>
#include <numeric>

#include "SimMistakes.hpp"

namespace weft::test::checker {

MISTAKE(TheHostReadingADeviceView, "device_memory", R"(the host reads element \(2, 3\) of "grid")") {
  const View<int**> grid("grid", 4, 5);
  use(is_faulty ? grid(2, 3) : on_host(grid)(2, 3));
}

MISTAKE(TheHostWritingThroughADevicePointer, "device_memory", R"(the host writes byte 12 of "raw")") {
  int* const data = static_cast<int*>(is_faulty ? allocate("raw", 40) : allocate<SharedSpace>("raw", 40));
  data[3] = 1;
}

MISTAKE(TheHostCopyingToADevicePointer, "Device-Memory", R"(the host writes element \(0\) of "target")") {
  const View<char*> target("target", 300);
  const View<char*, HostSpace> source("source", target.size());
  if (is_faulty) std::memcpy(target.data(), source.data(), source.size());
  else deep_copy(target, source);
}

MISTAKE(AHostViewInAKernel, "host_memory",
        R"(kernel "sum" .* reads element \(7\) of "weights", which is in HostSpace)") {
  const View<int*, HostSpace> weights("weights", 10);
  const auto copied = create_mirror_view_and_copy(Sim(), weights);
  int sum = 0;
  parallel_reduce("sum", 1, [=](int, int& partial) { partial += is_faulty ? weights(7) : copied(7); }, sum);
}

struct Solver {
  View<double*> values{"values", 10};
  double scale = 2;

  void run(bool is_faulty) const {
    if (is_faulty) parallel_for("scale", 10, [this](int i) { values(i) *= scale; });
    else parallel_for("scale", 10, [*this](int i) { values(i) *= scale; });
    fence();
  }
};

MISTAKE(ACapturedThis, "host_memory", R"(kernel "scale" .* reads a variable on the host's stack.*capture \*this)") {
  Solver().run(is_faulty);
}

MISTAKE(AVectorsDataInAKernel, "race, host_memory", R"(kernel "fill" .* writes the host's memory.*std::vector)") {
  std::vector<int> vector(10);
  const View<int*> view("view", 10);
  parallel_for("fill", 10, [data = is_faulty ? vector.data() : view.data()](int i) { data[i] = i; });
  fence();
}

int host_setting = 0;

MISTAKE(AGlobalVariableInAKernel, "host_memory", R"(kernel "apply" .* reads a global or static variable)") {
  const View<int> out("out");
  ++host_setting;
  if (is_faulty) parallel_for("apply", 1, [=](int) { out() = host_setting; });
  else parallel_for("apply", 1, [out, setting = host_setting](int) { out() = setting; });
}

MISTAKE(AHostResultSaidToBeOnTheDevice, "all", R"(kernel "count" .* writes a variable on the host's stack.*reducer)") {
  int count = 0;
  const auto body = [](int, int& partial) { ++partial; };
  if (is_faulty) parallel_reduce("count", 10, body, Sum<int, SimSpace>(count));
  else parallel_reduce("count", 10, body, Sum<int, HostSpace>(count));
  fence();
}

MISTAKE(AReadOfSharedMemoryBeforeTheFence, "fence", R"(host reads element \(5\) of "shared".*kernel "fill" writes)") {
  const View<int*, SharedSpace> shared("shared", 10);
  parallel_for("fill", 8, [=](int i) { shared(i) = i; });
  use(shared(9));
  if (!is_faulty) fence();
  use(shared(5));
}

MISTAKE(AWriteToPinnedMemoryDuringACopy, "fence", R"(host writes element \(5\) of "pinned".*deep_copy reads)") {
  const View<int*, SharedHostPinnedSpace> pinned("pinned", 10);
  const View<int*> target("target", 10);
  const Sim space;
  deep_copy(space, target, pinned);
  use(pinned(5));
  if (!is_faulty) space.fence();
  pinned(5) = 1;
}

MISTAKE(TwoInstancesWithNoOrder, "fence",
        R"re(kernel "(make|take)" .* of "passed".*kernel "(take|make)" (wrote|read) on another instance)re") {
  const Sim first = Sim::on_device(0), second = Sim::on_device(0);
  const View<int*> passed("passed", 100), taken("taken", 100);
  parallel_for("make", RangePolicy(first, 0, 100), [=](int i) { passed(i) = i + 1; });
  (is_faulty ? second : first).fence();
  parallel_for("take", RangePolicy(second, 0, 100), [=](int i) { taken(i) = passed(i); });
}

MISTAKE(AnUpdateThatIsNotAtomic, "race",
        R"(kernel "count" .* writes element \(3\) of "bins".*kernel "count" .* wrote.*atomic_add.*ScatterView)") {
  const View<int*> bins("bins", 5);
  parallel_for("count", 2, [=](int) {
    if (is_faulty) ++bins(3);
    else atomic_inc(&bins(3));
  });
}

MISTAKE(AnUpdateOfAScalarThatIsNotAtomic, "race", R"(kernel "total" .* writes "sum".*parallel_reduce)") {
  const View<int> sum("sum");
  parallel_for("total", 100, [=](int i) {
    if (is_faulty) sum() += i;
    else atomic_add(&sum(), i);
  });
}

MISTAKE(ADepositThatIsNotAtomic, "race", R"(kernel "deposit" .* writes element .* of "rho".*atomic_add.*ScatterView)") {
  const View<double*> rho("rho", 125), charge("charge", 1000);
  deep_copy(charge, 1);
  parallel_for("deposit", 1000, [=](int i) {
    if (is_faulty) rho(i / 8) += charge(i);
    else atomic_add(&rho(i / 8), charge(i));
  });
}

MISTAKE(AnAllocationInAKernel, nullptr, R"(kernel "work" .* allocates "own".*a kernel cannot allocate)") {
  const View<double**> all("all", 10, 4);
  parallel_for("work", 10, [=](int i) {
    if (is_faulty) View<double*>("own", 4)(0) = 1;
    else all(i, 0) = 1;
  });
}

MISTAKE(ARawAllocationInAKernel, nullptr, R"(allocates "raw".*a kernel cannot allocate)") {
  parallel_for(1, [=](int) {
    if (is_faulty) *static_cast<int*>(allocate("raw", 4)) = 1;
  });
}

MISTAKE(ALaunchInAKernel, nullptr, R"(kernel "outer" .* launches another kernel.*TeamThreadRange)") {
  const View<int**> out("out", 1, 4);
  parallel_for("outer", TeamPolicy(1, 1), [=](const Member& team) {
    const auto body = [&](int j) { out(0, j) = j; };
    if (is_faulty) parallel_for(4, body);
    else parallel_for(TeamThreadRange(team, 4), body);
  });
}

MISTAKE(ADeepCopyInAKernel, nullptr, R"(kernel "outer" .* calls deep_copy.*local_deep_copy)") {
  const View<int*> out("out", 4);
  parallel_for("outer", 1, [=](int) {
    if (is_faulty) deep_copy(out, 1);
  });
}

MISTAKE(ANaN, "nan", R"(kernel "roots" .* stores a NaN in element \(0, 2\) of "roots")") {
  const View<float**> roots("roots", 1, 3);
  parallel_for("roots", 3, [=](int i) { roots(0, i) = weft::sqrt(static_cast<float>((is_faulty ? 1 : 2) - i)); });
}

MISTAKE(AnInfinityInAComplexNumber, "nan", R"(stores an infinity in element \(3\) of "inverses")") {
  const View<complex<double>*> inverses("inverses", 5);
  parallel_for(5, [=](int i) { inverses(i) = {1, 1.0 / (i - (is_faulty ? 3 : 5))}; });
}

MISTAKE(AnInfinityInAnAtomicSum, "nan", R"(stores an infinity in "sum")") {
  const View<double> sum("sum");
  // Filling with one is on purpose.
  deep_copy(View<double*>("least", 10), std::numeric_limits<double>::infinity());
  parallel_for(2, [=](int) { atomic_add(&sum(), is_faulty ? 1e308 : 1); });
}

MISTAKE(ANaNInScratch, "nan", R"(stores a NaN in element \(1\) of a scratch View)") {
  parallel_for(TeamPolicy(1, 2).set_scratch_size(0, PerTeam(64)), [=](const Member& team) {
    const Scratch<double> logs(team.team_scratch(0), 2);
    logs(team.team_rank()) = weft::log((is_faulty ? 0.5 : 1.5) - team.team_rank());
  });
}

MISTAKE(TwoValuesForOneElement, "race", R"(kernel "scatter" .* writes element \(0\) of "bytes")") {
  const View<char*> bytes("bytes", 2);
  parallel_for("scatter", 2, [=](int i) { bytes(is_faulty ? 0 : i) = static_cast<char>(i + 1); });
}

MISTAKE(AStencilInPlace, "race", R"(kernel "smooth" .* of "field".*a second View)") {
  const View<double*> field("field", 100), next("next", 100);
  parallel_for("smooth", 99, [=](int i) { (is_faulty ? field : next)(i) = field(i + 1) + 1; });
}

void reverse_in_scratch(int level, bool has_barrier, std::size_t bytes) {
  const View<int**> out("out", 3, 64);
  parallel_for("reverse", TeamPolicy(3, 64).set_scratch_size(level, PerTeam(bytes)), [=](const Member& team) {
    const Scratch<int> tile(team.team_scratch(level), 64);
    const int rank = team.team_rank();
    tile(rank) = 0;
    team.team_barrier();
    tile(rank) = rank + 1;
    if (has_barrier) team.team_barrier();
    out(team.league_rank(), rank) = tile(63 - rank);
  });
}

MISTAKE(ScratchReadWithNoBarrier, "race", R"(kernel "reverse" .* of a scratch View.*team_barrier)") {
  reverse_in_scratch(0, !is_faulty, Scratch<int>::shmem_size(64));
}

MISTAKE(FarScratchReadWithNoBarrier, "race", R"(kernel "reverse" .* of a scratch View.*team_barrier)") {
  reverse_in_scratch(1, !is_faulty, Scratch<int>::shmem_size(64));
}

MISTAKE(MoreScratchThanWasAskedFor, nullptr, R"(kernel "reverse" .* scratch View of 256 bytes.*set_scratch_size)") {
  reverse_in_scratch(0, true, Scratch<int>::shmem_size(is_faulty ? 32 : 64));
}

MISTAKE(ALockWithNoMemoryFence, "race", R"(kernel "locked" .* of "guarded")") {
  const View<int> lock("lock");
  const View<double*> guarded("guarded", 1);
  parallel_for("locked", 20, [=](int) {
    while (atomic_exchange(&lock(), 1) != 0) {
    }
    guarded(0) += 1;
    if (!is_faulty) memory_fence();
    atomic_store(&lock(), 0);
  });
}

MISTAKE(ABarrierInABranch, nullptr, R"(kernel "uneven", 5 of 8 threads wait at a barrier, 3 have ended)") {
  parallel_for("uneven", TeamPolicy(1, 8), [=](const Member& team) {
    if (!is_faulty || team.team_rank() < 5) team.team_barrier();
  });
}

MISTAKE(AnElementThatWasNeverWritten, "unwritten", R"(kernel "sum" .* reads element \(9\) of "raw")") {
  // The second allocation gets the block of the first, which was all written.
  use(View<int*>("earlier", 10).size());
  const View<int*> raw(view_alloc("raw", WithoutInitializing), 10);
  parallel_for(is_faulty ? 9 : 10, [=](int i) { raw(i) = static_cast<int>(0xCDCDCDCD); });
  unsigned sum = 0;
  parallel_reduce("sum", 10, [=](int i, unsigned& partial) { partial += raw(i); }, sum);
}

MISTAKE(AnUpdateOfACopyOfWhatWasNeverWritten, "unwritten", R"(kernel "add" .* reads element \(5\) of "field")") {
  const View<double*> field(view_alloc("field", WithoutInitializing), 8);
  parallel_for("halo", 4, [=](int i) { field(i + 4) = field(i); });
  if (!is_faulty) deep_copy(field, 1);
  parallel_for("add", 1, [=](int) { field(5) += 1; });
}

MISTAKE(ScratchThatWasNeverWritten, "unwritten", R"(kernel "tally" .* reads element \(1\) of a scratch View)") {
  parallel_for("tally", TeamPolicy(1, 1).set_scratch_size(0, PerTeam(64)), [=](const Member& team) {
    const Scratch<int> counts(team.team_scratch(0), 2);
    counts(is_faulty ? 0 : 1) = 0;
    atomic_inc(&counts(1));
  });
}

MISTAKE(AnIndexPastOneExtent, "bounds",
        R"(kernel "edge" .* writes element \(4, 1\) of "grid", outside the extents \(4, 5\))") {
  const View<int**, LayoutLeft> grid("grid", 4, 5);
  parallel_for("edge", is_faulty ? 5 : 4, [=](int i) { grid(i, 1) = 1; });
}

MISTAKE(ANegativeIndexOnTheHost, "bounds", R"(the host reads element \(1, -1\) of "grid")") {
  const View<int**, HostSpace> grid("grid", 4, 5);
  use(grid(1, is_faulty ? -1 : 0));
}

MISTAKE(APointerPastItsAllocation, "bounds", R"(kernel "overrun" .* at byte 40 of "short", which has 40)") {
  const View<int*> view("short", 10);
  parallel_for("overrun", is_faulty ? 11 : 10, [data = view.data()](int i) { data[i] = 1; });
}

void use_after_scope(bool is_faulty, std::size_t size) {
  View<int*> owner("temporary", size);
  const View<int*, MemoryUnmanaged> borrowed = owner;
  if (is_faulty) owner = {};
  parallel_for("late", 1, [=](int) { borrowed(3) = 1; });
}

MISTAKE(AUseOfACachedBlock, "freed", R"(kernel "late" .* writes element \(3\) of "temporary", which was freed)") {
  use_after_scope(is_faulty, 10);
}

MISTAKE(AUseOfAReleasedBlock, nullptr, R"(the host writes byte 8 of "huge", which was freed)") {
  auto* const data = static_cast<char*>(allocate<SharedSpace>("huge", 300 << 20));
  if (is_faulty) deallocate<SharedSpace>(data);
  data[8] = 1;
}

WEFT_PROCESS_TEST(SimChecker, RefusesAnUnknownCheck) {
  EXPECT_ERROR(initialize(InitializationSettings().set_sim_disable_checks("race,rcae")), "\"rcae\"", "unwritten");
}

// The rest are correct programs that look like mistakes.

struct Padded {
  char tag;
  double value;
  int unused;
};

WEFT_GPU_TEST(SimChecker, PassesRacesThatAreMeant) {
  const View<int*> flags("flags", 2), marks("marks", 7);
  const View<double*> same("same", 1), seen("seen", 1000);
  const View<int> any("any"), largest("largest");
  const View<Padded> padded("padded");
  parallel_for(1000, [=](int i) {
    flags(0) = 1;
    if (flags(1) == 0) flags(1) = 1;
    if (marks(i % 7) == 0) marks(i % 7) = i + 1;
    same(0) = 2.5;
    seen(i) = same(0);
    any() = i + 1;
    if (i > largest()) atomic_max(&largest(), i);
    Padded mine;
    std::memset(&mine, i, sizeof mine);
    mine.tag = 1;
    mine.value = 2;
    mine.unused = 3;
    asm volatile("" : : "r"(&mine) : "memory");
    padded() = mine;
  });
  EXPECT_EQ(to_vector(flags), std::vector({1, 1}));
  EXPECT_EQ(to_vector(seen), std::vector(1000, 2.5));
  EXPECT_GT(on_host(any)(), 0);
  EXPECT_EQ(on_host(largest)(), 999);
}

// As MPI would.
__attribute__((no_sanitize("thread"), noinline)) void receive(volatile int* data, int count) {
  for (int i = 0; i < count; ++i) data[i] = i;
}

WEFT_GPU_TEST(SimChecker, PassesMemoryThatIsPartlyWrittenOrWrittenUnseen) {
  const View<Padded*> from(view_alloc("from", WithoutInitializing), 100);
  const View<Padded*> to(view_alloc("to", WithoutInitializing), 100);
  const View<int*> received(view_alloc("received", WithoutInitializing), 100);
  receive(received.data(), 100);
  parallel_for(100, [=](int i) { from(i).value = received(i); });
  parallel_for(100, [=](int i) { to(i) = from(i); });
  EXPECT_EQ(on_host(to)(42).value, 42);

  View<double**> never(view_alloc("never", WithoutInitializing), 5, 6);
  resize(never, 7, 8);
  EXPECT_EQ(on_host(never)(6, 7), 0);
}

struct Base {
  virtual int answer() const = 0;
};
struct Derived final : Base {
  int answer() const override { return 42; }
};
constexpr int primes[] = {2, 3, 5, 7};

WEFT_GPU_TEST(SimChecker, PassesConstantsVirtualCallsAndAKernelsOwnHeap) {
  const View<std::uintptr_t> storage("storage");
  const View<int*> out("out", 4);
  parallel_for(1, [=](int) { new (storage.data()) Derived; });
  parallel_for(4, [=](int i) {
    const auto own = std::make_unique<volatile int[]>(4);
    own[i] = primes[i] + "abcd"[i];
    out(i) = own[i] + reinterpret_cast<const Base*>(storage.data())->answer();
  });
  EXPECT_EQ(to_vector(out), std::vector({141, 143, 146, 149}));
}

WEFT_GPU_TEST(SimChecker, PassesAnAddressPastTheEnd) {
  const View<int*> view = to_view<Sim>(std::vector({1, 2, 3}));
  int sum = 0;
  parallel_reduce(1, [=](int, int& partial) { partial += std::accumulate(&view(0), &view(3), 0); }, sum);
  EXPECT_EQ(sum, 6);
}

WEFT_GPU_TEST(SimChecker, PassesTheHostAndInstancesOnPartsOfOneView) {
  const View<int*, SharedSpace> shared("shared", 300);
  const Sim first = Sim::on_device(0), second = Sim::on_device(0);
  const auto body = [=](int i) { shared(i) = i; };
  parallel_for(RangePolicy(first, 0, 100), body);
  parallel_for(RangePolicy(second, 100, 200), body);
  parallel_for(RangePolicy<DefaultHostExecutionSpace>(200, 300), body);
  first.fence();
  EXPECT_EQ(shared(99), 99);
  int sum = 0;
  parallel_reduce(RangePolicy(second, 0, 300), [=](int i, int& partial) { partial += shared(i); }, sum);
  EXPECT_EQ(shared(199), 199);
  EXPECT_EQ(sum, 299 * 150);
}

WEFT_GPU_TEST(SimChecker, PassesAKernelThatWaitsForTheHost) {
  const View<int*, SharedHostPinnedSpace> mail("mail", 3);
  volatile int* const is_ready = mail.data();
  parallel_for(1, [=](int) {
    while (*is_ready == 0) {
    }
    memory_fence();
    mail(2) = mail(1);
  });
  mail(1) = 5;
  memory_fence();
  *is_ready = 1;
  fence();
  EXPECT_EQ(mail(2), 5);
}

WEFT_PROCESS_TEST(SimChecker, ForgetsRatherThanOutgrowItsShadowMemory) {
  const auto resident_bytes = [] {
    std::size_t size = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * 4096;
  };
  const ScopeGuard guard(InitializationSettings().set_sim_shadow_memory(1 << 20));
  const View<double*> large("large", 2 << 20);
  const std::size_t before = resident_bytes();
  for (int pass = 0; pass < 2; ++pass) parallel_for(large.size(), [=](int i) { large(i) += i; });
  fence();
  // Shadowing all of it would take 96 MiB.
  EXPECT_LT(resident_bytes(), before + (16 << 20));
}

}  // namespace weft::test::checker
