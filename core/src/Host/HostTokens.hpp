#pragma once

#include <weft/Base/SharedHandle.hpp>
#include <weft/Runtime/Instance.hpp>

namespace weft::impl {

// The tokens of a UniqueToken on the host. With a size of `automatic` there is one per thread, and a thread that asks
// again gets the one that it holds, where it would otherwise wait for itself.
class HostTokens {
 public:
  HostTokens(Instance& instance, int size, bool is_global);

  WEFT_FUNCTION int size() const { return size_; }

  WEFT_FUNCTION int acquire() const {
#ifdef WEFT_IMPL_DEVICE_PASS
    return 0;
#else
    return take();
#endif
  }

  WEFT_FUNCTION void release([[maybe_unused]] int token) const {
#ifndef WEFT_IMPL_DEVICE_PASS
    give_back(token);
#endif
  }

 private:
  struct Table;

  int take() const;
  void give_back(int token) const;

  SharedHandle table_;
  int size_;
  bool is_reentrant_;
};

}  // namespace weft::impl
