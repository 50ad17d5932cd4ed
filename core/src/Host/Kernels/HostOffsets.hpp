// Walks a CopyPlan on the host, in tiles of its first two dimensions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Host/Kernels/HostFor.hpp>

namespace weft::impl {

template <class Action>
class TileWalk {
 public:
  TileWalk(const CopyPlan& plan, const Action& action, std::size_t threads)
      : plan_(plan),
        action_(action),
        width_(width_for(plan, threads)),
        height_(tile_elements / width_),
        across_(divide_up(plan.extent[0], width_)),
        down_(divide_up(plan.extent[1], height_)) {}

  std::size_t tiles() const { return plan_.size() / (plan_.extent[0] * plan_.extent[1]) * across_ * down_; }

  void operator()(std::size_t tile) const {
    const std::size_t column = tile % across_ * width_;
    const std::size_t row = tile / across_ % down_ * height_;
    std::size_t to = column * plan_.to_stride[0] + row * plan_.to_stride[1];
    std::size_t from = column * plan_.from_stride[0] + row * plan_.from_stride[1];
    std::size_t rest = tile / across_ / down_;
    for (int d = 2; d < plan_.rank; rest /= plan_.extent[d++]) {
      to += rest % plan_.extent[d] * plan_.to_stride[d];
      from += rest % plan_.extent[d] * plan_.from_stride[d];
    }

    const std::size_t width = lesser(width_, plan_.extent[0] - column);
    const std::size_t height = lesser(height_, plan_.extent[1] - row);
    const std::size_t to_step = plan_.to_stride[0];
    const std::size_t from_step = plan_.from_stride[0];
    const std::size_t to_row = plan_.to_stride[1];
    const std::size_t from_row = plan_.from_stride[1];
    std::size_t y = 0;
    if constexpr (requires { action_.from; }) {
      // Four rows at once use more of each line that is read. No processor foresees the next line of so many rows, nor
      // the lines of the next four rows that are written.
      constexpr std::size_t per_line = greater<std::size_t>(4, cache_line / sizeof(*action_.to));
      for (; plan_.transposes && y + 4 <= height; y += 4, to += 4 * to_row, from += 4 * from_row) {
        for (std::size_t x = 0; x < width; ++x) {
          __builtin_prefetch(reinterpret_cast<const char*>(action_.from + from + x * from_step) + cache_line);
          if (x % per_line < 4) __builtin_prefetch(action_.to + to + (4 + x % per_line) * to_row + x * to_step, 1);
          for (std::size_t k = 0; k < 4; ++k)
            action_.on_host(to + k * to_row + x * to_step, from + k * from_row + x * from_step);
        }
      }
    }
    for (; y < height; ++y, to += to_row, from += from_row)
      for (std::size_t x = 0; x < width; ++x) action_.on_host(to + x * to_step, from + x * from_step);
  }

 private:
  // Transposing tiles are 128 by 128, the best of the shapes tried with doubles on an EPYC.
  static constexpr std::size_t transposing_width = 128;
  static constexpr std::size_t tile_elements = 16384;

  static std::size_t width_for(const CopyPlan& plan, std::size_t threads) {
    const std::size_t row = plan.extent[0];
    if (plan.transposes) return lesser(row, transposing_width);
    if (row <= tile_elements || plan.rank > 1) return lesser(row, tile_elements);
    // Equal tiles, and as many for each thread.
    return round_up(divide_up(row, round_up(divide_up(row, tile_elements), threads)), cache_line);
  }

  CopyPlan plan_;
  Action action_;
  std::size_t width_, height_;  // of a tile
  std::size_t across_, down_;   // tiles
};

// The plan must not be empty.
template <class Action>
void host_for_each_offset(Internal& instance, const CopyPlan& plan, const Action& action) {
  const TileWalk<Action> walk(plan, action, instance.concurrency());
  host_for(instance, Range<LoopTraits<std::size_t>>{{}, 0, walk.tiles(), 0}, walk);
}

}  // namespace weft::impl
