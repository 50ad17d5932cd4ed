#pragma once

#include <array>
#include <mutex>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Gpu/Internal/GpuDispatch.hpp>

namespace weft::impl {

// A buffer that only grows. The allocator holds an outgrown one back until the kernels that use it are done.
class GrowingBuffer {
 public:
  GrowingBuffer(CachingAllocator& memory, const Internal& user) : memory_(memory), user_(user) {}
  GrowingBuffer(const GrowingBuffer&) = delete;
  GrowingBuffer& operator=(const GrowingBuffer&) = delete;
  ~GrowingBuffer() { release(); }

  void release() noexcept;

  // Returns whether the buffer was replaced, losing its contents.
  bool reserve(std::size_t bytes);
  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }

 private:
  CachingAllocator& memory_;
  const Internal& user_;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

// The driver work array: carries functors too large to be kernel arguments to the device, through a ring of pinned
// slots. A slot is reused after its own event, so launches do not wait for one another.
class WorkArray {
 public:
  explicit WorkArray(const StreamInternal& user);
  WorkArray(const WorkArray&) = delete;
  WorkArray& operator=(const WorkArray&) = delete;
  ~WorkArray();

  // The copy is valid for kernels queued before the next upload.
  const void* upload(const void* functor, std::size_t bytes);

 private:
  static constexpr std::size_t slots = 16;

  const StreamInternal& user_;
  Driver& driver_;
  GrowingBuffer ring_;
  GrowingBuffer on_device_;
  std::array<DriverEvent, slots> slot_is_free_{};
  std::size_t next_slot_ = 0;
};

// The buffers that the kernels of one stream share. See GpuDispatch for what each is. Hold the mutex from asking for
// a buffer until the kernel is queued and the mailbox read.
class Workspace {
 public:
  // A scan's stamp holds 30 bits of its epoch; flags are cleared before one could come round again.
  static constexpr std::uint32_t default_scans_per_clearing = 1U << 29;

  explicit Workspace(const StreamInternal& user, std::uint32_t scans_per_clearing = default_scans_per_clearing);

  std::mutex& mutex() { return mutex_; }

  GpuCounters* counters();
  void* scratch(std::size_t bytes);
  Slices team_scratch(std::size_t slice_bytes, std::uint32_t wanted);
  std::uint64_t* scan_flags(std::size_t words);
  Mailbox mailbox(std::size_t bytes);
  void await_mailbox(bool may_poll);
  const void* upload(const void* functor, std::size_t bytes) { return work_array_.upload(functor, bytes); }

 private:
  const StreamInternal& user_;
  Driver& driver_;
  std::mutex mutex_;
  GrowingBuffer counters_;
  bool counters_are_zeroed_ = false;
  GrowingBuffer scratch_;
  GrowingBuffer team_scratch_;
  bool team_scratch_ran_short_ = false;
  GrowingBuffer flags_;
  std::uint32_t scans_per_clearing_;
  std::uint32_t scans_until_clearing_ = 0;
  GrowingBuffer mailbox_;
  bool mailbox_is_awaited_ = true;
  WorkArray work_array_;
};

}  // namespace weft::impl
