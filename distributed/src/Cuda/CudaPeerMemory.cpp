#include <cuda_runtime_api.h>

#define WEFT_RUNTIME(name) cuda##name

#include <optional>
#include <weft/Distributed/Gpu/RuntimePeerMemory.hpp>

namespace weft::impl::dist {

void* allocate_for_peers(int device, std::size_t bytes) {
  return gpu_driver().allocate(device, MemoryKind::device, bytes);
}

bool copies_need_room() { return false; }

std::optional<int> device_holding(int asker, const void* data) {
  gpu_driver().make_current(asker);
  cudaPointerAttributes attributes{};
  check_runtime(cudaPointerGetAttributes(&attributes, data), "asking where memory is");
  return attributes.type == cudaMemoryTypeDevice ? std::optional(attributes.device) : std::nullopt;
}

}  // namespace weft::impl::dist
