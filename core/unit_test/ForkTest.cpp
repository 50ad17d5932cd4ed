// What a child can do that is forked after `initialize`.
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <optional>
#include <thread>
#include <weft/DeviceRuntime.hpp>
#include <weft/Parallel/Graph.hpp>

#include "ForkSupport.hpp"
#include "Support.hpp"

namespace weft::test {

template <class Space>
bool computes_on_host(const Space& space) {
  constexpr long n = 100000;
  const View<long*, HostSpace> sums("sums", n), copy("copy", n);
  parallel_scan(RangePolicy(space, 0, n), [=](long i, long& partial, bool is_final) {
    partial += i;
    if (is_final) sums(i) = partial;
  });
  deep_copy(copy, sums);
  using Teams = TeamPolicy<Space>;
  int members = 0;
  parallel_reduce(
      Teams(space, 5, space.concurrency()),
      [](const typename Teams::member_type& team, int& count) {
        team.team_barrier();
        ++count;
      },
      members);
  impl::deallocate_raw(impl::MemoryKind::host, impl::allocate_raw("raw", impl::MemoryKind::host, 100));
  fence();
  return copy(n - 1) == n * (n - 1) / 2 && members == 5 * space.concurrency();
}

struct AddOne {
  View<int*> counts;
  WEFT_FUNCTION void operator()(int i) const { ++counts(i); }
};

// Under ThreadSanitizer the child of a process with threads may start none.
#ifndef WEFT_TEST_FINDS_RACES
WEFT_PROCESS_TEST(Fork, LeavesTheChildTheHostWhateverTheParentIsDoing) {
  const ScopeGuard guard(InitializationSettings().set_num_threads(3).set_profile("summary"));
  const DefaultHostExecutionSpace host, other = partition_space(host, 1)[0];
  const runtime::Stream of_host(host);
  View<int*> counts("counts", 5000);
  constexpr auto kind = DefaultExecutionSpace::memory_space::impl_kind;
  void* const raw = impl::allocate_raw("raw", kind, 100);
  std::optional graph = record_graph([&] { parallel_for(0, AddOne{counts}); });
  graph->submit();
  struct Locked {
    long words[5];
  } locked{};
  std::atomic<int> rounds = 0;
  {
    const std::jthread busy([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); ++rounds) {
        parallel_for(5000, AddOne{counts});
        of_host.call_back([] { usleep(100); });
        computes_on_host(other);
        for (int k = 0; k < 10000; ++k) atomic_store(&locked, Locked{});
      }
    });
    while (rounds == 0) std::this_thread::yield();
    for (int child = 0; child < 10; ++child)
      EXPECT_EQ(status_of_child([&] {
                  counts = {};
                  graph.reset();
                  atomic_store(&locked, Locked{});
                  impl::deallocate_raw(kind, raw);
                  return computes_on_host(host) && computes_on_host(other) && computes_on_host(Serial());
                }),
                0);
  }
  EXPECT_EQ(to_vector(counts), std::vector<int>(5000, rounds));
  impl::deallocate_raw(kind, raw);
}
#endif

#if defined(WEFT_ENABLE_OPENMP) && !defined(WEFT_TEST_IS_SANITIZED)
WEFT_PROCESS_TEST(Fork, LeavesAnExceptionInFlightToTheParent) {
  const ScopeGuard guard(InitializationSettings().set_num_threads(2));
  std::atomic<bool> has_thrown = false, has_forked = false;
  const auto body = [&](int i) {
    if (i == 1) return has_forked.wait(false);
    usleep(20000);  // for the other part to begin
    has_thrown = true;
    throw Error("the parent's");
  };
  const std::jthread failing([&] { EXPECT_ERROR(parallel_for(RangePolicy<OpenMP>(0, 2), body), "the parent's"); });
  while (!has_thrown) std::this_thread::yield();
  usleep(50000);  // for it to reach its handler
  EXPECT_EQ(status_of_child([] { return computes_on_host(OpenMP()); }), 0);
  has_forked = true;
  has_forked.notify_all();
}
#endif

WEFT_PROCESS_TEST(Fork, RefusesTheChildDevicesAndStreams) {
  const ScopeGuard guard;
  const View<int*> counts("counts", 10);
  const DefaultExecutionSpace part = partition_space(DefaultExecutionSpace(), 1)[0];
  const runtime::Stream stream;
  const auto is_refused = [](const auto& use) { return bool(throws(use, {"forked after weft::initialize"})); };
  const auto refuses_all = [&] {
    if (!is_refused([&] { stream.call_back([] {}); }) || !is_refused([] { runtime::Stream(); })) return false;
    return !DefaultExecutionSpace::impl_is_gpu ||
           (is_refused([] { View<int*>("new", 1); }) && is_refused([&] { parallel_for(10, AddOne{counts}); }) &&
            is_refused([&] { parallel_for(RangePolicy(part, 0, 10), AddOne{counts}); }) &&
            is_refused([&] { part.fence(); }));
  };
  EXPECT_EQ(status_of_child(refuses_all), 0);
  parallel_for(10, AddOne{counts});
  EXPECT_EQ(to_vector(counts), std::vector<int>(10, 1));
}

}  // namespace weft::test
