#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Job/Agreement.hpp>
#include <weft/Distributed/Job/Job.hpp>
#include <weft/Distributed/Startup.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl::dist {

Job* running_job = nullptr;
bool job_is_abandoned = false;

namespace {

// Every MPI has at least the tags up to this one.
constexpr int largest_tag = 32767;

JobOptions options_from(const InitializationSettings& settings) {
  return {settings.has_symmetric_heap_size() ? settings.get_symmetric_heap_size() : std::size_t{256} << 20,
          settings.get_pes_per_node(),
          settings.get_force_proxy(),
          !settings.has_check_collectives() || settings.get_check_collectives(),
          settings.get_gpu_aware_mpi(),
          !settings.has_use_nccl() || settings.get_use_nccl()};
}

Node find_node(const Communicator& world, int most_pes) {
  MPI_Comm handle = MPI_COMM_NULL;
  WEFT_IMPL_MPI(MPI_Comm_split_type, world.handle(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &handle);
  Node node{Communicator(handle), {}, world.rank(), world.size()};
  if (most_pes > 0) {
    WEFT_IMPL_MPI(MPI_Comm_split, node.members.handle(), node.members.rank() / most_pes, 0, &handle);
    node.members = Communicator(handle);
  }
  node.pes.resize(node.members.size());
  WEFT_IMPL_MPI(MPI_Allgather, &node.my_pe, 1, MPI_INT, node.pes.data(), 1, MPI_INT, node.members.handle());
  return node;
}

// The members alone take part, so a split need not communicate.
Communicator communicator_for(const Communicator& world, const distributed::Team& team) {
  std::vector<int> pes(team.n_pes());
  for (int pe = 0; pe < team.n_pes(); ++pe) pes[pe] = team.impl_world_pe("a collective", pe);
  MPI_Group all = MPI_GROUP_NULL, some = MPI_GROUP_NULL;
  MPI_Comm made = MPI_COMM_NULL;
  WEFT_IMPL_MPI(MPI_Comm_group, world.handle(), &all);
  WEFT_IMPL_MPI(MPI_Group_incl, all, team.n_pes(), pes.data(), &some);
  // The tag keeps apart threads that make those of different teams at once.
  const Members& members = team.impl_members();
  const Fingerprint name = Fingerprint().add(members.are_of_node, members.start, members.stride, members.size);
  WEFT_IMPL_MPI(MPI_Comm_create_group, world.handle(), some, static_cast<int>(name.value() % largest_tag), &made);
  WEFT_IMPL_MPI(MPI_Group_free, &some);
  WEFT_IMPL_MPI(MPI_Group_free, &all);
  return Communicator(made);
}

[[noreturn]] void exit_with_failure() {
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

Job::Job(MPI_Comm communicator)
    : options(options_from(running_settings())),
      world(Communicator::copy_of(communicator)),
      messages(Communicator::copy_of(communicator)) {
  agree(world, concatenate("initialize with symmetric_heap_size=", options.heap_bytes,
                           " pes_per_node=", options.pes_per_node, " force_proxy=", options.forces_proxy,
                           " check_collectives=", options.checks_collectives, " use_nccl=", options.uses_nccl));
  teams_.emplace(world_team().impl_members(), Communicator::copy_of(communicator));
  node = find_node(world, options.pes_per_node);
  if constexpr (has_gpu) agree(world, "initialize", [&] { device = open_device_side(node); });
#ifdef WEFT_IMPL_HAS_NCCL
  if (options.uses_nccl) device_collectives = open_nccl(world);
#endif
}

Job::~Job() {
  MPI_Wait(&leaving_, MPI_STATUS_IGNORE);
  proxy.reset();
  device_collectives.reset();
}

bool Job::announce_leaving(double patience_seconds) {
  if (!std::exchange(is_leaving_, true)) WEFT_IMPL_MPI(MPI_Ibarrier, messages.handle(), &leaving_);
  return completes_within(leaving_, patience_seconds);
}

// A barrier cannot be cancelled, so those who have not entered it do.
void Job::withdraw_leaving() {
  announce_leaving(0);
  WEFT_IMPL_MPI(MPI_Wait, &leaving_, MPI_STATUS_IGNORE);
  is_leaving_ = false;
}

distributed::Team Job::world_team() const {
  return {device ? device->tables() : nullptr, {false, 0, 1, world.size()}, world.rank()};
}

distributed::Team Job::node_team() const {
  return {device ? device->tables() : nullptr, {true, 0, 1, node.members.size()}, node.members.rank()};
}

const Communicator& Job::communicator_of(const distributed::Team& team) {
  std::unique_lock lock(teams_mutex_);
  if (const auto known = teams_.find(team.impl_members()); known != teams_.end()) return known->second;
  lock.unlock();
  Communicator made = communicator_for(world, team);
  lock.lock();
  return teams_.emplace(team.impl_members(), std::move(made)).first->second;
}

const Communicator& Job::agreements_of(const distributed::Team& team) {
  return team.impl_members() == world_team().impl_members() ? world : communicator_of(team);
}

void Job::forget(const distributed::Team& team) {
  if (team.impl_members() == world_team().impl_members()) return;
  if (device_collectives) device_collectives->forget(team.impl_members());
  const std::lock_guard lock(teams_mutex_);
  teams_.erase(team.impl_members());
}

int Job::new_tag(const distributed::Team& team) {
  const int most_used = -agreements_of(team).least(-tags_used_);
  tags_used_ = most_used + 1;
  return 1 + most_used % largest_tag;
}

Heap& Job::open_heap(MemoryKind kind) {
  const int index = kind == MemoryKind::device ? 1 : 0;
  if (heaps_[index]) return *heaps_[index];

  const HeapPlan plan{world, node, Heap::size_for(options.heap_bytes), !options.forces_proxy};
  std::unique_ptr<Heap> heap = kind == MemoryKind::device ? device->make_heap(plan) : make_host_heap(plan);
  const bool needs_proxy = world.least(heap->maps_every_pe() ? 1 : 0) == 0;
  if (needs_proxy) agree(world, "symmetric_view", Proxy::require_threads);
  maps_[index] = heap->map();
  heaps_[index] = std::move(heap);
  if (heaps_[0] && heaps_[1])
    reaches_a_pe_both_ways_ = std::any_of(node.pes.begin(), node.pes.end(), [this](int pe) {
      return (maps_[0].of_pe[pe] == nullptr) != (maps_[1].of_pe[pe] == nullptr);
    });
  if (needs_proxy && !proxy) proxy = std::make_unique<Proxy>(world, device.get());

  Slot* const slots = kind == MemoryKind::device ? device->show_heap(maps_[index], needs_proxy) : nullptr;
  if (needs_proxy) proxy->attach(kind, maps_[index].base, slots);
  return *heaps_[index];
}

void throw_no_job(const char* call) { fail(call, " came before weft::distributed::initialize, or after its finalize"); }

void require_member(const char* call, const distributed::Team& team) {
  if (!team.is_member()) fail(call, " was called by a PE that is not a member of its team of ", team.n_pes());
}

void abandon_job() noexcept {
  running_job = nullptr;
  job_is_abandoned = true;
  std::fputs("weft: this PE has an exception in flight, and has waited in vain for the others; the job will end\n",
             stderr);
  std::thread([] {
    std::this_thread::sleep_for(std::chrono::seconds(3));
    exit_with_failure();
  }).detach();
  // MPICH's launcher takes a status of 0 for success, even without MPI_Finalize.
  on_exit(
      [](int status, void* /*data*/) {
        if (status == EXIT_SUCCESS) exit_with_failure();
      },
      nullptr);
}

void abort_job(const char* message) noexcept {
  std::fprintf(stderr, "%s\n", message);
  distributed::global_exit(EXIT_FAILURE);
}

}  // namespace weft::impl::dist
