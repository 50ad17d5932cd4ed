#include <bit>
#include <cstdint>
#include <weft/Base/Message.hpp>
#include <weft/Gpu/Internal/GpuInternal.hpp>
#include <weft/Gpu/Kernels/WordKernels.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Process/Word.hpp>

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

// Beside another stream a kernel may find no room, where a copy needs none. And only memory from this device's own
// allocator is known to be within a kernel's reach.
std::size_t GpuInternal::word_of_small_kernel(const void* to, const void* from, std::size_t bytes) {
  if (!driver().prefers_small_kernels() || !is_private() || !device().lets_kernels_overlap() || is_recording(*this))
    return 0;
  const std::size_t word =
      std::size_t{1} << std::countr_zero(reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from) |
                                         bytes | sizeof(WideWord));
  if (bytes / word > static_cast<std::size_t>(concurrency())) return 0;
  const CachingAllocator& memory = device().memory(MemoryKind::device);
  return memory.surely_holds(to) && memory.surely_holds(from) ? word : 0;
}

void GpuInternal::copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) {
  if (!plan.is_contiguous()) return copy_words(*this, plan, to, from, word_bytes);
  const std::size_t bytes = plan.size() * word_bytes;
  if (bytes == 0) return;
  const std::size_t word = word_of_small_kernel(to, from, bytes);
  if (word == 0) return driver().copy(stream(), to, from, bytes);
  copy_words(*this, {flat_shape(bytes / word), flat_shape(bytes / word)}, to, from, word);
}

void GpuInternal::zero(void* to, std::size_t bytes) {
  const std::size_t word = word_of_small_kernel(to, to, bytes);
  if (word == 0) return StreamInternal::zero(to, bytes);
  const WideWord zeros{};
  fill_words(*this, {flat_shape(bytes / word), flat_shape(bytes / word)}, to, &zeros, word);
}

void GpuInternal::fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) {
  fill_words(*this, plan, to, word, word_bytes);
}

}  // namespace weft::impl
