// Ordered work, and places in it. Copies of a handle refer to the same thing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <weft/Device/Flags.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/Buffer.hpp>

namespace weft::runtime {

// A hint of which stream's work a device starts first: `Priority::low`, `normal` or `high`.
using impl::Priority;

// A place in a stream, from `Stream::record`. It happens once, when the work before it is done.
class Event {
 public:
  // One that has happened, and has no flags.
  Event() = default;

  // Those that it was recorded with.
  EventFlags flags() const { return flags_; }
  // Whether the work before it is done. It does not wait.
  bool has_happened() const;
  // Waits until it has happened.
  void synchronize() const;
  // The time from `earlier` to this one by the device's clock; it waits for both. Throws unless both are timed, and
  // are of one device.
  double seconds_since(const Event& earlier) const;

 private:
  friend class Stream;
  impl::SharedHandle time_;  // null unless it is timed
  impl::SharedHandle record_;
  EventFlags flags_;
};

// A queue of work on one device, which runs in order: an execution-space instance, or a plug-in's stream. Any thread
// may use it, but not a callback. The last handle to go waits for the work.
class Stream {
 public:
  // A new stream, whose priority is normal unless one is given. Throws unless Weft is running.
  explicit Stream(const Device& device = Device::current(), Priority priority = Priority::normal,
                  StreamFlags flags = {});
  Stream(const Device& device, StreamFlags flags) : Stream(device, Priority::normal, flags) {}

  // Internal: the stream of the instance that the handle owns.
  explicit Stream(impl::SharedHandle instance);
  // The instance's own stream.
  template <class Space>
    requires requires { typename Space::impl_executor; }
  Stream(const Space& space) : Stream(share(space)) {}

  // The same stream, for `parallel_for` and the rest. Throws unless its instance is one of that space.
  template <class Space>
  Space instance() const {
    const impl::Internal& own = impl_internal();
    require_same_kind(own, Space().impl_internal());
    return impl::space_of<Space>(impl_internal());
  }

  // Where its work runs.
  Device device() const;
  // The one that it was made with; `normal` for a stream that an instance has adopted.
  Priority priority() const;
  // Those that it was made with, whether by Weft or by the program through the vendor's calls.
  StreamFlags flags() const;
  // The driver's own, such as a `cudaStream_t`. The stream keeps it.
  void* native_handle() const;

  // Whether work that this thread queues now goes into a graph instead of running: the thread is recording on the
  // stream, or Weft or the program has begun a vendor's capture on it.
  bool is_capturing() const;
  // Whether all its work is done. It does not wait, and throws while Weft records or captures on it.
  bool is_idle() const;
  // Waits for all its work. Throws what a callback has thrown since the last time.
  void synchronize() const;

  // An event after the work queued so far. A timed one also counts as a handle of the stream. Throws while Weft records
  // or captures on the stream.
  Event record(EventFlags flags = {}) const;
  // Holds the stream's later work back until the event has happened, or the other stream's present work is done. For
  // one of another platform, it is the caller that waits.
  void wait_for(const Event& event) const;
  void wait_for(const Stream& other) const { wait_for(other.record()); }

  // Calls `function` on another thread, after the earlier work and before the later. It must not use a device or a
  // vendor's runtime, nor allocate or free a View or a Buffer; those that it captures are freed safely.
  void call_back(std::function<void()> function) const;

  // Queues a copy of `bytes` bytes, or of all of `from`. Each Buffer is on the host or on a device of this platform.
  // Throws if one is too short, if `to` is read-only, or if they overlap.
  void copy(const Buffer& to, const Buffer& from, std::size_t bytes) const;
  void copy(const Buffer& to, const Buffer& from) const { copy(to, from, from.bytes()); }
  // Queues the setting of every byte of a Buffer that is on the host or on a device of this platform.
  void fill8(const Buffer& to, std::uint8_t byte) const { fill(to, byte, 1); }
  // As `fill8`, with a 32-bit word. Throws unless the Buffer's address and size are multiples of 4.
  void fill32(const Buffer& to, std::uint32_t word) const { fill(to, word, 4); }

  // Whether the two are handles of one stream.
  bool operator==(const Stream& other) const { return instance_.get() == other.instance_.get(); }

  // These throw unless the library is running.
  impl::Internal& impl_internal() const;
  impl::OpenStream& impl_open_stream() const;

 private:
  friend class StreamGraph;

  template <class Space>
  static impl::SharedHandle share(const Space& space) {
    impl::require_running("the use of a stream");
    return impl::SharedHandle::share(space.impl_internal());
  }
  static void require_same_kind(const impl::Internal& own, const impl::Internal& wanted);
  void fill(const Buffer& to, std::uint32_t word, std::size_t word_bytes) const;

  impl::SharedHandle instance_;
};

// Measures a span of a stream's work by the device's clock. It cannot be used while Weft records on the stream.
class DeviceTimer {
 public:
  // The span starts after the work that the stream has now.
  explicit DeviceTimer(const Stream& stream);

  // Starts the span again here. It must then be stopped again.
  void restart() const;
  // Ends the span here, and does not wait. It may be stopped again, for a longer span.
  void stop() const;
  // The span's length; it waits for the work before the stop. Throws if there has been none.
  double seconds() const;

 private:
  Stream stream_;
  impl::SharedHandle record_;
};

}  // namespace weft::runtime

namespace weft::impl {

// To follow work that uses the Buffer. Its own platform holds a freed block back, but knows no other's streams.
void keep_until_done(Internal& instance, const runtime::Buffer& buffer);

}  // namespace weft::impl
