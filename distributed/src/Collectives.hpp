// Collectives, sends and receives on Views of any layout in any memory; they need not be symmetric.
//
// `where` is an instance, on which the call is ordered, or a Group, to which it is added. Elements are matched by their
// indices. A View that has a block for each PE has them along its first dimension: it has one more dimension than a
// block, or its first extent is n_pes times a block's. A result may overlap its source.
#pragma once

#include <type_traits>
#include <weft/Core.hpp>
#include <weft/Distributed/Collective/Call.hpp>
#include <weft/Distributed/Group.hpp>
#include <weft/Graph/OrderedCall.hpp>

namespace weft::impl::dist {

template <class Space>
void submit(distributed::Group<Space>& group, const Call& call, const ViewOwner& to, const ViewOwner& from) {
  group.impl_add(call, to, from);
}

template <class Space>
  requires is_execution_space_v<Space>
void submit(const Space& space, const Call& call, const ViewOwner& to, const ViewOwner& from) {
  const char* const name = name_of(call.operation);
  check_locally(call);
  ordered_call(space, name, Replay::dispatched, [call, kept = Array<ViewOwner, 2>{to, from}](const Space& on) {
    static_cast<void>(kept);
    run_call(on.impl_internal(), call);
  });
}

template <Operation Kind, class Where, class To, class From>
void submit_views(Where& where, const distributed::Team& team, const To& to, const From& from, int pe = 0,
                  distributed::Reduce reduce = {}) {
  using T = typename From::non_const_value_type;
  static_assert(
      std::is_trivially_copyable_v<T> && (Kind == Operation::send || std::is_same_v<typename To::value_type, T>),
      "weft::distributed: the Views of a collective must have one trivially copyable type, and the result "
      "must not be const");
  static_assert(!is_reduction(Kind) || arithmetic_of<T>() != Arithmetic::none,
                "weft::distributed: a reduction takes integers, float, double, or complex numbers of those two");
  submit(where, {Kind, team, array_of(to), array_of(from), pe, reduce, arithmetic_of<T>()}, to.impl_owner(),
         from.impl_owner());
}

}  // namespace weft::impl::dist

namespace weft::distributed {

// Waits until every member has finished its instance's earlier work, and completed the one-sided operations of all its
// contexts. As in every collective, `where` is an instance, on which the call is ordered, or a Group, to which it is
// added.
template <class Where>
void barrier(Where&& where, const Team& team) {
  impl::dist::submit(where, {Operation::barrier, team}, {}, {});
}

// Gives every member's `view` the elements of the one on `root`. Collective over `team`.
template <class Where, class AnyView>
void broadcast(Where&& where, const Team& team, const AnyView& view, int root) {
  impl::dist::submit_views<Operation::broadcast>(where, team, view, view, root);
}

// Gives the root's `to` the element-wise reduction of all members' `from`; no other `to` is used. Collective over
// `team`.
template <class Where, class To, class From>
void reduce(Where&& where, const Team& team, const To& to, const From& from, Reduce operation, int root) {
  impl::dist::submit_views<Operation::reduce>(where, team, to, from, root, operation);
}

// Gives every member's `to` the element-wise reduction of all their `from`. The two may overlap. Collective over
// `team`.
template <class Where, class To, class From>
void all_reduce(Where&& where, const Team& team, const To& to, const From& from, Reduce operation) {
  impl::dist::submit_views<Operation::all_reduce>(where, team, to, from, 0, operation);
}

// Gives block k of every member's `to` the `from` of PE k. Blocks lie along the first dimension: `to` has one more than
// `from`, or `n_pes` times its first extent. Collective over `team`.
template <class Where, class To, class From>
void all_gather(Where&& where, const Team& team, const To& to, const From& from) {
  impl::dist::submit_views<Operation::all_gather>(where, team, to, from);
}

// Gives PE k's `to` the reduction of block k of all members' `from`. Blocks lie along the first dimension: `from` has
// one more than `to`, or `n_pes` times its first extent. Collective over `team`.
template <class Where, class To, class From>
void reduce_scatter(Where&& where, const Team& team, const To& to, const From& from, Reduce operation) {
  impl::dist::submit_views<Operation::reduce_scatter>(where, team, to, from, 0, operation);
}

// Gives block j of PE k's `to` block k of PE j's `from`. The two have equal extents, and the first is cut into a block
// for each PE. Collective over `team`.
template <class Where, class To, class From>
void all_to_all(Where&& where, const Team& team, const To& to, const From& from) {
  impl::dist::submit_views<Operation::all_to_all>(where, team, to, from);
}

// Sends the elements of `view` to member `pe`. Between two PEs, sends and receives match in order, whichever team names
// them. Outside a Group, a send may wait for its receive.
template <class Where, class AnyView>
void send(Where&& where, const Team& team, const AnyView& view, int pe) {
  impl::dist::submit_views<Operation::send>(where, team, view, view, pe);
}

// Fills `view` with the next message from member `pe`. One of another size is an error through MPI; NCCL does not
// check.
template <class Where, class AnyView>
void receive(Where&& where, const Team& team, const AnyView& view, int pe) {
  impl::dist::submit_views<Operation::receive>(where, team, view, view, pe);
}

}  // namespace weft::distributed
