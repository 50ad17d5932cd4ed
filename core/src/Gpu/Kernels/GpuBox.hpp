// Multi-dimensional loops on a GPU. Neither kernel divides per point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Gpu/Kernels/FastDivisor.hpp>
#include <weft/Gpu/Kernels/GpuFor.hpp>
#include <weft/Gpu/Kernels/GpuReduce.hpp>
#include <weft/Policy/MDRangePolicy.hpp>

namespace weft::impl {

// A block takes a stack of tiles along the slowest dimension, and a thread one point of each. The grid is
// one-dimensional, so no side is limited to 65,535 tiles.
template <class Vendor, class AnyBox, class = std::make_index_sequence<AnyBox::rank>>
struct BoxForKernel;

template <class Vendor, class AnyBox, std::size_t... D>
struct BoxForKernel<Vendor, AnyBox, std::index_sequence<D...>> {
  static constexpr int rank = AnyBox::rank;
  static constexpr int last = rank - 1;
  using Index = typename AnyBox::Index;
  using Block = BlockSize<Vendor::tuning.box_threads, typename AnyBox::LaunchBounds>;

  Offset<Index> begin[rank];
  std::uint32_t count[rank];
  FastDivisor tile[rank];
  FastDivisor tiles[rank];
  std::uint32_t stack_side;  // in points

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    std::uint32_t block = Vendor::block();
    auto thread = static_cast<std::uint32_t>(Vendor::thread());
    std::uint32_t at[rank];
    bool is_inside = true;
    for (int k = 0; k < last; ++k) {
      at[k] = tiles[k].take_digit(block) * tile[k].divisor() + tile[k].take_digit(thread);
      is_inside &= at[k] < count[k];
    }
    if (!is_inside || thread >= tile[last].divisor()) return;

    const std::uint32_t end = lesser(count[last], (block + 1) * stack_side);
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (at[last] = block * stack_side + thread; at[last] < end; at[last] += tile[last].divisor())
      iterate_on_device<typename AnyBox::Tag>(
          functor, static_cast<Index>(begin[AnyBox::speed_of(D)] + at[AnyBox::speed_of(D)])...);
  }
};

// `box` has its whole tile, which fits a block. One with too many blocks for a launch is halved along its slowest
// dimension that has several.
template <class Kernel, class AnyBox, class Launch>
void launch_tiles(AnyBox box, std::uint64_t tiles_per_stack, const Launch& launch, std::uint64_t most_blocks) {
  std::uint64_t pieces[AnyBox::rank];
  std::uint64_t blocks = 1;
  int slowest = 0;
  for (int k = 0; k < AnyBox::rank; ++k) {
    pieces[k] = divide_up(box.count[k], box.tile[k] * (k == Kernel::last ? tiles_per_stack : 1));
    blocks *= pieces[k];
    if (pieces[k] > 1) slowest = k;
  }
  if (blocks > most_blocks) {
    AnyBox rest = box;
    box.count[slowest] = divide_up(box.count[slowest], box.tile[slowest]) / 2 * box.tile[slowest];
    rest.begin[slowest] += box.count[slowest];
    rest.count[slowest] -= box.count[slowest];
    launch_tiles<Kernel>(box, tiles_per_stack, launch, most_blocks);
    return launch_tiles<Kernel>(rest, tiles_per_stack, launch, most_blocks);
  }

  Kernel kernel{};
  int threads = 1;
  for (int k = 0; k < AnyBox::rank; ++k) {
    kernel.begin[k] = static_cast<Offset<typename AnyBox::Index>>(box.begin[k]);
    kernel.count[k] = static_cast<std::uint32_t>(box.count[k]);
    kernel.tile[k] = FastDivisor(static_cast<std::uint32_t>(box.tile[k]));
    kernel.tiles[k] = FastDivisor(static_cast<std::uint32_t>(pieces[k]));
    threads *= static_cast<int>(box.tile[k]);
  }
  kernel.stack_side = static_cast<std::uint32_t>(box.tile[Kernel::last] * tiles_per_stack);
  launch(kernel, static_cast<std::uint32_t>(blocks), 0, round_up(threads, widest_warp));
}

template <class Vendor, class AnyBox>
[[gnu::noinline]] void launch_box(Internal& instance, std::string_view label, const AnyBox& given,
                                  const KernelBody& body) {
  using Kernel = BoxForKernel<Vendor, AnyBox>;
  AnyBox box = given;
  if (box.points() == 0) return;
  complete_gpu_tile(box.tile, box.count, AnyBox::rank, Kernel::Block::threads);
  GpuDispatch dispatch(instance, label);
  const std::uint64_t stack = calls_per_thread(dispatch.limits(), box.points(), Vendor::tuning.for_indices_per_thread);
  // A launch has fewer than 2^31 points, so that the kernel can count in 32 bits.
  launch_tiles<Kernel>(
      box, stack, KernelLaunch<Vendor, Kernel>(dispatch, body),
      lesser<std::uint64_t>(dispatch.limits().blocks_per_launch, INT32_MAX / (Kernel::Block::threads * stack)));
}

template <class Vendor, class Traits, int Rank, bool IsLeft, bool Reverses, class Functor>
void gpu_for(Internal& instance, std::string_view label, const Box<Traits, Rank, IsLeft, Reverses>& box,
             const Functor& functor) {
  using Kernel = BoxForKernel<Vendor, Box<Traits, Rank, IsLeft, Reverses>>;
  launch_box<Vendor>(instance, label, box, kernel_body<Vendor, Kernel>(&functor));
}

// As for a range, each thread takes points a grid apart, whatever the policy's tile. It steps its coordinates like an
// odometer, with no branch, so the loads of several points can be in flight.
template <class Vendor, class AnyBox, class Reduction, class = std::make_index_sequence<AnyBox::rank>>
struct BoxReduceKernel;

template <class Vendor, class AnyBox, class Reduction, std::size_t... D>
struct BoxReduceKernel<Vendor, AnyBox, Reduction, std::index_sequence<D...>>
    : ReduceShape<Vendor, typename AnyBox::LaunchBounds, Reduction> {
  using Shape = ReduceShape<Vendor, typename AnyBox::LaunchBounds, Reduction>;
  static constexpr int rank = AnyBox::rank;
  using Index = typename AnyBox::Index;

  Offset<Index> begin[rank];
  Offset<Index> count[rank];
  Offset<Index> step[rank];  // the digits of the grid's size

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    this->core.run(functor, [&](typename Reduction::value_type* value) {
      const std::uint64_t mine = this->rounds_of_this_thread();
      if (mine == 0) return;
      Offset<Index> at[rank];
      Offset<Index> rest = this->thread_in_grid();
      for (int k = 0; k < rank; rest /= count[k++]) at[k] = rest % count[k];

      WEFT_IMPL_DEVICE_UNROLL(Shape::unroll)
      for (std::uint64_t round = 0; round < mine; ++round) {
        accumulate_on_device<typename AnyBox::Tag, Reduction>(
            functor, value, typename Reduction::arguments(),
            static_cast<Index>(begin[AnyBox::speed_of(D)] + at[AnyBox::speed_of(D)])...);
        bool carries = false;
        for (int k = 0; k < rank; ++k) {
          const Offset<Index> forward = step[k] + (carries ? 1 : 0);
          carries = k + 1 < rank && at[k] >= count[k] - forward;
          at[k] += carries ? forward - count[k] : forward;
        }
      }
    });
  }
};

template <class Vendor, class Traits, int Rank, bool IsLeft, bool Reverses, class Functor, class Reduction>
void gpu_reduce(Internal& instance, std::string_view label, const Box<Traits, Rank, IsLeft, Reverses>& box,
                const Functor& functor, const Reduction& reduction) {
  using Kernel = BoxReduceKernel<Vendor, Box<Traits, Rank, IsLeft, Reverses>, Reduction>;
  using Count = Offset<typename Traits::Index>;

  GpuDispatch dispatch(instance, label);
  const KernelLaunch<Vendor, Kernel> launch(dispatch, &functor);
  Kernel kernel{{dispatch, reduction, box.points()}, {}, {}, {}};
  std::uint64_t rest = kernel.grid_threads();
  for (int k = 0; k < Rank && box.points() > 0; rest /= box.count[k++]) {
    kernel.begin[k] = static_cast<Count>(box.begin[k]);
    kernel.count[k] = static_cast<Count>(box.count[k]);
    kernel.step[k] = static_cast<Count>(rest % box.count[k]);
  }
  launch(kernel, kernel.core.blocks(), kernel.core.shared_bytes());
  kernel.core.collect(dispatch);
}

}  // namespace weft::impl
