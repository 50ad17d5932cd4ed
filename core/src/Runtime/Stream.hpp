// Ordered work, and places in it. Copies of a handle refer to the same thing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <weft/Process/Internal.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/Buffer.hpp>

namespace weft::runtime {

using impl::Priority;

// A place in a stream, from Stream::record. A default-constructed one has happened.
class Event {
 public:
  Event() = default;

  bool has_happened() const;
  void synchronize() const;

 private:
  friend class Stream;
  impl::SharedHandle record_;
};

// An execution-space instance, seen as a queue. The last handle to go waits for the work.
class Stream {
 public:
  explicit Stream(const Device& device = Device::current(), Priority priority = Priority::normal);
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

  Device device() const;
  Priority priority() const;
  // The driver's own, such as a cudaStream_t.
  void* native_handle() const;

  bool is_idle() const;
  // Throws what a callback has thrown since the last time.
  void synchronize() const;

  Event record() const;
  // These hold back the stream's later work. For one of another platform, it is the caller that waits.
  void wait_for(const Event& event) const;
  void wait_for(const Stream& other) const { wait_for(other.record()); }

  // Calls `function` on another thread, after the earlier work and before the later. It must not use a device or a
  // vendor's runtime, nor allocate or free a View or a Buffer; those that it captures are freed safely.
  void call_back(std::function<void()> function) const;

  // Each Buffer is on the host or on a device of this platform.
  void copy(const Buffer& to, const Buffer& from, std::size_t bytes) const;
  void copy(const Buffer& to, const Buffer& from) const { copy(to, from, from.bytes()); }
  void fill8(const Buffer& to, std::uint8_t byte) const { fill(to, byte, 1); }
  // The Buffer's address and size are multiples of 4.
  void fill32(const Buffer& to, std::uint32_t word) const { fill(to, word, 4); }

  bool operator==(const Stream& other) const { return instance_.get() == other.instance_.get(); }
  // These throw unless the library is running.
  impl::Internal& impl_internal() const;
  impl::OpenStream& impl_open_stream() const;

 private:
  template <class Space>
  static impl::SharedHandle share(const Space& space) {
    impl::require_running("the use of a stream");
    return impl::SharedHandle::share(space.impl_internal());
  }
  static void require_same_kind(const impl::Internal& own, const impl::Internal& wanted);
  void fill(const Buffer& to, std::uint32_t word, std::size_t word_bytes) const;

  impl::SharedHandle instance_;
};

// Measures a span of a stream's work by the device's clock.
class DeviceTimer {
 public:
  // The span starts here.
  explicit DeviceTimer(const Stream& stream);

  void restart() const;
  // It may be stopped again, for a longer span.
  void stop() const;
  // Waits for the work before the stop.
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
