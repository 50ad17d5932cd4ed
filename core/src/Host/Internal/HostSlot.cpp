#include <atomic>
#include <utility>
#include <vector>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Internal/HostSlot.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {
namespace {

struct alignas(cache_line) Slot {
  std::atomic<bool> is_taken = false;
};

// Never destroyed: exit handlers may run kernels.
std::vector<Slot>& slots() {
  static NeverDestroyed<std::vector<Slot>> all(default_host_backend().default_instance().concurrency());
  return *all;
}

}  // namespace

// The alignment rounds the program's thread-local block up to whole cache lines. libgomp's record of a thread lies
// next to that block, and where it straddles one more line, a launch takes up to a sixth longer.
alignas(cache_line) constinit thread_local ThreadSlot this_threads_slot;

int host_slot_count() { return static_cast<int>(slots().size()); }

int take_host_slot() {
  const int count = host_slot_count();
  for (int k = 0; k < count; ++k) {
    const int slot = (this_threads_slot.preferred + k) % count;
    if (!slots()[slot].is_taken.exchange(true, std::memory_order_acquire)) return this_threads_slot.held = slot;
  }
  return this_threads_slot.held = no_host_slot;
}

void give_back_host_slot(int slot) noexcept { slots()[slot].is_taken.store(false, std::memory_order_release); }

}  // namespace weft::impl
