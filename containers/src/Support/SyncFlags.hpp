// Which side of a DualView is newer, and the copy that ends the difference.
#pragma once

#include <cstdint>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/View/ViewOwner.hpp>

namespace weft::impl {

enum class DualSide : std::uint8_t { host, device };

// The elements that one DualView, or one slice of it, covers.
struct DualRegion {
  RawArray host, device;
  ViewOwner host_owner, device_owner;
};

// Shared by the copies and slices of a DualView. Clearing the flags speaks for all of them, so the regions that were
// marked are remembered, and a slice that syncs copies those too.
class SyncFlags {
 public:
  constexpr SyncFlags() = default;
  static SyncFlags make(bool is_split = false);

  WEFT_FUNCTION SyncFlags for_slice() const {
    SyncFlags result = *this;
    result.is_slice_ = true;
    return result;
  }

  bool is_slice() const { return is_slice_; }
  // Whether the program gave two buffers, where one would have served both sides.
  bool is_split() const { return is_split_; }
  bool is_modified(DualSide side) const;
  // The host's flag, or with 1 the device's.
  unsigned operator()(int side) const { return is_modified(static_cast<DualSide>(side)) ? 1 : 0; }

  // Throws, and changes nothing, if the other side is modified.
  void modify(DualSide side, const DualRegion& region);
  // Copies from the modified side. Without an instance it waits as deep_copy does.
  void sync(const DualRegion& region, Internal* instance) const;
  void clear() const;

 private:
  SharedHandle record_;
  bool is_slice_ = false;
  bool is_split_ = false;
};

}  // namespace weft::impl
