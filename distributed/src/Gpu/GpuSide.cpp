#include <algorithm>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <new>
#include <optional>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Gpu/DeviceHeap.hpp>
#include <weft/Distributed/Gpu/InboxKernel.hpp>
#include <weft/Distributed/Gpu/PeerMemory.hpp>
#include <weft/Distributed/Job/DeviceSide.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl::dist {
namespace {

// A stream that the allocator does not know, and so never waits for, and that no default stream can hold up.
class OwnStream {
 public:
  explicit OwnStream(int device) : stream_(gpu_driver().create_independent_stream(device, Priority::high)) {}
  OwnStream(const OwnStream&) = delete;
  OwnStream& operator=(const OwnStream&) = delete;
  ~OwnStream() { gpu_driver().destroy(stream_); }

  operator DriverStream() const { return stream_; }

 private:
  DriverStream stream_;
  CountedStream counted_{static_cast<GpuBackend&>(gpu_backend()).device(stream_.device)};
};

class GpuSide final : public DeviceSide {
 public:
  explicit GpuSide(const Node& node)
      : world_pes_(node.world_pes),
        tables_(allocate<DeviceTables>(MemoryKind::device, 1)),
        inbox_(::new(allocate<Inbox>(MemoryKind::pinned, 1)) Inbox{}) {
    DeviceTables tables{};
    tables.node_pes = upload(node.pes.data(), node.pes.size());
    tables.inbox = inbox_;
    copy_by_driver(tables_, &tables, sizeof tables);
  }

  ~GpuSide() override {
    try {
      driver_.wait(kernels_);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a device that has faulted runs nothing more
    }
  }

  DeviceTables* tables() const override { return tables_; }

  distributed::Tallies tallies() override {
    const auto tables = std::make_unique<DeviceTables>();
    copy(tables.get(), tables_, sizeof *tables);
    distributed::Tallies sum;
    for (const auto& shard : tables->counters) {
      for (std::size_t k = 0; k < distributed::operation_count; ++k) {
        sum.of[k].calls += shard[k].calls;
        sum.of[k].bytes += shard[k].bytes;
      }
    }
    return sum;
  }

  std::unique_ptr<Heap> make_heap(const HeapPlan& plan) override { return make_device_heap(plan, device_); }

  Slot* show_heap(const HeapMap& heap, bool with_queue) override {
    const HeapMap on_device{heap.base, heap.bytes, upload(heap.of_pe, world_pes_)};
    Slot* const slots =
        with_queue ? ::new (allocate<Slot>(MemoryKind::pinned, slot_count)) Slot[slot_count]{} : nullptr;
    copy_by_driver(&tables_->heap, &on_device, sizeof on_device);
    copy_by_driver(static_cast<void*>(&tables_->slots), static_cast<const void*>(&slots), sizeof(void*));
    // A runtime may load a kernel at its first launch, and wait for the device to do so. Later that could be for ever.
    launch_inbox_kernel(1);
    driver_.wait(kernels_);
    const std::lock_guard lock(inbox_mutex_);
    for (std::size_t pe = 0; pe < world_pes_; ++pe)
      if (heap.of_pe[pe] != nullptr) mapped_heaps_.push_back({heap.of_pe[pe], heap.bytes});
    return slots;
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (!copies_need_room() || !try_copy_by_inbox(static_cast<char*>(to), static_cast<const char*>(from), bytes))
      copy_by_driver(to, from, bytes);
  }

  Word64 update(void* word, const Update& update) override {
    const std::lock_guard lock(inbox_mutex_);
    inbox_->update = update;
    run_job(static_cast<char*>(word), nullptr, 1);
    return inbox_->result;
  }

 private:
  struct Release {
    int device;
    MemoryKind kind;

    void operator()(void* data) const { gpu_driver().deallocate(device, kind, data); }
  };

  template <class T>
  T* allocate(MemoryKind kind, std::size_t count) {
    void* const data = driver_.allocate(device_, kind, count * sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    if (data == nullptr) fail<OutOfMemory>(memory_name(kind), " memory has no room for the tables of the job");
    blocks_.emplace_back(data, Release{device_, kind});
    return static_cast<T*>(data);
  }

  template <class T>
  const T* upload(const T* values, std::size_t count) {
    T* const data = allocate<T>(MemoryKind::device, count);
    copy_by_driver(static_cast<void*>(data), static_cast<const void*>(values), count * sizeof(T));
    return data;
  }

  void copy_by_driver(void* to, const void* from, std::size_t bytes) { copy_beside_kernels(copies_, to, from, bytes); }

  // False for the memory of another device, which this one's threads may be unable to reach.
  bool try_copy_by_inbox(char* to, const char* from, std::size_t bytes) {
    const std::lock_guard lock(inbox_mutex_);
    const std::optional<int> writes_on = holder_of(to), reads_on = holder_of(from);
    if (writes_on.value_or(device_) != device_ || reads_on.value_or(device_) != device_) return false;
    const bool is_direct = writes_on && reads_on;
    const std::size_t most = is_direct ? JobMark::most_bytes : staging_bytes;
    for (std::size_t done = 0; done < bytes; done += most) {
      const std::size_t piece = std::min(bytes - done, most);
      if (reads_on) run_job(is_direct ? to + done : staging_, from + done, piece);
      else std::memcpy(staging_, from + done, piece);
      if (!writes_on) copy_on_host(to + done, staging_, piece);
      else if (!is_direct) run_job(to + done, staging_, piece);
    }
    return true;
  }

  std::optional<int> holder_of(const void* data) const {
    const auto holds_data = [&](const HeapMap& heap) { return heap.holds(data, 1); };
    return std::ranges::any_of(mapped_heaps_, holds_data) ? device_ : device_holding(device_, data);
  }

  // Threads that are waiting may do the job, so the kernel is not waited for.
  void run_job(char* to, const char* from, std::size_t bytes) {
    inbox_->to = to;
    inbox_->from = from;
    const Word64 end = bytes_posted_ += bytes;
    __atomic_store_n(&inbox_->end, end, __ATOMIC_RELAXED);
    __atomic_store_n(&inbox_->posted, JobMark::of(++jobs_posted_, bytes).bits, __ATOMIC_RELEASE);
    const auto is_done = [&] { return __atomic_load_n(&inbox_->done, __ATOMIC_ACQUIRE) == end; };
    for (unsigned polls = 0; !is_done(); back_off(++polls))
      if (driver_.is_idle(kernels_) && !is_done()) launch_inbox_kernel(bytes);
  }

  void launch_inbox_kernel(std::size_t bytes) {
    constexpr std::uint32_t most_blocks = 1024;
    const std::uint32_t pieces = divide_up(static_cast<std::uint32_t>(bytes), inbox_bytes_per_block);
    const std::uint32_t rounds = divide_up(pieces, most_blocks);
    driver_.launch(
        kernels_, inbox_kernel(), {std::min(pieces, most_blocks), inbox_threads},
        {{&rounds, sizeof rounds}, {static_cast<const void*>(&tables_), sizeof(void*)}, "weft::distributed::inbox"});
  }

  static constexpr std::size_t staging_bytes = std::size_t{256} << 10;

  Driver& driver_ = gpu_driver();
  int device_ = weft::device_id();
  std::size_t world_pes_;
  std::vector<std::unique_ptr<void, Release>> blocks_;
  // Apart, so that no copy is held up behind a kernel for which the device has no room.
  OwnStream copies_{device_}, kernels_{device_};
  DeviceTables* tables_;
  Inbox* inbox_;
  char* staging_ = copies_need_room() ? allocate<char>(MemoryKind::pinned, staging_bytes) : nullptr;
  std::mutex inbox_mutex_;
  std::uint32_t jobs_posted_ = 0;
  Word64 bytes_posted_ = 0;
  std::vector<HeapMap> mapped_heaps_;
};

}  // namespace

std::unique_ptr<DeviceSide> open_device_side(const Node& node) { return std::make_unique<GpuSide>(node); }

}  // namespace weft::impl::dist
