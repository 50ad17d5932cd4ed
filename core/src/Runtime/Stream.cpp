#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::impl {
namespace {

void queue_copy(const OpenStream& open, const runtime::Buffer& to, const runtime::Buffer& from, std::size_t bytes) {
  const PageLocks::Transfer target(host_page_locks(), open, to.data(), bytes);
  const PageLocks::Transfer source(host_page_locks(), open, from.data(), bytes);
  open.driver().copy(open.stream(), to.data(), from.data(), bytes);
  // The vendor would be done with pageable memory by now.
  if (target.is_locked() || source.is_locked()) open.finish();
}

}  // namespace

void keep_until_done(Internal& instance, const runtime::Buffer& buffer) {
  keep_if_recording(buffer.impl_owner());
  OpenStream& open = instance.open_stream(Priority::normal);
  const bool is_foreign = &buffer.device().platform().impl_record().driver() != &open.driver();
  if (!is_foreign || buffer.impl_owner() == nullptr || instance.is_capturing()) return;
  try {
    open.call_back([buffer] {});
  } catch (...) {
    open.finish_regardless();
    throw;
  }
}

}  // namespace weft::impl

namespace weft::runtime {

Stream::Stream(const Device& device, Priority priority, StreamFlags flags) {
  impl::require_running("the creation of a stream");
  impl::refuse_if_forked("a stream");
  impl::SpentCallbacks::destroy_all();
  instance_ = device.platform().impl_record().new_instance(device.id(), priority, flags);
  impl_open_stream().note_flags(flags);
}

Stream::Stream(impl::SharedHandle instance) : instance_(std::move(instance)) {}

impl::Internal& Stream::impl_internal() const {
  impl::require_running("the use of a stream");
  impl::refuse_in_callback("the use of a stream");
  if (instance_.get() == nullptr) impl::fail("a Stream was used after it was moved from");
  return *static_cast<impl::Internal*>(instance_.get());
}

impl::OpenStream& Stream::impl_open_stream() const { return impl_internal().open_stream(Priority::normal); }

void Stream::require_same_kind(const impl::Internal& own, const impl::Internal& wanted) {
  if (own.kind() != wanted.kind())
    impl::fail("a stream of ", own.space_name(), " is not an instance of ", wanted.space_name());
}

Device Stream::device() const { return Device(impl_open_stream().device()); }

Priority Stream::priority() const { return impl_open_stream().priority(); }

StreamFlags Stream::flags() const { return impl_open_stream().flags(); }

void* Stream::native_handle() const { return impl_open_stream().hand_out().handle; }

bool Stream::is_capturing() const {
  if (impl::is_recording(impl_internal()) || impl_internal().is_capturing()) return true;
  return impl_open_stream().driver().is_capturing(impl_open_stream().stream());
}

bool Stream::is_idle() const {
  impl::refuse_if_recording(impl_internal(), "asking whether a stream is idle");
  return impl_open_stream().driver().is_idle(impl_open_stream().stream());
}

void Stream::synchronize() const {
  impl_internal().fence("weft::runtime::Stream::synchronize");
  impl_open_stream().report_callbacks();
}

void Stream::call_back(std::function<void()> function) const {
  if (!function) impl::fail("a stream's callback cannot be empty");
  impl::call_in_order(
      impl_internal(), "weft::Stream::call_back", impl::Replay::dispatched,
      [call = std::move(function)](impl::Internal& on) { on.open_stream(Priority::normal).call_back(call); });
}

void Stream::copy(const Buffer& to, const Buffer& from, std::size_t bytes) const {
  impl::check_copy(to, from, bytes);
  const Device own = device();
  bool is_all_known = true;
  for (const Buffer* buffer : {&to, &from}) {
    if (buffer->device().platform() == own.platform() && buffer->kind() != Memory::host) continue;
    if (!buffer->is_on_host()) impl::fail("a stream of ", own.name(), " cannot copy ", buffer->name());
    is_all_known = false;
  }
  if (bytes == 0) return;
  // A vendor stages memory that it has not pinned, which a capture does not allow.
  impl::call_in_order(impl_internal(), "weft::Stream::copy",
                      is_all_known ? impl::Replay::captured : impl::Replay::dispatched,
                      [to, from, bytes](impl::Internal& on) {
                        impl::queue_copy(on.open_stream(Priority::normal), to, from, bytes);
                        impl::keep_until_done(on, to);
                        impl::keep_until_done(on, from);
                      });
}

void Stream::fill(const Buffer& to, std::uint32_t word, std::size_t word_bytes) const {
  to.impl_require_writable(to.bytes(), "a fill");
  if ((reinterpret_cast<std::uintptr_t>(to.data()) | to.bytes()) % word_bytes != 0)
    impl::fail("a 32-bit fill needs an address and a size that are multiples of 4, unlike ", to.name(), " at ",
               to.data());
  const Device own = device();
  const bool is_on_device =
      to.device().platform() == own.platform() && (to.kind() == Memory::device || to.kind() == Memory::unified);
  if (!is_on_device && !to.is_on_host()) impl::fail("a stream of ", own.name(), " cannot fill ", to.name());
  if (to.bytes() == 0) return;
  const std::size_t count = to.bytes() / word_bytes;
  impl::call_in_order(impl_internal(), "weft::Stream::fill",
                      is_on_device ? impl::Replay::captured : impl::Replay::dispatched,
                      [to, word, word_bytes, count, is_on_device](impl::Internal& on) {
                        impl::OpenStream& open = on.open_stream(Priority::normal);
                        if (!is_on_device)
                          return open.call_back([=] { impl::fill_on_host(to.data(), word, word_bytes, count); });
                        open.driver().fill(open.stream(), to.data(), word, word_bytes, count);
                        impl::keep_until_done(on, to);
                      });
}

}  // namespace weft::runtime
