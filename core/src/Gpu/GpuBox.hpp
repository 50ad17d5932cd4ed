// Multi-dimensional loops on a GPU. Neither kernel divides per point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <weft/Gpu/FastDivisor.hpp>
#include <weft/Gpu/GpuReduce.hpp>
#include <weft/Parallel/Executor.hpp>
#include <weft/Policy/MDRangePolicy.hpp>

namespace weft::impl {

// A block per tile, and a thread per point. The grid is one-dimensional, so no side is limited to 65,535 tiles.
template <class Vendor, class AnyBox, class = std::make_index_sequence<AnyBox::rank>>
struct BoxForKernel;

template <class Vendor, class AnyBox, std::size_t... D>
struct BoxForKernel<Vendor, AnyBox, std::index_sequence<D...>> {
  static constexpr int rank = AnyBox::rank;
  using Index = typename AnyBox::Index;
  using Block = BlockSize<Vendor::tuning.box_threads, typename AnyBox::LaunchBounds>;

  Offset<Index> begin[rank];
  Offset<Index> count[rank];
  FastDivisor tile[rank];
  FastDivisor tiles[rank];
  std::uint32_t tile_points;

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    std::uint32_t block = Vendor::block();
    Offset<Index> corner[rank];
    for (int k = 0; k < rank; ++k)
      corner[k] = Offset<Index>{k + 1 < rank ? tiles[k].take_digit(block) : block} * tile[k].divisor();

    // Once, unless the policy's tile is larger than a block.
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (auto point = static_cast<std::uint32_t>(Vendor::thread()); point < tile_points; point += Block::threads) {
      std::uint32_t rest = point;
      Offset<Index> at[rank];
      bool is_inside = true;
      for (int k = 0; k < rank; ++k) {
        const std::uint32_t within = k + 1 < rank ? tile[k].take_digit(rest) : rest;
        is_inside &= within < count[k] - corner[k];
        at[k] = begin[k] + corner[k] + within;
      }
      if (is_inside) call_on_device<typename AnyBox::Tag>(functor, static_cast<Index>(at[AnyBox::speed_of(D)])...);
    }
  }
};

// `box` has its whole tile. One with too many tiles for a launch is halved along its slowest dimension that has
// several.
template <class Kernel, class AnyBox, class Launch>
void launch_box(AnyBox box, const Launch& launch, std::uint64_t most_blocks) {
  Kernel kernel{};
  std::uint64_t blocks = 1;
  int slowest = 0;
  for (int k = 0; k < AnyBox::rank; ++k) {
    blocks *= divide_up(box.count[k], box.tile[k]);
    if (box.count[k] > box.tile[k]) slowest = k;
  }
  if (blocks > most_blocks) {
    AnyBox rest = box;
    box.count[slowest] = divide_up(box.count[slowest], box.tile[slowest]) / 2 * box.tile[slowest];
    rest.begin[slowest] += box.count[slowest];
    rest.count[slowest] -= box.count[slowest];
    launch_box<Kernel>(box, launch, most_blocks);
    return launch_box<Kernel>(rest, launch, most_blocks);
  }

  kernel.tile_points = 1;
  for (int k = 0; k < AnyBox::rank; ++k) {
    kernel.begin[k] = static_cast<Offset<typename AnyBox::Index>>(box.begin[k]);
    kernel.count[k] = static_cast<Offset<typename AnyBox::Index>>(box.count[k]);
    kernel.tile[k] = FastDivisor(static_cast<std::uint32_t>(box.tile[k]));
    kernel.tiles[k] = FastDivisor(static_cast<std::uint32_t>(divide_up(box.count[k], box.tile[k])));
    kernel.tile_points *= kernel.tile[k].divisor();
  }
  launch(kernel, static_cast<std::uint32_t>(blocks), 0,
         lesser(Kernel::Block::threads, round_up(static_cast<int>(kernel.tile_points), widest_warp)));
}

template <class Vendor, class Traits, int Rank, bool IsLeft, bool Reverses, class Functor>
void gpu_for(Instance& instance, std::string_view label, const Box<Traits, Rank, IsLeft, Reverses>& given,
             const Functor& functor) {
  auto box = given;
  using Kernel = BoxForKernel<Vendor, decltype(box)>;
  if (box.points() == 0) return;
  complete_gpu_tile(box.tile, box.count, Rank, Kernel::Block::threads);
  GpuDispatch dispatch(instance, label);
  launch_box<Kernel>(box, KernelLaunch<Vendor, Kernel, Functor>(dispatch, functor),
                     dispatch.limits().blocks_per_launch);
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
void gpu_reduce(Instance& instance, std::string_view label, const Box<Traits, Rank, IsLeft, Reverses>& box,
                const Functor& functor, const Reduction& reduction) {
  using Kernel = BoxReduceKernel<Vendor, Box<Traits, Rank, IsLeft, Reverses>, Reduction>;
  using Count = Offset<typename Traits::Index>;

  GpuDispatch dispatch(instance, label);
  const KernelLaunch<Vendor, Kernel, Functor> launch(dispatch, functor);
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
