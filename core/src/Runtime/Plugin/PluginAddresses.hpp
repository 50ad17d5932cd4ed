#pragma once

#include <weft/Device/Plugin/weft_plugin.h>

#include <cstddef>
#include <map>
#include <mutex>

namespace weft::impl {

// Weft names memory by address, and a plug-in by handle and offset. A block that the host cannot reach gets a range of
// addresses that are reserved for it and inaccessible.
class PluginAddresses {
 public:
  // Returns its address, which is `host` if that is given; null if that overlaps a block, or no range can be reserved.
  void* add(WeftMemory* memory, void* host, std::size_t bytes);
  // Takes what `add` returned.
  WeftMemory* remove(void* start) noexcept;
  // Takes any range, of a block or not. One that leaves a block of the host's is plain host memory. The end of a block
  // belongs to it, if no other begins there.
  WeftAddress locate(const void* address, std::size_t bytes = 0) const;

 private:
  struct Block {
    WeftMemory* memory;
    std::size_t bytes;
    bool is_reserved;
  };

  mutable std::mutex mutex_;
  std::map<const void*, Block> blocks_;
};

}  // namespace weft::impl
