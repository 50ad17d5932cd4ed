// The wait that ends a standard algorithm or a sort. Programs written for Kokkos read the results straight afterwards.
#pragma once

#include <string_view>
#include <weft/Graph/Recording.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// The host's kernels are complete already, and calls that a graph takes down have not run.
template <class Space>
void complete([[maybe_unused]] const Space& space, [[maybe_unused]] std::string_view label) {
  if constexpr (Space::impl_is_gpu) {
    const Internal& instance = space.impl_internal();
    if (!is_recording(instance) && !instance.is_capturing()) space.fence(label);
  }
}

}  // namespace weft::impl
