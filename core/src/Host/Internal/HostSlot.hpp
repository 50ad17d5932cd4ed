// A small number that identifies a host thread for as long as it works on a kernel.
#pragma once

namespace weft::impl {

inline constexpr int no_host_slot = -1;

// As many as the default host instance has threads.
int host_slot_count();

struct ThreadSlot {
  static constexpr int untaken = -2;

  int held = no_host_slot;
  int preferred = 0;  // the thread's index in its instance
  bool is_in_scope = false;
};
extern constinit thread_local ThreadSlot this_threads_slot;

int take_host_slot();
void give_back_host_slot(int slot) noexcept;

// Below host_slot_count(), and held by no other thread, whatever instance that works for. With one kernel running it
// is the thread's index. It is no_host_slot outside a kernel, and when more threads want one than there are.
inline int host_slot() {
  const int held = this_threads_slot.held;
  return held != ThreadSlot::untaken ? held : take_host_slot();
}

// While one exists the thread may take a slot. An inner one changes nothing.
class HostSlotScope {
 public:
  explicit HostSlotScope(int thread) : outermost_(this_threads_slot.is_in_scope ? nullptr : &this_threads_slot) {
    if (outermost_ != nullptr) *outermost_ = {ThreadSlot::untaken, thread, true};
  }
  HostSlotScope(const HostSlotScope&) = delete;
  HostSlotScope& operator=(const HostSlotScope&) = delete;
  ~HostSlotScope() {
    if (outermost_ == nullptr) return;
    if (outermost_->held >= 0) give_back_host_slot(outermost_->held);
    outermost_->held = no_host_slot;
    outermost_->is_in_scope = false;
  }

 private:
  ThreadSlot* outermost_;
};

}  // namespace weft::impl
