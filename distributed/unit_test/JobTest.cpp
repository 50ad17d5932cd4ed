// Starting and ending a job. Each test is run alone, in processes of its own.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <weft/DeviceRuntime.hpp>

#include "DistributedSupport.hpp"

namespace weft::test {

class Alone : public testing::Test {
  void SetUp() override {
    if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  }
};
// These are expected to end the job.
using Fatal = Alone;

bool mpi_has_stopped() {
  int has_stopped = 0;
  MPI_Finalized(&has_stopped);
  return has_stopped != 0;
}

// Leaves a context, a team's communicator and a View for finalize to find.
View<int*> pass_round_the_ring() {
  const auto inbox = dist::symmetric_view<View<int*>>("inbox", 1);
  const dist::Team backwards = dist::split_strided(dist::world(), last_pe(), -1, dist::n_pes());
  dist::create_context(backwards).put_value(inbox.data(), dist::my_pe(), dist::world().translate(next_pe(), backwards));
  dist::barrier(Serial(), backwards);
  EXPECT_EQ(to_vector(inbox), std::vector{previous_pe()});
  return inbox;
}

TEST_F(Alone, WithoutALauncher) {
  EXPECT_ERROR(static_cast<void>(dist::my_pe()), "my_pe", "before weft::distributed::initialize");
  EXPECT_ERROR(dist::initialize(MPI_COMM_NULL), "MPI_COMM_NULL");
  std::string words[] = {"program", "--weft-symmetric-heap-size= 1m ", "own"};
  char* arguments[] = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  int count = 3;
  dist::initialize(count, arguments);
  EXPECT_EQ(count, 2);
  EXPECT_EQ(dist::n_pes(), 1);
  EXPECT_ERROR(dist::initialize(), "second time");
  EXPECT_ERROR(static_cast<void>(dist::symmetric_view<View<int*>>("too large", 300'000)), "no room");
  const View<int*> outlives_the_job = pass_round_the_ring();
  const dist::Context context = dist::default_context();
  dist::finalize();
  EXPECT_TRUE(weft::is_finalized() && mpi_has_stopped());
  EXPECT_ERROR(context.put_value(outlives_the_job.data(), 1, 0), "put", "after its finalize");
  EXPECT_ERROR(dist::initialize(), "after MPI_Finalize");
}

// The halves of the world are jobs of their own, and then the whole is one.
TEST_F(Alone, OnTheProgramsCommunicator) {
  int level = 0, rank = 0, size = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
  weft::initialize(InitializationSettings().set_sim_devices(3));
  {
    const dist::ScopeGuard guard(half);
    MPI_Comm_free(&half);
    EXPECT_EQ(dist::n_pes(), size / 2);
    EXPECT_EQ(dist::my_pe(), (size - 1 - rank) / 2);
    EXPECT_EQ(device_id(), impl::has_gpu ? rank % num_devices() : -1);
    pass_round_the_ring();
  }
  EXPECT_TRUE(weft::is_initialized() && !mpi_has_stopped());
  dist::initialize();
  EXPECT_EQ(dist::my_pe(), rank);
  pass_round_the_ring();
  MPI_Finalize();
  EXPECT_FALSE(dist::is_initialized());
}

TEST_F(Alone, ProxyNeedsThreadsButCollectivesDoNot) {
  MPI_Init(nullptr, nullptr);
  dist::initialize(MPI_COMM_WORLD, InitializationSettings().set_force_proxy(true));
  EXPECT_ERROR(static_cast<void>(dist::symmetric_view<View<int*>>("inbox", 1)), "MPI_THREAD_MULTIPLE");
  const auto root = to_view<DefaultExecutionSpace>(marks(dist::my_pe(), 1));
  dist::broadcast(DefaultExecutionSpace(), dist::world(), root, last_pe());
  EXPECT_EQ(to_vector(root), marks(last_pe(), 1));
  dist::finalize();
  MPI_Finalize();
}

TEST_F(Alone, SettingsMustBeTheSameOnAllPEs) {
  int rank = 0;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  EXPECT_ERROR(dist::initialize(MPI_COMM_WORLD, InitializationSettings().set_symmetric_heap_size(1000 + rank)),
               "symmetric_heap_size=1000", "symmetric_heap_size=1001");
  EXPECT_FALSE(dist::is_initialized());
  MPI_Finalize();
}

// A host may promise any memory that fits its addresses.
TEST_F(Alone, HeapIsLargerThanTheMemory) {
  const std::size_t bytes = std::size_t{impl::has_gpu ? 10 : 200} << 40;
  const dist::ScopeGuard guard(MPI_COMM_WORLD, InitializationSettings().set_symmetric_heap_size(bytes));
  EXPECT_ERROR(static_cast<void>(dist::symmetric_view<View<int>>("word")), "symmetric_heap_size");
}

TEST_F(Alone, AnErrorOnAllPEsEndsTheJobInOrder) {
  EXPECT_ERROR(const dist::ScopeGuard guard;
               static_cast<void>(dist::symmetric_view<View<int*>>("uneven", dist::my_pe())), "\"uneven\"");
  EXPECT_TRUE(mpi_has_stopped());
}

// All but the last PE wait for something that it will never send.
void desert_the_others(void (*leave)()) {
  const dist::ScopeGuard guard;
  const auto flag = dist::symmetric_view<View<int, HostSpace>>("flag");
  if (dist::my_pe() == last_pe()) leave();
  dist::default_context().wait_until(flag.data(), dist::Compare::equal, 1);
  ADD_FAILURE() << "the wait ended, though nothing was sent";
}

TEST_F(Fatal, PEIsKilled) {
  desert_the_others([] { std::raise(SIGKILL); });
}

TEST_F(Fatal, HeapIsLargerThanSharedMemory) {
  const dist::ScopeGuard guard(MPI_COMM_WORLD, InitializationSettings().set_symmetric_heap_size(std::size_t{10} << 40));
  static_cast<void>(dist::symmetric_view<View<int, HostSpace>>("word"));
}

TEST_F(Fatal, GlobalExit) {
  desert_the_others([] {
    std::fputs("this PE gives up", stdout);
    dist::global_exit(7);
  });
}

TEST_F(Fatal, PEThrows) {
  print_error_of([] { desert_the_others([] { throw Error("this PE has failed"); }); });
}

TEST_F(Fatal, PEThrowsAfterARefusedFinalize) {
  print_error_of([] {
    const dist::ScopeGuard guard;
    const bool is_last = dist::my_pe() == last_pe();
    EXPECT_ERROR(is_last ? meet_all<Serial>() : dist::finalize(), "barrier", "finalize");
    if (is_last) throw Error("this PE has failed");
    dist::receive(Serial(), dist::world(), View<int, HostSpace>("never sent"), last_pe());
  });
}

TEST_F(Fatal, PEThrowsThroughWeftsGuard) {
  print_error_of([] {
    const weft::ScopeGuard guard;
    dist::initialize();
    if (dist::my_pe() == last_pe()) throw Error("this PE has failed");
    dist::receive(Serial(), dist::world(), View<int, HostSpace>("never sent"), last_pe());
  });
}

void throw_with_stuck_work() {
  if (dist::my_pe() != last_pe()) dist::receive(Serial(), dist::world(), View<int, HostSpace>("never sent"), last_pe());
  runtime::Stream(Serial()).call_back([] {
    std::promise<void> never_kept;
    never_kept.get_future().wait();
  });
  throw Error("this PE has failed");
}

TEST_F(Fatal, StuckPEThrowsThroughWeftsGuard) {
  print_error_of([] {
    const weft::ScopeGuard guard;
    dist::initialize();
    throw_with_stuck_work();
  });
}

TEST_F(Fatal, PEThrowsThroughAStartedGroup) {
  print_error_of([] {
    desert_the_others([] {
      dist::Group group{Serial()};
      dist::receive(group, dist::world(), View<int, HostSpace>("never sent"), 0);
      group.start();
      throw Error("this PE has failed");
    });
  });
}

}  // namespace weft::test
