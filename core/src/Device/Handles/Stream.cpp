#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Device/Handles/Stream.hpp>
#include <weft/Device/HostMemory.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Device/Queue.hpp>
#include <weft/Runtime/Recording.hpp>

namespace weft::impl {

void keep_until_done(Instance& instance, const runtime::Buffer& buffer) {
  keep_if_recording(buffer.impl_owner());
  Queue& queue = instance.queue(Priority::normal);
  const bool is_foreign = &buffer.device().platform().impl_record().driver() != &queue.driver();
  if (!is_foreign || buffer.impl_owner() == nullptr || instance.is_capturing()) return;
  try {
    queue.call_back([buffer] {});
  } catch (...) {
    queue.finish_regardless();
    throw;
  }
}

}  // namespace weft::impl

namespace weft::runtime {

Stream::Stream(const Device& device, Priority priority) {
  impl::require_running("the creation of a stream");
  impl::refuse_if_forked("a stream");
  if (!impl::in_host_callback()) impl::SpentCallbacks::destroy_all();
  instance_ = device.platform().impl_record().new_instance(device.id(), priority);
}

Stream::Stream(impl::SharedHandle instance) : instance_(std::move(instance)) {}

impl::Instance& Stream::impl_instance() const {
  impl::require_running("the use of a stream");
  impl::refuse_in_callback("the use of a stream");
  if (instance_.get() == nullptr) impl::fail("a Stream was used after it was moved from");
  return *static_cast<impl::Instance*>(instance_.get());
}

impl::Queue& Stream::impl_queue() const { return impl_instance().queue(Priority::normal); }

void Stream::require_space(const char* name, bool is_gpu) const {
  const impl::Instance& own = impl_instance();
  if (std::strcmp(own.space_name(), name) != 0 || own.is_gpu() != is_gpu)
    impl::fail("a stream of ", own.space_name(), " is not an instance of ", name);
}

Device Stream::device() const { return Device(impl_queue().device()); }

Priority Stream::priority() const { return impl_queue().priority(); }

void* Stream::native_handle() const { return impl_queue().stream().handle; }

bool Stream::is_idle() const {
  impl::refuse_if_recording(impl_instance(), "asking whether a stream is idle");
  return impl_queue().driver().is_idle(impl_queue().stream());
}

void Stream::synchronize() const {
  impl_instance().fence("weft::runtime::Stream::synchronize");
  impl_queue().report_callbacks();
}

void Stream::call_back(std::function<void()> function) const {
  if (!function) impl::fail("a stream's callback cannot be empty");
  impl::call_in_order(impl_instance(), "weft::Stream::call_back", impl::Replay::dispatched,
                      [call = std::move(function)](impl::Instance& on) { on.queue(Priority::normal).call_back(call); });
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
  impl::call_in_order(impl_instance(), "weft::Stream::copy",
                      is_all_known ? impl::Replay::captured : impl::Replay::dispatched,
                      [to, from, bytes](impl::Instance& on) {
                        impl::Queue& queue = on.queue(Priority::normal);
                        queue.driver().copy(queue.stream(), to.data(), from.data(), bytes);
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
  impl::call_in_order(impl_instance(), "weft::Stream::fill",
                      is_on_device ? impl::Replay::captured : impl::Replay::dispatched,
                      [to, word, word_bytes, count, is_on_device](impl::Instance& on) {
                        impl::Queue& queue = on.queue(Priority::normal);
                        if (!is_on_device)
                          return queue.call_back([=] { impl::fill_on_host(to.data(), word, word_bytes, count); });
                        queue.driver().fill(queue.stream(), to.data(), word, word_bytes, count);
                        impl::keep_until_done(on, to);
                      });
}

}  // namespace weft::runtime
