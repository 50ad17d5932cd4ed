// A copy between arrays whose fastest dimensions differ. Square tiles turn in shared memory, so that both the reads
// and the writes are contiguous.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Dispatch/ElementActions.hpp>
#include <weft/Gpu/Kernels/GpuOffsets.hpp>

namespace weft::impl {

template <class Vendor, class Word>
struct TransposeKernel {
  using Block = BlockSize<256, LaunchBounds<>>;
  static constexpr std::uint32_t side = 32;
  static constexpr std::uint32_t pitch = side + 1;  // keeps a column out of a single bank
  static constexpr std::uint32_t rows_at_once = Block::threads / side;

  CopyPlan plan;
  std::uint32_t across;  // tiles along the source's fastest dimension
  std::uint32_t down;

  WEFT_IMPL_DEVICE void operator()(const AssignElement<Word, Word>& arrays) const {
    Word* const tile = SharedLayout<Word>::template values<Vendor>();
    const std::uint32_t strip = Vendor::block() / across;
    const std::size_t first0 = std::size_t{strip % down} * side;
    const std::size_t first1 = std::size_t{Vendor::block() % across} * side;
    const auto size0 = static_cast<std::uint32_t>(lesser<std::size_t>(side, plan.extent[0] - first0));
    const auto size1 = static_cast<std::uint32_t>(lesser<std::size_t>(side, plan.extent[1] - first1));
    const OffsetPair plane = offsets_of<2>(plan, strip / down);
    const std::uint32_t x = static_cast<std::uint32_t>(Vendor::thread()) % side;
    const std::uint32_t y = static_cast<std::uint32_t>(Vendor::thread()) / side;

    // All of a thread's loads are issued before any is stored.
    const Word* const from =
        arrays.from + plane.from + (first0 + y) * plan.from_stride[0] + (first1 + x) * plan.from_stride[1];
    Word words[side / rows_at_once] = {};
    for (std::uint32_t row = 0; row < side; row += rows_at_once)
      if (x < size1 && y + row < size0) words[row / rows_at_once] = from[row * plan.from_stride[0]];
    for (std::uint32_t row = 0; row < side; row += rows_at_once)
      tile[(y + row) * pitch + x] = words[row / rows_at_once];
    Vendor::barrier();

    Word* const to = arrays.to + plane.to + (first0 + x) * plan.to_stride[0] + (first1 + y) * plan.to_stride[1];
    for (std::uint32_t row = 0; row < side; row += rows_at_once)
      if (x < size0 && y + row < size1) to[row * plan.to_stride[1]] = tile[x * pitch + y + row];
  }
};

// Returns false, having done nothing, if tiles would be mostly empty or too many for one launch.
template <class Vendor, class Word>
bool try_gpu_transpose(Internal& instance, std::string_view label, const CopyPlan& plan,
                       const AssignElement<Word, Word>& arrays) {
  using Kernel = TransposeKernel<Vendor, Word>;
  if (!plan.transposes || lesser(plan.extent[0], plan.extent[1]) < Kernel::side / 2) return false;
  GpuDispatch dispatch(instance, label);
  const std::size_t across = divide_up<std::size_t>(plan.extent[1], Kernel::side);
  const std::size_t down = divide_up<std::size_t>(plan.extent[0], Kernel::side);
  const std::size_t tiles = plan.size() / (plan.extent[0] * plan.extent[1]) * across * down;
  if (tiles > dispatch.limits().blocks_per_launch) return false;

  const KernelLaunch<Vendor, Kernel> launch(dispatch, &arrays);
  launch({plan, static_cast<std::uint32_t>(across), static_cast<std::uint32_t>(down)},
         static_cast<std::uint32_t>(tiles), SharedLayout<Word>::bytes(Kernel::side * Kernel::pitch));
  return true;
}

}  // namespace weft::impl
