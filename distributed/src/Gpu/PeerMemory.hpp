// Device memory that other processes of the node can map. Each vendor's folder defines these.
#pragma once

#include <cstddef>
#include <optional>
#include <weft/Device/Driver.hpp>

namespace weft::impl::dist {

// What another process needs to map a block. It travels as bytes.
struct PeerHandle {
  alignas(8) char bytes[128];
};

// Whole pages. Null when the memory has run out.
void* allocate_for_peers(int device, std::size_t bytes);
void free_for_peers(int device, void* data) noexcept;

// Before the block is first written.
PeerHandle share_with_peers(int device, void* data, std::size_t bytes);
// Null if this device's loads, stores and atomics cannot reach it.
void* map_peer(int device, const PeerHandle& handle, std::size_t bytes);
void unmap_peer(int device, void* data, std::size_t bytes) noexcept;

// Copies between any two kinds of memory while kernels run, and waits. Nothing else is queued on the stream.
void copy_beside_kernels(DriverStream stream, void* to, const void* from, std::size_t bytes);
// Whether such a copy may run as a kernel, and so wait for room on the device.
bool copies_need_room();
// The device that has the memory, as `asker` sees it; nothing for memory that the host can use.
std::optional<int> device_holding(int asker, const void* data);

}  // namespace weft::impl::dist
