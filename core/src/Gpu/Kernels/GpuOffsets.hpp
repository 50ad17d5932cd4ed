// Walks a CopyPlan on a GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Gpu/Collectives/Block.hpp>
#include <weft/Gpu/Kernels/GpuFor.hpp>
#include <weft/Policy/PolicyTraits.hpp>

namespace weft::impl {

struct OffsetPair {
  std::size_t to = 0;
  std::size_t from = 0;
};

// The offsets of the `position`th element of the plan's dimensions from `First` on.
template <int First>
WEFT_IMPL_DEVICE OffsetPair offsets_of(const CopyPlan& plan, std::size_t position) {
  OffsetPair offsets;
  WEFT_IMPL_DEVICE_UNROLL(1)
  for (int d = First; d < plan.rank; ++d) {
    const std::size_t rest = d + 1 < plan.rank ? position / plan.extent[d] : 0;
    offsets.to += (position - rest * plan.extent[d]) * plan.to_stride[d];
    offsets.from += (position - rest * plan.extent[d]) * plan.from_stride[d];
    position = rest;
  }
  return offsets;
}

template <class Action>
struct ElementWalk {
  CopyPlan plan;
  Action action;

  WEFT_IMPL_DEVICE void operator()(std::size_t position) const {
    const OffsetPair offsets = offsets_of<0>(plan, position);
    action.on_device(offsets.to, offsets.from);
  }
};

// One thread per element, in the destination's order.
template <class Vendor, class Action>
void gpu_for_each_offset(Internal& instance, std::string_view label, const CopyPlan& plan, const Action& action) {
  gpu_for<Vendor>(instance, label, Range<LoopTraits<std::size_t>>{{}, 0, plan.size(), 0},
                  ElementWalk<Action>{plan, action});
}

}  // namespace weft::impl
