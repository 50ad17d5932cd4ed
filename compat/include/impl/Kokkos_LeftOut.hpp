// What Weft leaves out on purpose. To use one of these stops the build with a sentence. Each has just enough members
// that no other errors follow.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <type_traits>
#include <weft/Containers/MemoryPool.hpp>
#include <weft/Serial/Serial.hpp>

// NOLINTBEGIN(readability-identifier-naming)
namespace Kokkos {
namespace Impl {

// The sentences are in functions, since clang takes all members from a class whose own assertion fails.
template <bool IsThere>
constexpr void refuse_other_back_ends() {
  static_assert(
      IsThere,
      "weft: the Threads, HPX, SYCL, OpenACC and OpenMPTarget back ends are left out; use Serial, OpenMP, Cuda or HIP");
}

template <bool IsThere>
constexpr void refuse_tasks() {
  static_assert(IsThere, "weft: the task scheduler is left out, as in Kokkos 5; use WorkGraphPolicy or a Graph");
}

template <void (*Refuse)()>
struct Calls;

// All uses of each of these two are one instantiation, and so give one message.
template <bool IsThere = false>
struct NoOtherBackEnds : weft::Serial {
  using Refusal = Calls<refuse_other_back_ends<IsThere>>;
  using execution_space = NoOtherBackEnds;
  using device_type = weft::Device<NoOtherBackEnds, weft::HostSpace>;
};

template <bool IsThere = false>
struct NoTasks {
  using Refusal = Calls<refuse_tasks<IsThere>>;
  using member_type = NoTasks;
  using memory_space = weft::HostSpace;
  using memory_pool = weft::MemoryPool<weft::Serial>;

  template <class... Arguments>
  KOKKOS_FUNCTION NoTasks(const Arguments&... arguments);
  KOKKOS_FUNCTION NoTasks& scheduler() const;
  template <class... Arguments>
  KOKKOS_FUNCTION NoTasks when_all(const Arguments&... arguments) const;
};

// It depends on its arguments, so that the message waits for a program to give some.
template <class... Arguments>
using NoTasksFor = NoTasks<(!std::is_same_v<Arguments, Arguments> || ...)>;

}  // namespace Impl

using Threads = Impl::NoOtherBackEnds<>;
using SYCL = Threads;
using SYCLDeviceUSMSpace = Threads;
using SYCLHostUSMSpace = Threads;
using SYCLSharedUSMSpace = Threads;

namespace Experimental {
using HPX = Threads;
using OpenACC = Threads;
using OpenACCSpace = Threads;
using Kokkos::SYCL, Kokkos::SYCLDeviceUSMSpace, Kokkos::SYCLHostUSMSpace,
    Kokkos::SYCLSharedUSMSpace;  // NOLINT(misc-unused-using-decls)
#ifndef WEFT_ENABLE_SIM
using OpenMPTarget = Threads;
using OpenMPTargetSpace = Threads;
#endif
}  // namespace Experimental

template <class Space>
using TaskScheduler = Impl::NoTasksFor<Space>;
template <class Space>
using TaskSchedulerMultiple = Impl::NoTasksFor<Space>;
template <class Space>
using ChaseLevTaskScheduler = Impl::NoTasksFor<Space>;

template <class T, class Scheduler>
struct BasicFuture : Impl::NoTasksFor<T> {
  template <class... Arguments>
  KOKKOS_FUNCTION BasicFuture(const Arguments&... arguments);
  KOKKOS_FUNCTION T get() const;
  KOKKOS_FUNCTION bool is_null() const;
};
template <class T, class Space>
using Future = BasicFuture<T, Space>;

enum class TaskPriority : std::uint8_t { High, Regular, Low };

#define WEFT_IMPL_TASK_FUNCTION(name)   \
  template <class First, class... Rest> \
  KOKKOS_FUNCTION Impl::NoTasksFor<First> name(const First&, const Rest&...);
WEFT_IMPL_TASK_FUNCTION(TaskSingle)
WEFT_IMPL_TASK_FUNCTION(TaskTeam)
WEFT_IMPL_TASK_FUNCTION(respawn)
#undef WEFT_IMPL_TASK_FUNCTION

template <bool IsThere, class Task>
BasicFuture<typename Task::value_type, void> host_spawn(const Impl::NoTasks<IsThere>& policy, const Task& task);
template <bool IsThere, class Task>
KOKKOS_FUNCTION BasicFuture<typename Task::value_type, void> task_spawn(const Impl::NoTasks<IsThere>& policy,
                                                                        const Task& task);
template <bool IsThere>
void wait(const Impl::NoTasks<IsThere>& scheduler);

}  // namespace Kokkos
// NOLINTEND(readability-identifier-naming)

#include <weft/Base/RestoreMacros.hpp>
