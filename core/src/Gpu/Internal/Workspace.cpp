#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>
#include <weft/Base/Error.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Gpu/Internal/Workspace.hpp>

namespace weft::impl {

void GrowingBuffer::release() noexcept {
  if (data_ != nullptr) memory_.deallocate(data_);
  data_ = nullptr;
  bytes_ = 0;
}

bool GrowingBuffer::reserve(std::size_t bytes) {
  if (data_ != nullptr && bytes <= bytes_) return false;
  // Growing by half at least keeps a slowly rising demand from allocating every time.
  const std::size_t grown = std::max(bytes, bytes_ + bytes_ / 2);
  void* const replacement = memory_.allocate(grown, &user_);
  release();
  data_ = replacement;
  bytes_ = grown;
  return true;
}

WorkArray::WorkArray(const StreamInternal& user)
    : user_(user),
      driver_(user.driver()),
      ring_(user.device().memory(MemoryKind::pinned), user),
      on_device_(user.device().memory(MemoryKind::device), user) {}

WorkArray::~WorkArray() {
  for (const DriverEvent event : slot_is_free_)
    if (event.handle != nullptr) driver_.destroy(event);
}

const void* WorkArray::upload(const void* functor, std::size_t bytes) {
  on_device_.reserve(bytes);
  if (user_.is_capturing()) {
    // The graph takes over what is freed, so each launch keeps a slot of its own.
    ring_.release();
    ring_.reserve(bytes);
    std::memcpy(ring_.data(), functor, bytes);
    driver_.copy(user_.stream(), on_device_.data(), ring_.data(), bytes);
    return on_device_.data();
  }
  ring_.reserve(slots * bytes);
  DriverEvent& is_free = slot_is_free_[next_slot_];
  if (is_free.handle == nullptr) is_free = driver_.create_event(user_.device_number());
  driver_.wait(is_free);

  void* const slot = static_cast<char*>(ring_.data()) + next_slot_ * (ring_.bytes() / slots);
  std::memcpy(slot, functor, bytes);
  driver_.copy(user_.stream(), on_device_.data(), slot, bytes);
  driver_.record(is_free, user_.stream());
  next_slot_ = (next_slot_ + 1) % slots;
  return on_device_.data();
}

Workspace::Workspace(const StreamInternal& user, std::uint32_t scans_per_clearing)
    : user_(user),
      driver_(user.driver()),
      counters_(user.device().memory(MemoryKind::device), user),
      scratch_(user.device().memory(MemoryKind::device), user),
      team_scratch_(user.device().memory(MemoryKind::device), user),
      flags_(user.device().memory(MemoryKind::device), user),
      scans_per_clearing_(scans_per_clearing),
      mailbox_(user.device().memory(MemoryKind::pinned), user),
      work_array_(user) {}

GpuCounters* Workspace::counters() {
  if (!counters_are_zeroed_) {
    counters_.reserve(sizeof(GpuCounters));
    driver_.zero(user_.stream(), counters_.data(), sizeof(GpuCounters));
    counters_are_zeroed_ = true;
  }
  return static_cast<GpuCounters*>(counters_.data());
}

void* Workspace::scratch(std::size_t bytes) {
  scratch_.reserve(bytes);
  return scratch_.data();
}

Slices Workspace::team_scratch(std::size_t slice_bytes, std::uint32_t wanted) {
  // Once memory has run short, asking for more at every launch would empty the cache each time.
  const std::size_t enough = team_scratch_ran_short_ ? slice_bytes : slice_bytes * wanted;
  for (std::size_t slices = wanted; team_scratch_.bytes() < enough; slices /= 2) {
    // This can be a good part of the device's memory, so the old and the new need not fit together.
    team_scratch_.release();
    try {
      team_scratch_.reserve(slices * slice_bytes);
      team_scratch_ran_short_ = slices < wanted;
      break;
    } catch (const OutOfMemory&) {
      if (slices == 1) throw;
    }
  }
  return {team_scratch_.data(),
          static_cast<std::uint32_t>(std::min<std::size_t>(wanted, team_scratch_.bytes() / slice_bytes))};
}

std::uint64_t* Workspace::scan_flags(std::size_t words) {
  if (flags_.reserve(words * sizeof(std::uint64_t))) scans_until_clearing_ = 0;
  if (scans_until_clearing_ == 0) {
    driver_.zero(user_.stream(), flags_.data(), flags_.bytes());
    scans_until_clearing_ = scans_per_clearing_;
  }
  --scans_until_clearing_;
  return static_cast<std::uint64_t*>(flags_.data());
}

Mailbox Workspace::mailbox(std::size_t bytes) {
  // After an error, the last kernel may be yet to write.
  if (!mailbox_is_awaited_) driver_.wait(user_.stream());
  mailbox_.reserve(memory_alignment + bytes);
  auto* const is_full = static_cast<std::uint64_t*>(mailbox_.data());
  std::atomic_ref(*is_full).store(0, std::memory_order_relaxed);
  mailbox_is_awaited_ = false;
  return {static_cast<char*>(mailbox_.data()) + memory_alignment, is_full};
}

void Workspace::await_mailbox(bool may_poll) {
  // Polling saves a few microseconds, which matter only to a short kernel. After that the driver waits, which also
  // notices a kernel that has faulted.
  constexpr std::chrono::microseconds patience(100);
  const std::atomic_ref is_full(*static_cast<std::uint64_t*>(mailbox_.data()));
  bool has_arrived = false;
  if (may_poll) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    do has_arrived = is_full.load(std::memory_order_acquire) != 0;
    while (!has_arrived && std::chrono::steady_clock::now() < deadline);
  }
  if (!has_arrived) driver_.wait(user_.stream());
  mailbox_is_awaited_ = true;
}

}  // namespace weft::impl
