#include <optional>
#include <weft/HIP/HipRuntime.hpp>

#define WEFT_RUNTIME(name) hip##name

#include <weft/Distributed/Gpu/RuntimePeerMemory.hpp>

namespace weft::impl::dist {

void* allocate_for_peers(int device, std::size_t bytes) {
#ifdef WEFT_IMPL_HIP_ON_NVIDIA
  return gpu_driver().allocate(device, MemoryKind::device, bytes);
#else
  // Only in fine-grained memory does a running kernel see what another device writes.
  gpu_driver().make_current(device);
  void* data = nullptr;
  const hipError_t status = hipExtMallocWithFlags(&data, bytes, hipDeviceMallocFinegrained);
  if (status != hipErrorOutOfMemory) check_runtime(status, "the allocation of fine-grained memory");
  return succeeds(status) ? data : nullptr;
#endif
}

// ROCm makes small copies with a kernel, and all of them where its copy engines are turned off.
bool copies_need_room() { return true; }

std::optional<int> device_holding(int asker, const void* data) {
  gpu_driver().make_current(asker);
  hipPointerAttribute_t attributes{};
  // HIP 5 fails for pageable memory.
  if (!succeeds(hipPointerGetAttributes(&attributes, data))) return std::nullopt;
#if HIP_VERSION_MAJOR >= 6
  const hipMemoryType type = attributes.type;
#else
  const hipMemoryType type = attributes.memoryType;
#endif
  return type == hipMemoryTypeDevice ? std::optional(attributes.device) : std::nullopt;
}

}  // namespace weft::impl::dist
