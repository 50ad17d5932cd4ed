#pragma once

#include <cstdint>
#include <utility>
#include <weft/Base/LockArray.hpp>
#include <weft/Gpu/Vendor.hpp>
#include <weft/Runtime/Instance.hpp>

namespace weft::impl {

// A word in device memory for each token, 0 while it is free.
struct TokenFlags {
  // A size of `automatic` is the device's concurrency. Global flags belong to the device.
  TokenFlags(Instance& instance, int wanted_size, bool is_global);

  SharedHandle owner;
  unsigned* words;
  int count;
};

// The tokens of a UniqueToken on a GPU.
template <class Vendor>
class GpuTokens : TokenFlags {
 public:
  using TokenFlags::TokenFlags;

  WEFT_FUNCTION int size() const { return count; }

  WEFT_FUNCTION int acquire() const {
    if constexpr (compiles_gpu_kernels) return take();
    else return 0;
  }

  WEFT_FUNCTION void release(int token) const {
    memory_fence();
    store_word(words + token, 0U);
  }

 private:
  WEFT_IMPL_DEVICE int take() const {
    constexpr std::uint32_t patience = 64;
    int token = -1;
    std::uint32_t guess = Vendor::resident_thread();
    for (std::uint32_t attempt = 1; any_lane(token < 0); ++attempt) {
      // Lanes in lockstep leave this loop together, so warps that each hold some tokens could wait for ever.
      if (token >= 0 && attempt % patience == 0) store_word(words + std::exchange(token, -1), 0U);
      else if (token < 0 && exchange_word(words + guess % count, 1U) == 0) token = static_cast<int>(guess % count);
      guess = (guess ^ guess >> 15) * 0x9E3779B1 + attempt;
    }
    memory_fence();
    return token;
  }
};

}  // namespace weft::impl
