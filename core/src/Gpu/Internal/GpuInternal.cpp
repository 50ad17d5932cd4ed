#include <weft/Base/Message.hpp>
#include <weft/Gpu/Internal/GpuInternal.hpp>
#include <weft/Gpu/Kernels/WordKernels.hpp>

namespace weft::impl {

GpuInternal::GpuInternal(DeviceContext& device, Priority priority, StreamFlags flags)
    : GpuInternal(device, device.driver().create_stream_with(device.id(), priority, flags), true, priority) {}

GpuInternal::GpuInternal(DeviceContext& device, DriverStream stream, bool owns_stream, Priority priority,
                         bool is_capturing)
    : StreamInternal(device, stream, owns_stream, priority, is_capturing) {
  renew_workspace();
}

Workspace& GpuInternal::workspace() {
  if (!workspace_) fail("an instance of ", space_name(), " was used after its device was closed");
  return *workspace_;
}

void GpuInternal::shed() {
  drop_attachments();
  renew_workspace();
}

void GpuInternal::release_buffers() noexcept {
  StreamInternal::release_buffers();
  workspace_.reset();
}

StreamInternal* GpuInternal::new_capturing_sibling() {
  return new GpuInternal(device(), driver().create_independent_stream(device().id(), Priority::normal), true,
                         Priority::normal, true);
}

void GpuInternal::copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) {
  if (!plan.is_contiguous()) copy_words(*this, plan, to, from, word_bytes);
  else if (plan.size() > 0) driver().copy(stream(), to, from, plan.size() * word_bytes);
}

void GpuInternal::fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) {
  fill_words(*this, plan, to, word, word_bytes);
}

}  // namespace weft::impl
