#pragma once

#include <cstdint>
#include <utility>
#include <weft/Atomics/LockArray.hpp>
#include <weft/Gpu/Vendor.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl {

// A word in device memory for each token, 0 while it is free, and then one for the gate.
struct TokenFlags {
  TokenFlags() = default;
  // A size of `automatic` is the device's concurrency. Global flags belong to the device.
  TokenFlags(Internal& instance, int wanted_size, bool is_global);

  SharedHandle owner;
  unsigned* words = nullptr;
  int count = 0;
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

  // Tries the token that this thread is likeliest to find free, without waiting. Sets `token` either way.
  WEFT_FUNCTION bool try_acquire(int& token) const {
    if constexpr (compiles_gpu_kernels) token = static_cast<int>(Vendor::resident_thread() % count);
    if (exchange_word(words + token, 1U) != 0) return false;
    memory_fence();
    return true;
  }

  WEFT_FUNCTION void release(int token) const {
    memory_fence();
    store_word(words + token, 0U);
  }

 private:
  // Lanes in lockstep leave a loop together, so warps that each held some tokens could wait for ever. A warp that does
  // not soon get all that it needs gives them back and queues at a gate, behind which one warp at a time collects.
  WEFT_IMPL_DEVICE int take() const {
    constexpr std::uint32_t patience = 32;
    int token = -1;
    std::uint32_t guess = Vendor::resident_thread();
    std::uint32_t attempts = 0;
    const auto try_one = [&] {
      if (token < 0 && exchange_word(words + guess % count, 1U) == 0) token = static_cast<int>(guess % count);
      guess = (guess ^ guess >> 15) * 0x9E3779B1 + ++attempts;
    };

    while (any_lane(token < 0) && (Vendor::lanes_are_independent || attempts < patience)) try_one();
    if (any_lane(token < 0)) {
      if (lanes_in_step() > count)
        weft::abort("weft: a UniqueToken has fewer tokens than a wavefront asks for at once");
      if (token >= 0) store_word(words + std::exchange(token, -1), 0U);
      unsigned* const gate = words + count;
      bool holds_gate = false;
      while (!any_lane(holds_gate)) holds_gate = exchange_word(gate, 1U) == 0;
      while (any_lane(token < 0)) try_one();
      if (holds_gate) store_word(gate, 0U);
    }
    memory_fence();
    return token;
  }
};

}  // namespace weft::impl
