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

// One direction of a Decomposition's box.
struct Axis {
  std::int64_t cells;        // of the whole box along it
  bool is_periodic = false;  // whether the last cell is next to the first
  int pes = 0;               // how many blocks it is cut into; 0 leaves the choice to Weft
};

// A box of cells, cut into one block for each member of a team. For the host.
class Decomposition {
 public:
  // The most axes that a box can have.
  static constexpr int max_dimensions = 3;

  // Picks the numbers of PEs that give a block the least surface, where the axes leave them open. Blocks differ by at
  // most one cell along an axis; PEs are numbered along the last first. Collective over the team; throws on every
  // member if their axes differ, or cannot give each a block.
  Decomposition(const Team& team, std::initializer_list<Axis> axes);

  // The PEs that have the blocks.
  const Team& team() const { return team_; }

  // The number of axes, from 1 to 3.
  int dimensions() const { return dimensions_; }

  // Axis `d`, with its number of PEs filled in. Throws if there is no such axis.
  const Axis& axis(int d) const;

  // The place of this PE's block among those along axis `d`, from 0.
  int coordinate(int d) const;

  // The first cell of this PE's block along axis `d`, counted in the whole box.
  std::int64_t begin(int d) const;

  // The number of cells of this PE's block along axis `d`, without ghosts.
  std::int64_t extent(int d) const;

  // The PE that many blocks away along each axis, or -1 beyond an edge that is not periodic.
  int neighbour(int steps0, int steps1 = 0, int steps2 = 0) const;

 private:
  Team team_;
  int dimensions_;
  Axis axes_[max_dimensions] = {{1, false, 1}, {1, false, 1}, {1, false, 1}};
};

// Which ghost cells a stencil reads.
enum class Stencil : std::uint8_t {
  star,  // those across the block's faces
  box,   // those across its edges and corners too
};

}  // namespace weft::distributed

namespace weft::impl::dist {
void for_each_halo_call(const distributed::Decomposition& grid, const RawArray& field, int width,
                        distributed::Stencil stencil, const std::function<void(const Call&)>& take);
}

namespace weft::distributed {

// Collective over the grid's team. Returns the Group that fills the ghost cells of `field` each time it is run; those
// beyond an edge that is not periodic are left alone. The first extents of `field` are the block's, with `width` more
// on each side; further dimensions are components. Throws on every member if the extents or the width do not fit.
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
