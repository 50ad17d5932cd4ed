// Uses of what is left out on purpose, each of which must stop the build with one sentence.
#include <Kokkos_Core.hpp>

#if defined(TASKS)
struct Countdown {
  using value_type = int;
  using Scheduler = Kokkos::TaskScheduler<Kokkos::Serial>;
  int left;
  Kokkos::BasicFuture<int, Scheduler> rest;

  void operator()(Scheduler::member_type& member, int& steps) {
    if (left == 0 || !rest.is_null()) {
      steps = left == 0 ? 0 : rest.get() + 1;
      return;
    }
    rest = Kokkos::task_spawn(Kokkos::TaskSingle(member.scheduler()), Countdown{left - 1, {}});
    Kokkos::respawn(this, rest, Kokkos::TaskPriority::High);
  }
};
#endif

void use_what_is_left_out() {
#ifdef TASKS  // task scheduler is left out
  Countdown::Scheduler scheduler(Countdown::Scheduler::memory_space(), 1000);
  const auto steps = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Countdown{3, {}});
  Kokkos::wait(scheduler);
  steps.get();
#endif
#ifdef THREADS  // back ends are left out
  const Kokkos::View<int*, Kokkos::Threads> values("values", 3);
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Threads>(0, 3), [=](int i) { values(i) = i; });
#endif
#ifdef SYCL_MEMORY  // back ends are left out
  const Kokkos::View<int*, Kokkos::Experimental::SYCLSharedUSMSpace> values("values", 3);
  Kokkos::SYCL().fence();
#endif
}
