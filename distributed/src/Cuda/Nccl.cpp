#include <cuda_runtime_api.h>
#include <nccl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <mutex>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Distributed/Collective/DeviceCollectives.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Gpu/Internal/ProcessExit.hpp>
#include <weft/Process/Lifecycle.hpp>

#define WEFT_IMPL_NCCL(function, ...) check_nccl(function(__VA_ARGS__), #function)

namespace weft::impl::dist {
namespace {

void check_nccl(ncclResult_t status, const char* call) {
  if (status != ncclSuccess) fail(call, " failed with ", ncclGetErrorString(status), "; use_nccl=off avoids NCCL");
}

struct NcclReduction {
  ncclDataType_t type;
  ncclRedOp_t join;
  std::size_t numbers_per_element = 1;
};

// Nothing for one that NCCL lacks.
std::optional<NcclReduction> nccl_reduction(const Call& call) {
  using distributed::Reduce;
  const std::size_t bytes = call.from.element_bytes;
  if (call.reduce > Reduce::max || bytes == 2) return std::nullopt;
  const ncclRedOp_t join = std::array{ncclSum, ncclProd, ncclMin, ncclMax}[static_cast<int>(call.reduce)];
  switch (call.arithmetic) {
    case Arithmetic::signed_integer: return {{bytes == 1 ? ncclInt8 : bytes == 4 ? ncclInt32 : ncclInt64, join}};
    case Arithmetic::unsigned_integer: return {{bytes == 1 ? ncclUint8 : bytes == 4 ? ncclUint32 : ncclUint64, join}};
    case Arithmetic::real: return {{bytes == 4 ? ncclFloat32 : ncclFloat64, join}};
    default:
      if (call.reduce != Reduce::sum) return std::nullopt;
      return {{bytes == 8 ? ncclFloat32 : ncclFloat64, join, 2}};
  }
}

void queue_reduction(const Transfer& transfer, const NcclReduction& reduction, ncclComm_t team, cudaStream_t stream) {
  const auto [type, join, numbers] = reduction;
  const std::size_t count = transfer.elements() * numbers;
  if (transfer.call.operation == Operation::all_reduce)
    WEFT_IMPL_NCCL(ncclAllReduce, transfer.from, transfer.to, count, type, join, team, stream);
  else if (transfer.call.operation == Operation::reduce)
    WEFT_IMPL_NCCL(ncclReduce, transfer.from, transfer.to, count, type, join, transfer.call.pe, team, stream);
  else WEFT_IMPL_NCCL(ncclReduceScatter, transfer.from, transfer.to, count, type, join, team, stream);
}

// Inside a group.
void queue_on_nccl(const Transfer& transfer, ncclComm_t team, cudaStream_t stream) {
  const Call& call = transfer.call;
  const std::size_t bytes = transfer.bytes();
  char *const to = static_cast<char*>(transfer.to), *const from = static_cast<char*>(transfer.from);
  if (bytes == 0) return;
  switch (call.operation) {
    case Operation::send:
      return WEFT_IMPL_NCCL(ncclSend, from, bytes, ncclChar, transfer.peer_in_world(), team, stream);
    case Operation::receive:
      return WEFT_IMPL_NCCL(ncclRecv, to, bytes, ncclChar, transfer.peer_in_world(), team, stream);
    case Operation::broadcast:
      return WEFT_IMPL_NCCL(ncclBroadcast, transfer.only_array(), transfer.only_array(), bytes, ncclChar, call.pe, team,
                            stream);
    case Operation::all_gather: return WEFT_IMPL_NCCL(ncclAllGather, from, to, bytes, ncclChar, team, stream);
    case Operation::all_to_all:
      for (int pe = 0; pe < call.team.n_pes(); ++pe) {
        WEFT_IMPL_NCCL(ncclSend, from + pe * bytes, bytes, ncclChar, pe, team, stream);
        WEFT_IMPL_NCCL(ncclRecv, to + pe * bytes, bytes, ncclChar, pe, team, stream);
      }
      return;
    default:
      if (const auto reduction = nccl_reduction(call)) queue_reduction(transfer, *reduction, team, stream);
  }
}

// Where an instance's transfers run, so that its kernels can overlap them.
struct NcclStream final : Attachment {
  explicit NcclStream(Internal& instance)
      : counted(instance.open_stream(Priority::normal).device()),
        stream(gpu_driver().create_stream(instance.device_number(), Priority::high)) {}
  ~NcclStream() override { gpu_driver().destroy(stream); }

  CountedStream counted;
  DriverStream stream;
};

class NcclFlight final : public Flight {
 public:
  explicit NcclFlight(Internal& instance)
      : instance_(SharedHandle::share(instance)),
        main_(instance.open_stream(Priority::normal)),
        side_(instance.attachment<NcclStream>().stream),
        event_(gpu_driver().create_event(side_.device)) {
    ++main_.device().streams().unlisted_work;
  }
  NcclFlight(const NcclFlight&) = delete;
  NcclFlight& operator=(const NcclFlight&) = delete;

  // The buffers are freed in the instance's order, so that must come after the transfers even if they are dropped.
  ~NcclFlight() override {
    --main_.device().streams().unlisted_work;
    if (!weft::is_initialized()) return;
    try {
      finish();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the device has faulted, which its next call reports
    }
    gpu_driver().destroy(event_);
  }

  cudaStream_t fork() {
    order(main_.stream(), side_);
    is_forked_ = true;
    return static_cast<cudaStream_t>(side_.handle);
  }

  void finish() override {
    if (std::exchange(is_forked_, false)) order(side_, main_.stream());
  }

 private:
  void order(DriverStream earlier, DriverStream later) const {
    gpu_driver().record(event_, earlier);
    gpu_driver().order_after(later, event_);
  }

  SharedHandle instance_;
  const OpenStream& main_;
  DriverStream side_;
  DriverEvent event_;
  bool is_forked_ = false;
};

class Nccl final : public DeviceCollectives {
 public:
  explicit Nccl(const Communicator& world) : world_{false, 0, 1, world.size()} { prepare(world_, world); }
  Nccl(const Nccl&) = delete;
  Nccl& operator=(const Nccl&) = delete;
  ~Nccl() override {
    if (libraries_are_shut_down()) return;
    for (const auto& [members, team] : teams_) ncclCommDestroy(team);
  }

  bool takes(const Internal& instance, const Call& call) const override {
    return call.from.kind == MemoryKind::device && instance.is_gpu() && instance.device_number() == device_ &&
           (!is_reduction(call.operation) || nccl_reduction(call));
  }

  void prepare(const Members& team, const Communicator& members) override {
    if (const std::lock_guard lock(mutex_); teams_.contains(team)) return;
    gpu_driver().make_current(device_);
    ncclUniqueId id{};
    if (members.rank() == 0) WEFT_IMPL_NCCL(ncclGetUniqueId, &id);
    WEFT_IMPL_MPI(MPI_Bcast, &id, sizeof id, MPI_BYTE, 0, members.handle());
    ncclComm_t made = nullptr;
    WEFT_IMPL_NCCL(ncclCommInitRank, &made, members.size(), id, members.rank());
    watch_library_for_exit<Nccl>();
    const std::lock_guard lock(mutex_);
    teams_.emplace(team, made);
  }

  void forget(const Members& team) override {
    const std::lock_guard lock(mutex_);
    if (const auto entry = teams_.extract(team)) WEFT_IMPL_NCCL(ncclCommDestroy, entry.mapped());
  }

  std::unique_ptr<Flight> start(Internal& instance, std::span<const Transfer> transfers) override {
    auto flight = std::make_unique<NcclFlight>(instance);
    cudaStream_t stream = flight->fork();
    const std::lock_guard lock(mutex_);
    check_nccl(ncclGroupStart(), "ncclGroupStart");
    try {
      for (const Transfer& transfer : transfers)
        queue_on_nccl(transfer, teams_.at(is_message(transfer.call) ? world_ : transfer.call.team.impl_members()),
                      stream);
    } catch (...) {
      ncclGroupEnd();
      throw;
    }
    check_nccl(ncclGroupEnd(), "ncclGroupEnd");
    return flight;
  }

 private:
  int device_ = weft::device_id();
  Members world_;
  std::mutex mutex_;
  std::map<Members, ncclComm_t> teams_;
};

}  // namespace

std::unique_ptr<DeviceCollectives> open_nccl(const Communicator& world) {
  // The real node: the setting pes_per_node does not keep PEs off one device.
  MPI_Comm handle = MPI_COMM_NULL;
  WEFT_IMPL_MPI(MPI_Comm_split_type, world.handle(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &handle);
  const Communicator node(handle);
  using Bus = std::array<char, 32>;
  Bus mine{};
  if (const cudaError_t status = cudaDeviceGetPCIBusId(mine.data(), sizeof mine, weft::device_id());
      status != cudaSuccess)
    fail("cudaDeviceGetPCIBusId failed with ", cudaGetErrorName(status));
  std::vector<Bus> all(node.size());
  WEFT_IMPL_MPI(MPI_Allgather, &mine, sizeof mine, MPI_BYTE, all.data(), sizeof mine, MPI_BYTE, node.handle());
  if (world.least(std::ranges::count(all, mine) == 1 ? 1 : 0) == 0) return nullptr;
  return std::make_unique<Nccl>(world);
}

}  // namespace weft::impl::dist
