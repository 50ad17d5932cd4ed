#include <weft/Base/Integer.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Kernels/PlanTiles.hpp>

namespace weft::impl {
namespace {

// Transposing tiles are 128 by 128, the best of the shapes tried with doubles on an EPYC.
constexpr std::size_t transposing_width = 128;
constexpr std::size_t tile_elements = 16384;

// A transposing copy takes rows in groups, of up to 16.
std::size_t height_for(const CopyPlan& plan, std::size_t width) {
  return plan.transposes ? tile_elements / width / 16 * 16 : greater<std::size_t>(1, tile_elements / width);
}

}  // namespace

PlanTiles::PlanTiles(const CopyPlan& plan, std::size_t width, Order order)
    : plan_(plan),
      order_(order),
      width_(lesser(width, plan.extent[0])),
      height_(height_for(plan, width_)),
      across_(divide_up(plan.extent[0], width_)),
      down_(divide_up(plan.extent[1], height_)) {}

std::size_t PlanTiles::usual_width(const CopyPlan& plan, std::size_t threads) {
  const std::size_t row = plan.extent[0];
  if (plan.transposes) return transposing_width;
  if (row <= tile_elements || plan.rank > 1) return tile_elements;
  // Equal tiles, and as many for each thread.
  return round_up(divide_up(row, round_up(divide_up(row, tile_elements), threads)), cache_line);
}

std::size_t PlanTiles::size() const { return plan_.size() / (plan_.extent[0] * plan_.extent[1]) * across_ * down_; }

PlanTiles::Tile PlanTiles::operator[](std::size_t number) const {
  const bool goes_down = order_ == Order::source;
  const std::size_t column = (goes_down ? number / down_ : number) % across_ * width_;
  const std::size_t row = (goes_down ? number : number / across_) % down_ * height_;
  Tile tile{column * plan_.to_stride[0] + row * plan_.to_stride[1],
            column * plan_.from_stride[0] + row * plan_.from_stride[1], lesser(width_, plan_.extent[0] - column),
            lesser(height_, plan_.extent[1] - row)};
  std::size_t rest = number / across_ / down_;
  for (int d = 2; d < plan_.rank; rest /= plan_.extent[d++]) {
    tile.to += rest % plan_.extent[d] * plan_.to_stride[d];
    tile.from += rest % plan_.extent[d] * plan_.from_stride[d];
  }
  return tile;
}

}  // namespace weft::impl
