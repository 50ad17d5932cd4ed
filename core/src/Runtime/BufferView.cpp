#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/BufferView.hpp>
#include <weft/Runtime/Registry.hpp>

namespace weft::impl {

using runtime::Memory;

SharedHandle check_view_of(const runtime::Buffer& buffer, MemoryKind kind, const Shape& shape,
                           std::size_t element_bytes, std::size_t alignment, bool is_const) {
  const bool is_of_gpu = &buffer.device().platform().impl_record() == default_backend().platform();
  const Memory own = buffer.kind();
  const bool fits = kind == MemoryKind::host     ? buffer.is_on_host()
                    : kind == MemoryKind::device ? is_of_gpu && (own == Memory::device || own == Memory::unified)
                    : kind == MemoryKind::shared ? is_of_gpu && own == Memory::unified
                                                 : is_of_gpu && (own == Memory::pinned || own == Memory::mapped);
  if (!fits) fail("a View in ", memory_name(kind), " memory cannot refer to ", buffer.name());
  const std::size_t bytes = span_in_bytes("view_of", shape, element_bytes);
  if (is_const) buffer.impl_require_readable(bytes, "a View");
  else buffer.impl_require_writable(bytes, "a View");
  if (reinterpret_cast<std::uintptr_t>(buffer.data()) % alignment != 0)
    fail("a View's elements must be aligned to ", alignment, " bytes, unlike ", buffer.name(), " at ", buffer.data());
  Allocation* const allocation = buffer.impl_allocation();
  return allocation != nullptr ? SharedHandle::share(*allocation) : SharedHandle();
}

runtime::Buffer buffer_of_elements(Allocation* owner, MemoryKind kind, const void* data, std::size_t bytes,
                                   bool is_const) {
  require_running("buffer_of");
  // A View in HostSpace may refer to pinned memory, and one in device memory to unified.
  if (owner != nullptr) kind = owner->kind();
  std::optional<runtime::Device> device;
  if (owner != nullptr)
    for (PlatformRecord* platform : all_platforms())
      if (DeviceContext* const context = platform->context_with(owner->resource())) device.emplace(*context);
  if (!device)
    device =
        runtime::Platform(kind == MemoryKind::host ? host_platform() : *default_backend().platform()).default_device();
  const Memory memory = kind == MemoryKind::host     ? Memory::host
                        : kind == MemoryKind::device ? Memory::device
                        : kind == MemoryKind::shared ? Memory::unified
                                                     : Memory::pinned;
  return {owner != nullptr ? SharedHandle::share(*owner) : SharedHandle(),
          *device,
          memory,
          const_cast<void*>(data),
          bytes,
          is_const};
}

}  // namespace weft::impl
