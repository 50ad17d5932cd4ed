// Walks a CopyPlan on the host, in tiles of its first two dimensions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Host/HostFor.hpp>
#include <weft/Parallel/Executor.hpp>

namespace weft::impl {

template <class Action>
class TileWalk {
 public:
  TileWalk(const CopyPlan& plan, const Action& action)
      : plan_(plan),
        action_(action),
        width_(lesser(plan.extent[0], plan.transposes ? square_side : tile_elements)),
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
    for (std::size_t y = 0; y < height; ++y, to += plan_.to_stride[1], from += plan_.from_stride[1])
      for (std::size_t x = 0; x < width; ++x) action_.on_host(to + x * to_step, from + x * from_step);
  }

 private:
  // When transposing, both the rows read and the rows written stay in the first-level cache.
  static constexpr std::size_t square_side = 64;
  static constexpr std::size_t tile_elements = square_side * square_side;

  CopyPlan plan_;
  Action action_;
  std::size_t width_, height_;  // of a tile
  std::size_t across_, down_;   // tiles
};

// The plan must not be empty.
template <class Action>
void host_for_each_offset(Instance& instance, const CopyPlan& plan, const Action& action) {
  const TileWalk<Action> walk(plan, action);
  host_for(instance, Range<std::size_t, void, void, false>{0, walk.tiles(), 0}, walk);
}

}  // namespace weft::impl
