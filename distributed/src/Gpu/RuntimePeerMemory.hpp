// PeerMemory.hpp over CUDA's or HIP's runtime, as far as they are alike. A vendor's file includes its runtime header,
// defines WEFT_RUNTIME(name) to add its prefix, and then includes this.
#pragma once

#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Gpu/PeerMemory.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>

namespace weft::impl::dist {

struct RuntimeHandle {
  WEFT_RUNTIME(IpcMemHandle_t) memory;
  char bus[32];  // names the device in any process
};
static_assert(sizeof(RuntimeHandle) <= sizeof(PeerHandle));

// Keeps a failure that is dealt with from reaching the program's own check for the last error.
inline bool succeeds(WEFT_RUNTIME(Error_t) status) {
  if (status != WEFT_RUNTIME(Success)) static_cast<void>(WEFT_RUNTIME(GetLastError)());
  return status == WEFT_RUNTIME(Success);
}

inline void check_runtime(WEFT_RUNTIME(Error_t) status, const char* action) {
  if (!succeeds(status)) fail(action, " failed with ", WEFT_RUNTIME(GetErrorName)(status));
}

void free_for_peers(int /*device*/, void* data) noexcept { succeeds(WEFT_RUNTIME(Free)(data)); }

PeerHandle share_with_peers(int device, void* data, std::size_t /*bytes*/) {
  RuntimeHandle handle{};
  gpu_driver().make_current(device);
  check_runtime(WEFT_RUNTIME(IpcGetMemHandle)(&handle.memory, data), "sharing the symmetric heap between processes");
  check_runtime(WEFT_RUNTIME(DeviceGetPCIBusId)(handle.bus, sizeof handle.bus, device), "asking for the device's bus");
  PeerHandle result{};
  std::memcpy(result.bytes, &handle, sizeof handle);
  return result;
}

void* map_peer(int device, const PeerHandle& peer_handle, std::size_t /*bytes*/) {
  RuntimeHandle handle{};
  std::memcpy(&handle, peer_handle.bytes, sizeof handle);
  gpu_driver().make_current(device);
  int peer = 0, has_atomics = 1;
  if (!succeeds(WEFT_RUNTIME(DeviceGetByPCIBusId)(&peer, handle.bus))) return nullptr;
  if (peer != device)
    check_runtime(
        WEFT_RUNTIME(DeviceGetP2PAttribute)(&has_atomics, WEFT_RUNTIME(DevP2PAttrNativeAtomicSupported), device, peer),
        "asking how two devices are linked");
  void* data = nullptr;
  const bool is_mapped = has_atomics != 0 && succeeds(WEFT_RUNTIME(IpcOpenMemHandle)(
                                                 &data, handle.memory, WEFT_RUNTIME(IpcMemLazyEnablePeerAccess)));
  return is_mapped ? data : nullptr;
}

void unmap_peer(int /*device*/, void* data, std::size_t /*bytes*/) noexcept {
  succeeds(WEFT_RUNTIME(IpcCloseMemHandle)(data));
}

void copy_beside_kernels(DriverStream stream, void* to, const void* from, std::size_t bytes) {
  gpu_driver().copy(stream, to, from, bytes);
  gpu_driver().wait(stream);
}

}  // namespace weft::impl::dist
