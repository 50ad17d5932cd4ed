// A set of PEs, numbered from 0.
#pragma once

#include <compare>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Distributed/OneSided/OnHost.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl::dist {

// Evenly spaced PEs of the world, or of this node's list. So a team takes no memory per PE.
struct Members {
  bool are_of_node = false;
  int start = 0;
  int stride = 1;
  int size = 0;

  friend auto operator<=>(const Members&, const Members&) = default;
};

[[noreturn]] void throw_bad_split(int start, int stride, int size, int n_pes);
[[noreturn]] void throw_bad_width(int width);

}  // namespace weft::impl::dist

namespace weft::distributed {

// A set of PEs, numbered from 0; not the team of threads in a kernel. It is a small value that kernels may capture and
// use. A bad argument throws on the host, and faults a GPU kernel.
class Team {
 public:
  // Has no members.
  Team() = default;

  // Internal: programs get teams from `world`, `node` and the splits.
  WEFT_FUNCTION Team(impl::dist::DeviceTables* tables, const impl::dist::Members& members, int my_pe)
      : tables_(tables), members_(members), my_pe_(my_pe) {}

  // This PE's number in the team; -1 if it is not a member.
  WEFT_FUNCTION int my_pe() const { return my_pe_; }

  // The number of members.
  WEFT_FUNCTION int n_pes() const { return members_.size; }

  // Whether this PE is one of them.
  WEFT_FUNCTION bool is_member() const { return my_pe_ >= 0; }

  // The number that this team's `pe` has in `other`, or -1 if it is not there.
  WEFT_FUNCTION int translate(int pe, const Team& other) const {
    return other.from_world(impl_world_pe("translate", pe));
  }

  // The team of the `size` members `start`, `start + stride` and so on, which must all exist. The stride may be
  // negative. It does not communicate, so kernels may call it.
  WEFT_FUNCTION Team strided(int start, int stride, int size) const {
    const std::int64_t last = start + (size - std::int64_t{1}) * stride;
    if (size < 1 || start < 0 || start >= n_pes() || last < 0 || last >= n_pes() || (stride == 0 && size > 1))
      WEFT_IMPL_FAIL(impl::dist::throw_bad_split(start, stride, size, n_pes()),
                     "weft: %d PEs from %d in steps of %d do not fit a team of %d\n", size, start, stride, n_pes());
    const int step = size == 1 ? 1 : stride;
    return {
        tables_,
        {members_.are_of_node, members_.start + start * members_.stride, size == 1 ? 1 : step * members_.stride, size},
        is_member() ? index_in(start, step, size, my_pe_) : -1};
  }

  // This PE's row and column when the members fill rows of `width`, of which the last may be short; no members if this
  // PE is not one. They do not communicate, so kernels may call them.
  WEFT_FUNCTION Team row(int width) const {
    check_width(width);
    const int first = my_pe_ / width * width;
    return is_member() ? strided(first, 1, impl::lesser(width, n_pes() - first)) : Team();
  }
  WEFT_FUNCTION Team column(int width) const {
    check_width(width);
    const int first = my_pe_ % width;
    return is_member() ? strided(first, width, impl::divide_up(n_pes() - first, width)) : Team();
  }

  WEFT_FUNCTION int impl_world_pe([[maybe_unused]] const char* call, int pe) const {
    if (pe < 0 || pe >= n_pes())
      WEFT_IMPL_FAIL(impl::dist::throw_bad_pe(call, pe, n_pes()), "weft: %s was given PE %d, but its team has %d\n",
                     call, pe, n_pes());
    const int index = members_.start + pe * members_.stride;
    return members_.are_of_node ? node_pes()[index] : index;
  }
  WEFT_FUNCTION const impl::dist::Members& impl_members() const { return members_; }
  WEFT_FUNCTION impl::dist::DeviceTables* impl_tables() const { return tables_; }

 private:
  WEFT_FUNCTION static int index_in(int start, int stride, int size, int number) {
    const int index = (number - start) / stride;
    return (number - start) % stride == 0 && index >= 0 && index < size ? index : -1;
  }

  WEFT_FUNCTION static void check_width(int width) {
    if (width < 1)
      WEFT_IMPL_FAIL(impl::dist::throw_bad_width(width), "weft: a team cannot be split into rows of %d\n", width);
  }

  WEFT_FUNCTION const int* node_pes() const {
    const int* list = nullptr;
    WEFT_IF_ON_DEVICE((list = tables_->node_pes;))
    WEFT_IF_ON_HOST((list = impl::dist::host_node_pes();))
    return list;
  }

  WEFT_FUNCTION int from_world(int world_pe) const {
    if (!members_.are_of_node) return index_in(members_.start, members_.stride, members_.size, world_pe);
    for (int pe = 0; pe < n_pes(); ++pe)
      if (impl_world_pe("translate", pe) == world_pe) return pe;
    return -1;
  }

  impl::dist::DeviceTables* tables_ = nullptr;
  impl::dist::Members members_;
  int my_pe_ = -1;
};

// All PEs of the job. For the host.
[[nodiscard]] Team world();

// The PEs that can share memory with this one. For the host.
[[nodiscard]] Team node();

// The two teams that `split_2d` gives a PE.
struct RowAndColumn {
  Team row;     // as `Team::row` gives it
  Team column;  // as `Team::column` gives it
};

// Gives `parent.strided(start, stride, size)`. Collective over `parent`; throws on every member if their arguments
// differ.
[[nodiscard]] Team split_strided(const Team& parent, int start, int stride, int size);

// Gives `parent.row(width)` and `parent.column(width)`. Collective over `parent`; throws on every member if their
// widths differ.
[[nodiscard]] RowAndColumn split_2d(const Team& parent, int width);

// Collective over `team`. Frees the communicators that its first collective made.
void destroy(const Team& team);

}  // namespace weft::distributed
