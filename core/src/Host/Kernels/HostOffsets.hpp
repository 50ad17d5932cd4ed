// Walks a CopyPlan on the host, in tiles of its first two dimensions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Host/Kernels/HostFor.hpp>
#include <weft/Host/Kernels/PlanTiles.hpp>

namespace weft::impl {

template <class Action>
class TileWalk {
 public:
  TileWalk(const PlanTiles& tiles, const Action& action) : tiles_(tiles), action_(action) {}

  void operator()(std::size_t number) const {
    const CopyPlan& plan = tiles_.plan();
    const PlanTiles::Tile tile = tiles_[number];
    const std::size_t width = tile.width, height = tile.height;
    const std::size_t to_step = plan.to_stride[0], from_step = plan.from_stride[0];
    const std::size_t to_row = plan.to_stride[1], from_row = plan.from_stride[1];
    LocalFunctor<Action> action = action_;
    std::size_t to = tile.to, from = tile.from;
    std::size_t y = 0;
    if constexpr (requires { action.from; }) {
      // Four rows at once use more of each line that is read. No processor foresees the next line of so many rows, nor
      // the lines of the next four rows that are written.
      constexpr std::size_t per_line = greater<std::size_t>(4, cache_line / sizeof(*action.to));
      for (; plan.transposes && y + 4 <= height; y += 4, to += 4 * to_row, from += 4 * from_row) {
        for (std::size_t x = 0; x < width; ++x) {
          __builtin_prefetch(reinterpret_cast<const char*>(action.from + from + x * from_step) + cache_line);
          if (x % per_line < 4) __builtin_prefetch(action.to + to + (4 + x % per_line) * to_row + x * to_step, 1);
          for (std::size_t k = 0; k < 4; ++k)
            action.on_host(to + k * to_row + x * to_step, from + k * from_row + x * from_step);
        }
      }
    }
    for (; y < height; ++y, to += to_row, from += from_row)
      for (std::size_t x = 0; x < width; ++x) action.on_host(to + x * to_step, from + x * from_step);
  }

 private:
  const PlanTiles& tiles_;
  Action action_;
};

// The plan must not be empty.
template <class Action>
void host_for_each_offset(Internal& instance, const CopyPlan& plan, const Action& action) {
  const PlanTiles tiles(plan, PlanTiles::usual_width(plan, instance.concurrency()));
  host_for(instance, Range<LoopTraits<std::size_t>>{{}, 0, tiles.size(), 0}, TileWalk<Action>(tiles, action));
}

}  // namespace weft::impl
