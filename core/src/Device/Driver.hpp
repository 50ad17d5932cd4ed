// The run-time calls of a kind of device. Everything above the kernels themselves is written against this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <weft/Atomics/DeviceGlobals.hpp>
#include <weft/Device/Description.hpp>
#include <weft/Device/Flags.hpp>
#include <weft/Device/Launch.hpp>
#include <weft/Device/Modules/LoadedModule.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Runtime/Tool.hpp>
#include <weft/Settings/Settings.hpp>

namespace weft::impl {

using runtime::DeviceDescription, runtime::EventFlags, runtime::StreamFlags;

struct DriverStream {
  int device = 0;
  void* handle = nullptr;
};

struct DriverEvent {
  int device = 0;
  void* handle = nullptr;
};

// An event that notes when it happens.
struct TimeStamp {
  int device = 0;
  void* handle = nullptr;
};

// Also the most blocks there, on a device whose only limit is that each takes a warp.
inline int warps_per_multiprocessor(const DeviceLimits& limits) {
  return limits.threads_per_multiprocessor / limits.lanes;
}

class HostCallback {
 public:
  virtual ~HostCallback() = default;
  // The driver does not touch the object afterwards.
  virtual void run() noexcept = 0;
};

// A vendor's graph, ready to run. It may be destroyed while it runs.
class CapturedGraph {
 public:
  virtual ~CapturedGraph() = default;
  virtual void launch(DriverStream stream) = 0;
};

// A vendor's graph of kernels that run one after another. The bytes of a call's arguments must last until its place is
// changed.
class KernelChain : public CapturedGraph {
 public:
  // Whether a change now would leave alone the launches that are queued. If not, destroying it waits for them.
  virtual bool can_change() { return true; }
  // The entry stays the same, and so does whether it overlaps.
  virtual void change(std::size_t place, const KernelCall& call) = 0;
};

// Any thread may call any function. A failure throws Error, naming the call, unless the function is noexcept.
class Driver {
 public:
  virtual ~Driver() = default;

  virtual const char* name() const = 0;

  // Called before any device is used; `device_count`, and after it `describe`, may come earlier.
  virtual void start(const InitializationSettings& /*settings*/) {}
  virtual void stop() noexcept {}
  // Whether the vendor's runtime shuts itself down from an exit handler of its own.
  virtual bool shuts_down_at_exit() const { return false; }

  // 0 if there is none, or no system driver; `why_none` then says which.
  virtual int device_count(const InitializationSettings& settings, std::string& why_none) = 0;
  virtual DeviceDescription describe(int device) = 0;
  virtual runtime::MemoryUse memory_use(int device) = 0;
  virtual void wait_for_device(int device) = 0;
  // For the calls that this thread makes to the vendor's own library.
  virtual void make_current(int /*device*/) {}
  // Weft holds nothing on the device.
  virtual void reset(int /*device*/) {}
  // Of two different devices: whether the first's kernels can use the second's memory, once that is enabled.
  virtual bool can_access_peer(int /*device*/, int /*peer*/) { return false; }
  virtual void enable_peer_access(int /*device*/, int /*peer*/) {}

  virtual DriverStream create_stream(int device, Priority priority) = 0;
  // A stream that the vendor's default stream neither waits for nor holds up, as one that captures must be.
  virtual DriverStream create_independent_stream(int device, Priority priority) {
    return create_stream(device, priority);
  }
  DriverStream create_stream_with(int device, Priority priority, StreamFlags flags) {
    return flags.is_non_blocking ? create_independent_stream(device, priority) : create_stream(device, priority);
  }
  // Those of a stream that the program may have made.
  virtual StreamFlags flags_of(DriverStream /*stream*/) { return {}; }
  // Finds the device of a stream that the program made.
  virtual DriverStream adopt_stream(void* handle);
  // An instance has done with the stream, which is about to be destroyed, by Weft or by the program. Events that were
  // recorded on it stay usable.
  virtual void retire(DriverStream /*stream*/) noexcept {}
  virtual void destroy(DriverStream stream) noexcept = 0;
  virtual bool is_idle(DriverStream stream) = 0;
  virtual void wait(DriverStream stream) = 0;
  // Whether a failure that `wait` throws is the whole device's, so that later calls throw it too.
  virtual bool keeps_faults() const { return true; }

  virtual DriverEvent create_event(int device) = 0;
  // One whose `wait` does not spin.
  virtual DriverEvent create_sleeping_event(int device) { return create_event(device); }
  virtual void destroy(DriverEvent event) noexcept = 0;
  virtual void record(DriverEvent event, DriverStream stream) = 0;
  // An event that was never recorded has happened.
  virtual bool has_happened(DriverEvent event) = 0;
  virtual void wait(DriverEvent event) = 0;
  // Holds the stream's later work back until the event, as it is recorded now, has happened.
  virtual void order_after(DriverStream stream, DriverEvent event) = 0;

  virtual TimeStamp create_stamp(int device) = 0;
  virtual void destroy(TimeStamp stamp) noexcept = 0;
  virtual void record(TimeStamp stamp, DriverStream stream) = 0;
  // Between two recorded stamps of one device; nothing until both have happened.
  virtual std::optional<std::int64_t> nanoseconds_between(TimeStamp first, TimeStamp second) = 0;
  // For a thread of Weft's own. It keeps that thread's calls from ending a capture that the program makes on another.
  virtual void start_watching(int /*device*/) noexcept {}
  // A tool that shows labels in the vendor's profiler, if there is one.
  virtual Tool* markers() { return nullptr; }

  // Null when the memory has run out. Pinned memory has the same address on the host and the device.
  virtual void* allocate(int device, MemoryKind kind, std::size_t bytes) = 0;
  // No queued work may still use the memory.
  virtual void deallocate(int device, MemoryKind kind, void* data) noexcept = 0;
  // Pins memory of the program's. Returns its address for kernels, if the device maps it.
  virtual void* register_memory(int /*device*/, void* data, std::size_t /*bytes*/) { return data; }
  virtual void unregister_memory(int /*device*/, void* /*data*/) noexcept {}
  // Locks whole pages for faster copies with any device, and returns whether it did. These two may wait for the device.
  virtual bool lock_pages(int /*device*/, void* /*pages*/, std::size_t /*bytes*/) noexcept { return false; }
  // Unless it returns true, the driver may still take the address for those pages, so they must not be freed.
  virtual bool unlock_pages(int /*device*/, void* /*pages*/) noexcept { return true; }
  // Atomics on a block of device memory are fastest if it lies across no more multiples of this than it must.
  virtual std::size_t atomic_stride() const { return 0; }

  // These are queued on the stream. Memory of any kind must stay valid until they have run.
  virtual void copy(DriverStream stream, void* to, const void* from, std::size_t bytes) = 0;
  // Writes `count` words of 1 or 4 bytes.
  virtual void fill(DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) = 0;
  void zero(DriverStream stream, void* to, std::size_t bytes) { fill(stream, to, 0, 1, bytes); }
  // Later work waits for it. It is not run if the device has faulted.
  virtual void call_back(DriverStream stream, HostCallback& callback) = 0;

  virtual std::unique_ptr<LoadedModule> load_module(int device, const ModuleImage& image) = 0;

  // How many streams one capture may have. The default is more than a device runs at once.
  virtual std::size_t most_capture_streams() const { return 16; }
  // Another stream joins the capture by being ordered after one of its events. The first must be ordered after all
  // that joined by the end. It throws on a platform that has no graphs.
  virtual void begin_capture(DriverStream stream);
  // Updates `graph` in place if it can, or else replaces it. With null, the capture is thrown away, and nothing throws.
  virtual void end_capture(DriverStream stream, std::unique_ptr<CapturedGraph>* graph);
  // Whether Weft or the program has begun a capture on it. Asking does not disturb one.
  virtual bool is_capturing(DriverStream /*stream*/) { return false; }

  // Whether it is the GPU back end's, which runs an execution space's kernels. The rest is for that one; others throw.
  virtual bool is_of_backend() const { return false; }

  // Sets a device variable for the kernels launched afterwards. Throws if its file was built for another device.
  virtual void write_symbol(int device, DeviceSymbol symbol, const void* value, std::size_t bytes);
  // The table of Atomics/OrdinaryMemory.hpp, if the device's atomics need one.
  virtual const std::uint32_t* ordinary_pages(int /*device*/) { return nullptr; }
  // Whether the code that the device runs for the kernel's file waits for an earlier kernel, so that it may overlap.
  virtual bool can_overlap(int /*device*/, KernelCode /*kernel*/) { return false; }
  // Whether a kernel is done sooner than `copy` or `fill` is, if there is little to write.
  virtual bool prefers_small_kernels() const { return false; }
  // Lets the kernel have all the shared memory that the device gives on request.
  virtual KernelLimits prepare(int device, KernelEntry kernel);
  // The arguments are copied, bit for bit, before this returns.
  virtual void launch(DriverStream stream, KernelEntry kernel, const LaunchShape& shape,
                      const KernelArguments& arguments);
  virtual bool has_chains() const { return false; }
  virtual std::unique_ptr<KernelChain> chain(int device, std::span<const KernelCall> calls);

 private:
  [[noreturn]] void throw_no_execution_space() const;
};

}  // namespace weft::impl
