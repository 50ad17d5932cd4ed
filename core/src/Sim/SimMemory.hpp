#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <weft/Device/Allocator/MallocBlocks.hpp>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Sim/Checker/Regions.hpp>

namespace weft::impl::sim {

// The memory of the simulated devices. Each allocation has whole pages, and one more after its end. As long as mappings
// can be spared, they are one of its own, whose last page cannot be touched. Device memory counts against its device's
// capacity.
class Memory {
 public:
  // Null if there is no room.
  void* allocate(int device, MemoryKind kind, std::size_t bytes, std::size_t capacity);
  void deallocate(void* data) noexcept;
  std::size_t bytes_on(int device);

  // Throws if the range begins in an allocation and runs past its end.
  void check_range(const void* data, std::size_t bytes, const char* call);

 private:
  struct Mapping {
    void* pages;
    std::size_t mapped_bytes;
    std::size_t bytes;
    int charged_device;  // -1 for none
    bool is_guarded;
    std::unique_ptr<Region> region;
  };

  void give_back(Mapping& mapping) noexcept;

  std::mutex mutex_;
  std::map<const char*, Mapping> mappings_;
  std::map<int, std::size_t> bytes_charged_;
  // The last to be freed keep their addresses, though no memory, so that a late use is known for one.
  std::deque<Mapping> freed_;
  std::size_t guarded_ = 0;
  MallocBlocks heap_;
};

}  // namespace weft::impl::sim
