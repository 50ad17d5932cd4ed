#include <algorithm>
#include <array>
#include <numeric>
#include <vector>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Halo.hpp>
#include <weft/Distributed/Job/Agreement.hpp>
#include <weft/Distributed/Job/Job.hpp>

namespace weft::impl::dist {
namespace {

using distributed::Axis;
using distributed::Decomposition;
using Steps = std::array<int, Decomposition::max_dimensions>;

std::string describe_axes(std::initializer_list<Axis> axes) {
  std::string text;
  for (const Axis& axis : axes)
    text += concatenate(text.empty() ? "" : " by ", axis.cells, axis.is_periodic ? " periodic" : "", " cells",
                        axis.pes != 0 ? concatenate(" on ", axis.pes, " PEs") : "");
  return text.empty() ? "no axes" : text;
}

// Fills in the numbers of PEs that give a block the least surface. Returns false if there are none that fit.
bool choose_pes(Axis (&axes)[Decomposition::max_dimensions], int pes) {
  const auto fits = [&](int d, int count) {
    return count <= axes[d].cells && (axes[d].pes == 0 || axes[d].pes == count);
  };
  Steps best{};
  double least_surface = 0;
  // Among equals the first axis gets the most PEs.
  for (int a = pes; a >= 1; --a) {
    if (pes % a != 0 || !fits(0, a)) continue;
    for (int b = pes / a; b >= 1; --b) {
      if (pes / a % b != 0 || !fits(1, b) || !fits(2, pes / a / b)) continue;
      const Steps counts{a, b, pes / a / b};
      double surface = 0;  // over the volume
      for (int d = 0; d < Decomposition::max_dimensions; ++d) surface += counts[d] / static_cast<double>(axes[d].cells);
      if (best[0] != 0 && surface >= least_surface * (1 - 1e-12)) continue;
      best = counts;
      least_surface = surface;
    }
  }
  for (int d = 0; d < Decomposition::max_dimensions; ++d) axes[d].pes = best[d];
  return best[0] != 0;
}

std::int64_t first_cell(const Axis& axis, int block) {
  return axis.cells / axis.pes * block + std::min<std::int64_t>(block, axis.cells % axis.pes);
}

void check_field(const Decomposition& grid, const RawArray& field, int width) {
  if (width < 1) fail("halo_exchange was given a width of ", width, "; it must be 1 or more");
  std::size_t wanted[Decomposition::max_dimensions] = {};
  for (int d = 0; d < grid.dimensions(); ++d) {
    const Axis& axis = grid.axis(d);
    if (width > axis.cells / axis.pes && (axis.pes > 1 || axis.is_periodic))
      fail("a halo of width ", width, " is wider than the smallest block along axis ", d, ", which has ",
           axis.cells / axis.pes, " cells");
    wanted[d] = grid.extent(d) + 2 * std::int64_t{width};
  }
  if (field.shape.rank < grid.dimensions() || !std::equal(wanted, wanted + grid.dimensions(), field.shape.extent))
    fail("halo_exchange of ", quote(field.label), " with extents ", format_list(field.shape.extent, field.shape.rank),
         ": with a width of ", width, " they must begin with ", format_list(wanted, grid.dimensions()));
  if (field.data == nullptr) fail("halo_exchange was given a View that was never allocated");
}

// The dimensions by falling stride. Slabs travel in this order, so packing them is no transposition.
std::vector<int> slowest_first(const Shape& shape) {
  std::vector<int> order;
  for (int d = 0; d < shape.rank; ++d) {
    if (shape.extent[d] == 1) continue;
    order.insert(std::ranges::find_if(order, [&](int other) { return shape.stride[other] < shape.stride[d]; }), d);
  }
  return order;
}

// The ghost cells on that side of the block, or the block's own cells next to them.
RawArray slab_of(const RawArray& field, const std::vector<int>& order, const Steps& side, int dimensions,
                 std::size_t width, bool is_ghost) {
  RawArray slab = field;
  slab.shape.rank = 0;
  std::size_t offset = 0;
  for (const int d : order) {
    std::size_t extent = field.shape.extent[d];
    if (d < dimensions) {
      const std::size_t cells = extent - 2 * width, outwards = is_ghost ? width : 0;
      offset += field.shape.stride[d] * (side[d] == 0 ? width : side[d] < 0 ? width - outwards : cells + outwards);
      extent = side[d] == 0 ? cells : width;
    }
    slab.shape.extent[slab.shape.rank] = extent;
    slab.shape.stride[slab.shape.rank++] = field.shape.stride[d];
  }
  slab.data = static_cast<char*>(field.data) + offset * field.element_bytes;
  return slab;
}

}  // namespace

void for_each_halo_call(const Decomposition& grid, const RawArray& field, int width, distributed::Stencil stencil,
                        const std::function<void(const Call&)>& take) {
  const bool is_star = stencil == distributed::Stencil::star;
  const int dimensions = grid.dimensions();
  const std::vector<int> order = slowest_first(field.shape);
  std::string call =
      concatenate("halo_exchange of width ", width, is_star ? " for a star" : " for a box", " on ", field.element_bytes,
                  "-byte elements in ", memory_name(field.kind), " memory, whose dimensions from the slowest are");
  for (const int d : order)
    call += d < dimensions ? concatenate(" [axis ", d, " of ", grid.axis(d).cells, " cells on ", grid.axis(d).pes,
                                         " PEs", grid.axis(d).is_periodic ? ", periodic]" : "]")
                           : concatenate(" [", field.shape.extent[d], " components]");
  Job& job = job_for("halo_exchange");
  agree(job.agreements_of(grid.team()), call, [&] { check_field(grid, field, width); });
  const int tag = job.new_tag(grid.team());

  // For each direction, what goes that way. Two PEs may be neighbours several times over, and this order pairs each
  // send with its receive. Receives come first, so that few messages arrive unexpected.
  for (const Operation operation : {Operation::receive, Operation::send}) {
    const bool receives = operation == Operation::receive;
    for (int direction = 0; direction < 27; ++direction) {
      Steps side{direction / 9 - 1, direction / 3 % 3 - 1, direction % 3 - 1};
      const auto moved = side.size() - std::ranges::count(side, 0);
      if (moved == 0 || (is_star && moved > 1)) continue;
      if (receives) side = {-side[0], -side[1], -side[2]};
      const int peer = grid.neighbour(side[0], side[1], side[2]);
      if (peer < 0) continue;
      const RawArray slab = slab_of(field, order, side, dimensions, width, receives);
      take({.operation = operation, .team = grid.team(), .to = slab, .from = slab, .pe = peer, .tag = tag});
    }
  }
}

}  // namespace weft::impl::dist

namespace weft::distributed {

Decomposition::Decomposition(const Team& team, std::initializer_list<Axis> axes)
    : team_(team), dimensions_(static_cast<int>(axes.size())) {
  impl::dist::Job& job = impl::dist::job_for("Decomposition");
  impl::dist::require_member("Decomposition", team);
  const std::string call = "Decomposition of " + impl::dist::describe_axes(axes);
  agree(job.agreements_of(team), call, [&] {
    if (dimensions_ < 1 || dimensions_ > max_dimensions) impl::fail("a ", call, ": it takes 1 to 3 axes");
    std::ranges::copy(axes, axes_);
    if (!impl::dist::choose_pes(axes_, team.n_pes()))
      impl::fail("a ", call, " cannot give each of ", team.n_pes(), " PEs one block of at least one cell");
  });
}

const Axis& Decomposition::axis(int d) const {
  if (d < 0 || d >= dimensions_) impl::fail("a Decomposition of ", dimensions_, " dimensions has no axis ", d);
  return axes_[d];
}

int Decomposition::coordinate(int d) const {
  const int blocks = axis(d).pes;
  int rest = team_.my_pe();
  for (int later = d + 1; later < dimensions_; ++later) rest /= axes_[later].pes;
  return rest % blocks;
}

std::int64_t Decomposition::begin(int d) const { return impl::dist::first_cell(axis(d), coordinate(d)); }

std::int64_t Decomposition::extent(int d) const {
  return impl::dist::first_cell(axis(d), coordinate(d) + 1) - begin(d);
}

int Decomposition::neighbour(int steps0, int steps1, int steps2) const {
  const int steps[] = {steps0, steps1, steps2};
  std::int64_t pe = 0;
  for (int d = 0; d < max_dimensions; ++d) {
    const int blocks = axes_[d].pes;
    const std::int64_t place = std::int64_t{d < dimensions_ ? coordinate(d) : 0} + steps[d];
    if (!axes_[d].is_periodic && (place < 0 || place >= blocks)) return -1;
    pe = pe * blocks + (place % blocks + blocks) % blocks;
  }
  return static_cast<int>(pe);
}

}  // namespace weft::distributed
