// A CopyPlan, cut into tiles of its first two dimensions.
#pragma once

#include <cstddef>
#include <weft/Process/Shape.hpp>

namespace weft::impl {

// The plan must not be empty.
class PlanTiles {
 public:
  struct Tile {
    std::size_t to, from;  // the offsets of its first element
    std::size_t width, height;
  };

  // Whose fastest dimension consecutive tiles follow.
  enum class Order : bool { destination, source };

  // Tiles of at most `width` columns.
  PlanTiles(const CopyPlan& plan, std::size_t width, Order order = Order::destination);
  // The width that suits ordinary stores.
  static std::size_t usual_width(const CopyPlan& plan, std::size_t threads);

  const CopyPlan& plan() const { return plan_; }
  std::size_t size() const;
  Tile operator[](std::size_t number) const;

 private:
  CopyPlan plan_;
  Order order_;
  std::size_t width_, height_;  // of a tile
  std::size_t across_, down_;   // tiles
};

}  // namespace weft::impl
