#pragma once

#include <string_view>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft::impl {

// A View's hold on its Allocation: one word, unless bounds are checked.
class ViewOwner {
 public:
  constexpr ViewOwner() = default;

  explicit ViewOwner(Allocation* adopted) : ViewOwner(SharedHandle(adopted)) {}

  // The handle is an Allocation's.
  explicit ViewOwner(SharedHandle handle) : handle_(static_cast<SharedHandle&&>(handle)) {
#ifdef WEFT_ENABLE_BOUNDS_CHECK
    allocation()->label().copy(short_label_, sizeof short_label_ - 1);
#endif
  }

  // The same View's, for a copy that owns nothing.
  WEFT_FUNCTION ViewOwner unmanaged() const {
    ViewOwner result;
#ifdef WEFT_ENABLE_BOUNDS_CHECK
    __builtin_memcpy(result.short_label_, short_label_, sizeof short_label_);
#endif
    return result;
  }

  Allocation* allocation() const { return static_cast<Allocation*>(handle_.get()); }
  std::string_view label() const { return allocation() != nullptr ? allocation()->label() : std::string_view(); }

  // 0 on a device, which cannot reach the Allocation.
  WEFT_FUNCTION int use_count() const {
#ifdef WEFT_IMPL_DEVICE_PASS
    return 0;
#else
    return plays_device() || allocation() == nullptr ? 0 : allocation()->use_count();
#endif
  }

  // For reports from kernels, which cannot reach the Allocation and may outlive it. Empty unless bounds are checked.
  WEFT_FUNCTION const char* short_label() const {
#ifdef WEFT_ENABLE_BOUNDS_CHECK
    return short_label_;
#else
    return "";
#endif
  }

  std::string_view label_for_errors() const { return plays_device() || label().empty() ? short_label() : label(); }

 private:
  SharedHandle handle_;
#ifdef WEFT_ENABLE_BOUNDS_CHECK
  char short_label_[40] = {};
#endif
};

// As in Kokkos 4, where a View that has been moved from still owns its elements.
struct UnmovedOwner : ViewOwner {
  constexpr UnmovedOwner() = default;
  WEFT_FORCEINLINE_FUNCTION UnmovedOwner(ViewOwner owner) : ViewOwner(static_cast<ViewOwner&&>(owner)) {}
  UnmovedOwner(const UnmovedOwner&) = default;
  UnmovedOwner& operator=(const UnmovedOwner&) = default;
};

}  // namespace weft::impl
