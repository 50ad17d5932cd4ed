// A box of cells cut into a block for each PE, and the exchange of the ghost cells around those blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <type_traits>
#include <weft/Core.hpp>
#include <weft/Distributed/Group.hpp>

namespace weft::distributed {

struct Axis {
  std::int64_t cells;
  bool is_periodic = false;
  int pes = 0;  // 0 leaves the choice to Weft
};

class Decomposition {
 public:
  static constexpr int max_dimensions = 3;

  // Collective over the team. Blocks differ by at most one cell along an axis; PEs are numbered along the last first.
  Decomposition(const Team& team, std::initializer_list<Axis> axes);

  const Team& team() const { return team_; }
  int dimensions() const { return dimensions_; }
  // With the number of PEs filled in.
  const Axis& axis(int d) const;

  // This PE's block along axis `d`: its place among the blocks, its first cell and its number of cells.
  int coordinate(int d) const;
  std::int64_t begin(int d) const;
  std::int64_t extent(int d) const;

  // The PE that many blocks away along each axis, or -1 beyond an edge that is not periodic.
  int neighbour(int steps0, int steps1 = 0, int steps2 = 0) const;

 private:
  Team team_;
  int dimensions_;
  Axis axes_[max_dimensions] = {{1, false, 1}, {1, false, 1}, {1, false, 1}};
};

// Which ghost cells a stencil reads: those across the block's faces, or those across its edges and corners too.
enum class Stencil : std::uint8_t { star, box };

}  // namespace weft::distributed

namespace weft::impl::dist {
void for_each_halo_call(const distributed::Decomposition& grid, const RawArray& field, int width,
                        distributed::Stencil stencil, const std::function<void(const Call&)>& take);
}

namespace weft::distributed {

// Collective over the grid's team. Returns the Group that fills the ghost cells of `field` each time it is run; those
// beyond an edge that is not periodic are left alone. The first extents of `field` are the block's, with `width` more
// on each side; further dimensions are components.
template <class Space, class AnyView>
[[nodiscard]] Group<Space> halo_exchange(const Space& space, const Decomposition& grid, const AnyView& field,
                                         int width = 1, Stencil stencil = Stencil::star) {
  using T = typename AnyView::value_type;
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "weft::distributed::halo_exchange: the field's elements must be trivially copyable, and not const");
  Group<Space> group(space);
  impl::dist::for_each_halo_call(grid, impl::array_of(field), width, stencil,
                                 [&](const impl::dist::Call& call) { group.impl_add(call, field.impl_owner(), {}); });
  return group;
}

}  // namespace weft::distributed
