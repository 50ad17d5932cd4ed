// Sends each access to the checks for its kind of memory.
#pragma once

#include <weft/Sim/Checker/Regions.hpp>
#include <weft/Sim/Checker/Watch.hpp>

namespace weft::impl::sim {

// These take the parts of an Access, so that the callbacks can pass them on in registers.
void check_kernel_access(Address address, std::size_t bytes, Action action, const void* code);
void check_host_access(Address address, std::size_t bytes, Action action, const void* code);

// The program calls this for every load and store, so what needs no check is let through here.
[[gnu::always_inline]] inline void check_access(Address address, std::size_t bytes, Action action, const void* code) {
  if (const ThreadWatch* const thread = watching.thread) {
    if (thread->suspect.accesses_left == 0) [[likely]] {
      if (thread->owns(address)) return;
      const Region* const region = action <= Action::write ? region_at(address) : nullptr;
      if (region != nullptr && region->needs_only_bounds && (action == Action::read || region->is_written) &&
          region->admits(thread->work, address, bytes))
        return;
    }
    check_kernel_access(address, bytes, action, code);
  } else if (is_watched_on_host(address) || watching.has_suspect) [[unlikely]] {
    check_host_access(address, bytes, action, code);
  }
}

// For a buffer that the host gives to `function` of the standard library, whose accesses are not seen.
void check_buffer_of(const char* function, const Access& access);

// For the scheduler's thread, before it makes one of the driver's copies, or with a null `from` a fill.
void check_transfer(LaunchWatch& transfer, const void* to, const void* from, std::size_t bytes);
// For a kernel whose accesses are not seen: all of the allocation that it was given a pointer into.
void assume_written(const Work& work, const void* pointer);

}  // namespace weft::impl::sim
