#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>

namespace weft::impl {

// Calls `task(k)` for each k below `count`. Unless `is_dynamic`, a thread gets the same k each time, and so finds its
// data in its own cache.
template <class Task>
void run_tasks(Internal& instance, std::size_t count, bool is_dynamic, const Task& task) {
  if (count == 1) return task(0);
  HostDispatch dispatch(instance);
  struct Job : HostJob {
    const Task& action;
  } job{{[](HostJob& self, std::uint64_t k, std::uint64_t, std::uint64_t) { static_cast<Job&>(self).action(k); },
         Partition{0, count, 1, count, is_dynamic}},
        task};
  dispatch.run(job);
}

// How many threads to use, if each should have at least `least` of `count` items.
inline std::size_t threads_for(const Internal& instance, std::size_t count, std::size_t least) {
  return greater<std::size_t>(1, lesser<std::size_t>(count / least, instance.concurrency()));
}

}  // namespace weft::impl
