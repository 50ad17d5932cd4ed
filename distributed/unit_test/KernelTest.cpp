// One-sided operations and teams inside kernels.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <thread>

#include "DistributedSupport.hpp"

namespace weft::test {

// More threads than the proxy's queue has slots.
WEFT_JOB_TEST(Kernel, ThreadsPutAndGet) {
  constexpr int count = 600;
  const dist::Context context = dist::default_context();
  const int me = dist::my_pe(), next = next_pe();
  const auto inbox = dist::symmetric_view<View<int*, Space>>("inbox", count);
  const auto outbox = dist::symmetric_view<View<int*, Space>>("outbox", count);
  const auto fetched_later = dist::symmetric_view<View<int*, Space>>("fetched later", count);
  const View<int*, Space> fetched("fetched", count);
  deep_copy(outbox, to_view<Space>(marks(me, count, count)));
  meet_all<Space>();
  dist::reset_statistics();

  parallel_for(
      RangePolicy<Space>(0, count), WEFT_LAMBDA(int i) {
        context.put_value(&inbox(i), mark(me, i), next);
        fetched(i) = context.get_value(&outbox(i), next);
        context.get_nbi(&fetched_later(i), &outbox(i), 1, next);
      });
  meet_all<Space>();
  EXPECT_EQ(to_vector(inbox), marks(previous_pe(), count));
  EXPECT_EQ(to_vector(fetched), marks(next, count, count));
  EXPECT_EQ(to_vector(fetched_later), marks(next, count, count));

  const dist::Statistics statistics = dist::statistics();
  const dist::Tallies& here = Space::impl_is_gpu ? statistics.device : statistics.host;
  const dist::Tallies& elsewhere = Space::impl_is_gpu ? statistics.host : statistics.device;
  EXPECT_EQ(here[dist::Operation::put].calls, count);
  EXPECT_EQ(here[dist::Operation::get].bytes, 2 * count * sizeof(int));
  EXPECT_EQ(elsewhere[dist::Operation::put].calls, 0U);
  const bool is_mapped = context.address_on(inbox.data(), next) != nullptr;
  EXPECT_EQ(statistics.host[dist::Operation::proxy_message].calls, is_mapped ? 0 : 3 * count);
}

// Each team passes rows round the ring on a context of its own, and reads what has come while the kernel still runs.
WEFT_JOB_TEST(Kernel, TeamsPutWithSignalsAndGet) {
  using Rows = View<int**, LayoutRight, Space>;
  constexpr int teams = 2, length = 701;
  const dist::Team world = dist::world();
  const int me = dist::my_pe(), next = next_pe(), previous = previous_pe();
  const auto source = dist::symmetric_view<Rows>("source", teams, length);
  const auto from_heap = dist::symmetric_view<Rows>("from the heap", teams, length);
  const auto from_outside = dist::symmetric_view<Rows>("from outside", teams, length);
  const auto arrived = dist::symmetric_view<View<std::uint64_t*, Space>>("arrived", teams);
  const Rows outside("outside", teams, length), fetched("fetched", teams, length), columns("columns", 9, teams);
  const View<int*, Space> wrong("wrong", teams);
  deep_copy(View<int*, Space>(source.data(), source.size()), to_view<Space>(marks(me, teams * length)));
  deep_copy(outside, source);
  meet_all<Space>();
  dist::reset_statistics();

  const int threads = Space::impl_is_gpu ? 8 : std::min(2, Space().concurrency());
  parallel_for(
      TeamPolicy<Space>(teams, threads, 4), WEFT_LAMBDA(const typename TeamPolicy<Space>::member_type& member) {
        const int t = member.league_rank();
        const dist::Context context = dist::create_context(member, world);
        const dist::Signal signal = dist::Signal::add(&arrived(t), 1);
        context.put_signal_nbi(member, &from_heap(t, 0), &source(t, 0), length, signal, next);
        context.put_signal(member, &from_outside(t, 0), &outside(t, 0), length, signal, next);
        context.get(member, &fetched(t, 0), &source(t, 0), length, next);
        context.get(member, subview(columns, ALL, t), subview(source, t, pair(0, 9)), next);
        context.wait_until(member, &arrived(t), dist::Compare::equal, 2);
        parallel_for(TeamVectorRange(member, length), [&](int i) {
          const int expected = mark(previous, t * length + i);
          if (from_heap(t, i) != expected || from_outside(t, i) != expected ||
              fetched(t, i) != mark(next, t * length + i) || (i < 9 && columns(i, t) != fetched(t, i)))
            atomic_add(&wrong(t), 1);
        });
        context.fence(member);
        context.quiet(member);
        dist::destroy(member, context);
      });
  meet_all<Space>();
  EXPECT_EQ(to_vector(wrong), std::vector(teams, 0));
  EXPECT_EQ(to_vector(arrived), std::vector<std::uint64_t>(teams, 2));
  const dist::Statistics statistics = dist::statistics();
  const dist::Tallies& here = Space::impl_is_gpu ? statistics.device : statistics.host;
  EXPECT_EQ(here[dist::Operation::put_signal].calls, 2 * teams);
  EXPECT_EQ(here[dist::Operation::put_signal].bytes, 2 * source.size() * sizeof(int));
  EXPECT_EQ(here[dist::Operation::create_context].calls, teams);
}

// No kernel of the proxy's or the host's can start, so the waiting threads have to make their copies and atomics.
#ifdef WEFT_IMPL_GPU_HEADER
WEFT_DEFAULT_JOB_TEST(Kernel, AFullDeviceGetsWhatItWaitsFor) {
  constexpr int length = 70'001;  // more than one message
  const auto values = dist::symmetric_view<View<int*, Space>>("values", length);
  const auto flags = dist::symmetric_view<View<std::uint64_t*, Space>>("flags", 2);
  const std::vector<int> sent = marks(dist::my_pe(), length);
  const dist::Context context = dist::default_context();
  const auto wait = WEFT_LAMBDA(int i) { context.wait_until(&flags(i % 2), dist::Compare::equal, 1); };
  // The first launch of a kernel may wait for the device.
  deep_copy(flags, 1);
  parallel_for(RangePolicy<Space>(0, 1), wait);
  deep_copy(flags, 0);
  const auto instances = partition_space(Space(), 1, 1, 1, 1);  // Sim has room for four full kernels
  meet_all<Space>();

  for (const Space& instance : instances) parallel_for(RangePolicy<Space>(instance, 0, Space().concurrency()), wait);
  std::this_thread::sleep_for(std::chrono::milliseconds(100));  // for them to start
  context.put_signal(values.data(), sent.data(), length, dist::Signal::add(flags.data(), 1), next_pe());
  context.put_value(flags.data() + 1, 1, next_pe());
  context.quiet();
  fence();
  meet_all<Space>();
  EXPECT_TRUE(to_vector(values) == marks(previous_pe(), length));
}
#endif

// The host takes tickets too while the kernel runs, so every path meets on one word.
WEFT_JOB_TEST(Kernel, AtomicsOfAllPEsAreAtomicTogether) {
  constexpr int threads = 20, by_host = 4;
  const dist::Context context = dist::default_context();
  const int me = dist::my_pe(), pes = dist::n_pes(), total = pes * (threads + by_host);
  const auto counter = dist::symmetric_view<View<int, Space>>("counter");
  const auto sum = dist::symmetric_view<View<double, Space>>("sum");
  const auto holders = dist::symmetric_view<View<int*, Space>>("holders", total);
  parallel_for(
      RangePolicy<Space>(0, threads), WEFT_LAMBDA(int) {
        const int ticket = context.atomic_fetch_add(counter.data(), 1, 0);
        context.put_value(&holders(ticket), 1 + me, 0);
        context.atomic_add(sum.data(), 0.5, 0);
      });
  for (int k = 0; k < by_host; ++k)
    context.put_value(holders.data() + context.atomic_fetch_add(counter.data(), 1, 0), 1 + me, 0);
  meet_all<Space>();
  EXPECT_EQ(context.get_value(counter.data(), 0), total);
  EXPECT_EQ(context.get_value(sum.data(), 0), 0.5 * threads * pes);
  std::vector<int> seen(total);
  context.get(seen.data(), holders.data(), total, 0);
  EXPECT_EQ(std::ranges::count(seen, 1 + me), threads + by_host);
}

// A token goes round a team that the kernel makes: the world backwards.
WEFT_JOB_TEST(Kernel, FenceOrdersDataBeforeAFlag) {
  constexpr int laps = 3;
  const dist::Team world = dist::world(), node = dist::node();
  const auto token = dist::symmetric_view<View<int*, Space>>("token", 1);
  const auto flag = dist::symmetric_view<View<long*, Space>>("flag", 1);
  const View<int*, Space> found("found", 2);
  parallel_for(
      RangePolicy<Space>(0, 1), WEFT_LAMBDA(int) {
        const dist::Team ring = world.strided(world.n_pes() - 1, -1, world.n_pes());
        const dist::Context context = dist::create_context(ring);
        const int me = ring.my_pe(), next = (me + 1) % ring.n_pes();
        for (int lap = 1; lap <= laps; ++lap) {
          context.wait_until(flag.data(), dist::Compare::greater_equal, me == 0 ? lap - 1 : lap);
          context.put_value(token.data(), token(0) + 1, next);
          context.fence();
          context.put_value(flag.data(), lap, next);
        }
        while (!context.test(flag.data(), dist::Compare::equal, laps)) {
        }
        dist::destroy(context);
        found(0) = token(0);
        found(1) = node.translate(node.my_pe(), world);
      });
  const int pes = dist::n_pes(), place = last_pe() - dist::my_pe();
  EXPECT_EQ(to_vector(found), (std::vector{place == 0 ? laps * pes : (laps - 1) * pes + place, dist::my_pe()}));
  meet_all<Space>();
}

struct PutOne {
  dist::Context context;
  int* word;
  int pe;

  WEFT_FUNCTION void operator()(int /*i*/) const { context.put_value(word, 1, pe); }
};

// Run alone, and expected to end the job.
TEST(FatalKernel, NamesNoPE) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  const dist::ScopeGuard guard;
  const auto word = dist::symmetric_view<View<int>>("word");
  if (dist::my_pe() == last_pe())
    parallel_for(RangePolicy<>(0, 1), PutOne{dist::default_context(), word.data(), dist::n_pes()});
}

TEST(FatalKernel, LeavesTheHeap) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  const dist::ScopeGuard guard;
  const auto symmetric = dist::symmetric_view<View<int>>("symmetric");
  const View<int> own("own");
  if (dist::my_pe() == last_pe()) parallel_for(RangePolicy<>(0, 1), PutOne{dist::default_context(), own.data(), 0});
}

struct WaitForEver {
  dist::Context context;
  int* word;

  WEFT_FUNCTION void operator()(int /*i*/) const { context.wait_until(word, dist::Compare::equal, 1); }
};

TEST(FatalKernel, WaitsForAPEThatThrows) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  print_error_of([] {
    const dist::ScopeGuard guard;
    const auto word = dist::symmetric_view<View<int>>("word");
    if (dist::my_pe() == last_pe()) throw Error("this PE has failed");
    parallel_for(RangePolicy<>(0, 1), WaitForEver{dist::default_context(), word.data()});
  });
}

}  // namespace weft::test
