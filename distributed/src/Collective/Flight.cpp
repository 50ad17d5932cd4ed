// Takes calls through their steps: agreement, packing, the transport, unpacking.
#include <exception>
#include <span>
#include <vector>
#include <weft/Distributed/Collective/CallChecks.hpp>
#include <weft/Distributed/Collective/MpiTransfer.hpp>
#include <weft/Distributed/Collective/PackedArray.hpp>
#include <weft/Distributed/Job/Job.hpp>

namespace weft::impl::dist {
namespace {

class StartedCalls final : public Flight {
 public:
  StartedCalls(Internal& instance, bool is_group) : job_(job_for("a Group")), instance_(instance), is_group_(is_group) {
    if (is_group_) ++job_.started_groups;
  }

  // MPI may still be using the buffers.
  ~StartedCalls() override {
    for (Step& step : steps_) {
      if (running_job == nullptr || step.request == MPI_REQUEST_NULL) continue;
      if (std::uncaught_exceptions() == 0) MPI_Wait(&step.request, MPI_STATUS_IGNORE);
      else if (!completes_within(step.request, unwinding_patience_seconds)) abandon_job();
    }
    if (is_group_ && running_job == &job_) --job_.started_groups;
  }

  void start(std::span<const Call> calls) {
    steps_.reserve(calls.size());
    for (const Call& call : calls)
      steps_.push_back({&call, job_.device_collectives && job_.device_collectives->takes(instance_, call)});
    // Messages come first: a peer may finish with one before it goes on to a collective of this Group.
    for (auto step = steps_.begin(); step != steps_.end();)
      step = !is_message(*step->call) || attempt([&] { make_buffers(*step); }) ? step + 1 : steps_.erase(step);
    pack_and_start_on_host(true);
    meet_teams();
    pack_and_start_on_host(false);
    start_on_device();
    if (failure_) finish();
  }

  void finish() override {
    job_for("Group::finish");
    if (on_device_) on_device_->finish();
    for (Step& step : steps_) {
      attempt([&] {
        if (step.request != MPI_REQUEST_NULL) wait_on_mpi(step.transfer(), step.request);
        // MPI's barrier does not order this PE's later loads from the heaps.
        if (step.call->operation == Operation::barrier) SystemWords::fence();
        step.target.unpack(instance_);
      });
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  struct Step {
    const Call* call;
    bool is_on_device;
    PackedArray source{}, target{};
    MPI_Request request = MPI_REQUEST_NULL;

    Transfer transfer() const { return {*call, target.data(), source.data()}; }
    bool is_collective_of(const distributed::Team& team) const {
      return !is_message(*call) && call->team.impl_members() == team.impl_members();
    }
  };

  // The PEs of the other calls know of no mistake, and are waiting. So the first error is kept until those are done.
  template <class Action>
  bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const Error&) {
      if (!failure_) failure_ = std::current_exception();
      return false;
    }
  }

  // Meeting a team may block, so all PEs go through them in one order. The calls of a team that does not agree are
  // dropped.
  void meet_teams() {
    std::map<Members, const distributed::Team*> teams;
    for (const Step& step : steps_)
      if (!is_message(*step.call)) teams.emplace(step.call->team.impl_members(), &step.call->team);
    for (const auto& entry : teams) {
      const distributed::Team& team = *entry.second;
      if (!attempt([&] { meet(team); }))
        std::erase_if(steps_, [&](const Step& step) { return step.is_collective_of(team); });
    }
  }

  void meet(const distributed::Team& team) {
    bool needs_device = false;
    const auto check = [&] {
      // MPI does not match a collective that blocks with one that does not.
      Fingerprint fingerprint = Fingerprint().add(is_group_);
      for (Step& step : steps_) {
        if (!step.is_collective_of(team)) continue;
        check_arguments(*step.call);
        make_buffers(step);  // here, so that a PE with no room for them tells the others
        add_to(fingerprint.add(step.is_on_device), *step.call);
        needs_device = needs_device || step.is_on_device;
      }
      return fingerprint;
    };
    const auto describe_calls = [&] {
      std::string text;
      for (const Step& step : steps_)
        if (step.is_collective_of(team)) text += (text.empty() ? "" : " and ") + describe(*step.call);
      return is_group_ ? text + " in a Group" : text;
    };
    const Communicator& members = job_.communicator_of(team);
    if (job_.options.checks_collectives) agree(job_.agreements_of(team), {check, describe_calls});
    else check();
    if (needs_device) job_.device_collectives->prepare(team.impl_members(), members);
  }

  // GPU-aware MPIs differ in which reductions they can make on device memory, so none is given one.
  MemoryKind kind_for_transport(const Step& step, MemoryKind own) const {
    if (step.is_on_device) return MemoryKind::device;
    const bool mpi_reaches =
        own != MemoryKind::device || (job_.options.mpi_is_gpu_aware && !is_reduction(step.call->operation));
    return mpi_reaches ? own : MemoryKind::pinned;
  }

  void make_buffers(Step& step) {
    const Call& call = *step.call;
    if (has_target(call)) step.target = PackedArray(call.to, kind_for_transport(step, call.to.kind));
    if (has_source(call)) step.source = PackedArray(call.from, kind_for_transport(step, call.from.kind));
    // MPI works in place on all members or on none, and this PE does not know the others' Views.
    const bool is_in_place =
        step.is_on_device && call.operation == Operation::all_reduce && call.to.data == call.from.data;
    if (!is_in_place && step.source.overlaps(step.target))
      step.source = PackedArray(call.from, kind_for_transport(step, call.from.kind), true);
  }

  void start_on_device() {
    std::vector<Transfer> transfers;
    for (const Step& step : steps_)
      if (step.is_on_device) transfers.push_back(step.transfer());
    if (!transfers.empty()) on_device_ = job_.device_collectives->start(instance_, transfers);
  }

  // Takes the sends and receives, or else the collectives.
  void pack_and_start_on_host(bool takes_messages) {
    bool any_is_on_host = false;
    for (const Step& step : steps_) {
      const Call& call = *step.call;
      if (is_message(call) != takes_messages) continue;
      step.source.pack(instance_);
      count_on_host(call.operation, call.from.shape.size() * call.from.element_bytes);
      any_is_on_host = any_is_on_host || !step.is_on_device;
    }
    if (!any_is_on_host) return;
    instance_.wait();
    for (Step& step : steps_) {
      const Call& call = *step.call;
      if (is_message(call) != takes_messages) continue;
      if (call.operation == Operation::barrier) quiet_on_host(every_context);
      if (!step.is_on_device)
        step.request = start_on_mpi(step.transfer(), is_message(call) ? job_.messages : job_.communicator_of(call.team),
                                    !is_group_);
    }
  }

  Job& job_;
  Internal& instance_;
  bool is_group_;
  std::vector<Step> steps_;
  std::exception_ptr failure_;
  // Destroyed before the buffers are.
  std::unique_ptr<Flight> on_device_;
};

}  // namespace

void run_call(Internal& instance, const Call& call) {
  StartedCalls flight(instance, false);
  flight.start({&call, 1});
  flight.finish();
}

Flight* start_calls(Internal& instance, const Call* calls, std::size_t count) {
  auto flight = std::make_unique<StartedCalls>(instance, true);
  flight->start({calls, count});
  return flight.release();
}

}  // namespace weft::impl::dist
