// A block that Sim's processes share is one of its own, with an anonymous file mapped over it. Peers open that file
// through /proc, so nothing is left behind if the job is killed.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <optional>
#include <thread>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Gpu/PeerMemory.hpp>
#include <weft/Distributed/OneSided/OnDevice.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Sim/Checker/Reachable.hpp>
#include <weft/Sim/Checker/Regions.hpp>
#include <weft/Sim/Checker/Watch.hpp>

namespace weft::impl::dist {
namespace {

// A process has one heap on its device.
int heap_file = -1;

void* map_file(void* place, std::size_t bytes, int file) {
  void* const data =
      mmap(place, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | (place != nullptr ? MAP_FIXED : 0), file, 0);
  return data != MAP_FAILED ? data : nullptr;
}

// Stands for the kernel that would make a copy.
struct TakeRoom {
  void operator()(char /*unused*/) const {}
};

void wait_for_room(DriverStream stream) {
  const char unused = 0;
  gpu_driver().launch(stream, GpuVendor::code<TakeRoom, char, widest_warp, 0>().entry, {},
                      {{&unused, 1}, {&unused, 1}});
  gpu_driver().wait(stream);
}

}  // namespace

void* allocate_for_peers(int device, std::size_t bytes) {
  return gpu_driver().allocate(device, MemoryKind::device, bytes);
}

void free_for_peers(int device, void* data) noexcept {
  gpu_driver().deallocate(device, MemoryKind::device, data);
  if (heap_file >= 0) close(std::exchange(heap_file, -1));
}

PeerHandle share_with_peers(int /*device*/, void* data, std::size_t bytes) {
  heap_file = memfd_create("weft symmetric heap", MFD_CLOEXEC);
  if (heap_file < 0 || ftruncate(heap_file, static_cast<off_t>(bytes)) != 0 ||
      map_file(data, bytes, heap_file) == nullptr)
    fail("Sim could not share its symmetric heap between processes: ", std::strerror(errno));
  PeerHandle path{};
  concatenate("/proc/", getpid(), "/fd/", heap_file).copy(path.bytes, sizeof path.bytes - 1);
  return path;
}

void* map_peer(int /*device*/, const PeerHandle& handle, std::size_t bytes) {
  const int file = open(handle.bytes, O_RDWR | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* const data = map_file(nullptr, bytes, file);
  close(file);
  if (data != nullptr) sim::add_reachable(data, bytes);
  return data;
}

void unmap_peer(int /*device*/, void* data, std::size_t bytes) noexcept { munmap(data, bytes); }

// The checker is not told of these copies. It could not see the signals that order them with a kernel, since those come
// from another process.
void copy_beside_kernels(DriverStream stream, void* to, const void* from, std::size_t bytes) {
  if (copies_need_room()) wait_for_room(stream);
  const sim::Unwatched unwatched;
  std::atomic_thread_fence(std::memory_order_seq_cst);
  copy_on_host(to, from, bytes);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void copy_unwatched(char* to, const char* from, std::size_t bytes, Share share) {
  const sim::Unwatched unwatched;
  copy_on_device(to, from, bytes, share);
}

// At 64 lanes Sim stands for AMD's GPUs.
bool copies_need_room() { return gpu_driver().describe(0).limits.lanes == widest_warp; }

std::optional<int> device_holding(int asker, const void* data) {
  const sim::Region* const region = sim::region_at(sim::address_of(data));
  return region != nullptr && region->kind == MemoryKind::device ? std::optional(asker) : std::nullopt;
}

void let_sim_rest() {
  static constinit thread_local unsigned polls = 0;
  if (++polls % 64 == 0) std::this_thread::yield();
}

}  // namespace weft::impl::dist
