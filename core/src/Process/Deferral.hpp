// Releases that wait until the graph which this thread is making has gone. Graph/ defines the functions.
#pragma once

#include <functional>
#include <new>
#include <weft/Process/RecordingHooks.hpp>

namespace weft::impl {

// Whether this thread is making recorded calls into a vendor's graph.
bool is_capturing_graph() noexcept;

// The rest is for a thread that is making a graph.

void defer_release(std::function<void()> release);
// The graph may use something that has been released, so keeping it will throw std::bad_alloc.
void spoil_graph() noexcept;

// For a destructor. If memory has run out it spoils the graph and returns false, and the caller releases at once.
template <class Release>
bool try_defer_release(const Release& release) noexcept try {
  defer_release(release);
  return true;
} catch (const std::bad_alloc&) {
  spoil_graph();
  return false;
}

}  // namespace weft::impl
