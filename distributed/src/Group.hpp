// Calls between PEs that are started and finished together.
#pragma once

#include <utility>
#include <vector>
#include <weft/Core.hpp>
#include <weft/Distributed/Collective/Call.hpp>
#include <weft/Graph/OrderedCall.hpp>

namespace weft::distributed {

// Collectives, sends and receives that proceed together, so that their order cannot deadlock. Pass it to them in place
// of an instance. It keeps their Views, and can be run any number of times.
template <class Space = DefaultExecutionSpace>
class Group {
 public:
  // Has no calls yet. Those that are added will be ordered on `space`.
  explicit Group(const Space& space = Space()) : space_(space) {}

  // Takes the instance and the calls of `other`, started or not, and leaves it with what this had.
  Group(Group&& other) noexcept { *this = std::move(other); }
  Group& operator=(Group&& other) noexcept {
    std::swap(space_, other.space_);
    std::swap(list_, other.list_);
    std::swap(flight_, other.flight_);
    return *this;
  }
  // Waits for calls that were started, and drops their results.
  ~Group() { delete flight_; }

  // Starts the calls, after the instance's earlier work. Until `finish`, the program may do whatever neither writes
  // their Views nor reads their results. It waits for the other members of its collectives' teams. Throws if it is
  // started already, or a graph is recording.
  void start() {
    if (flight_ != nullptr) impl::dist::throw_bad_group_state("start", true);
    impl::require_running("Group::start");
    impl::refuse_if_recording(space_.impl_internal(), "Group::start");
    flight_ = list_.start(space_);
  }

  // Ends what `start` began, and orders the results before the instance's later work. Throws if it was not started.
  void finish() {
    if (flight_ == nullptr) impl::dist::throw_bad_group_state("finish", false);
    complete(std::exchange(flight_, nullptr));
  }

  // Does `start` and then `finish`. A graph can record this, and then makes the calls anew at each submission.
  void run() {
    if (flight_ != nullptr) impl::dist::throw_bad_group_state("run", true);
    impl::require_running("Group::run");
    impl::ordered_call(space_, "weft::distributed::Group", impl::Replay::dispatched,
                       [list = list_](const Space& space) { complete(list.start(space)); });
  }

  void impl_add(const impl::dist::Call& call, const impl::ViewOwner& to, const impl::ViewOwner& from) {
    if (flight_ != nullptr) impl::dist::throw_bad_group_state("adding a call", true);
    impl::dist::check_locally(call);
    list_.owners.insert(list_.owners.end(), {to, from});
    list_.calls.push_back(call);
  }

 private:
  struct List {
    std::vector<impl::dist::Call> calls;
    std::vector<impl::ViewOwner> owners;

    impl::dist::Flight* start(const Space& space) const {
      return impl::dist::start_calls(space.impl_internal(), calls.data(), calls.size());
    }
  };

  static void complete(impl::dist::Flight* flight) {
    const struct Owner {
      impl::dist::Flight* owned;
      ~Owner() { delete owned; }
    } owner{flight};
    flight->finish();
  }

  Space space_;
  List list_;
  impl::dist::Flight* flight_ = nullptr;
};

}  // namespace weft::distributed
