#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/HostDriver/HostStamp.hpp>
#include <weft/Device/Modules/HostModule.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Settings/SettingsParser.hpp>
#include <weft/Sim/Checker/Accesses.hpp>
#include <weft/Sim/Checker/Reachable.hpp>
#include <weft/Sim/Grid.hpp>
#include <weft/Sim/Review/Review.hpp>
#include <weft/Sim/SimDriver.hpp>
#include <weft/Sim/SimMemory.hpp>
#include <weft/Sim/Streams.hpp>

namespace weft::impl {
namespace {

using sim::Streams;

// Some of the blocks of a module's kernel.
struct ModuleBlocks {
  HostLaunch launch;
  std::uint64_t first;

  static void run(const void* self, const void* arguments) {
    const auto& [launch, first] = *static_cast<const ModuleBlocks*>(self);
    const sim::ThreadIdentity& identity = sim::this_thread();
    runtime::KernelThread thread = launch.thread_at(first + identity.block, identity.thread);
    thread.shared_memory = identity.shared_memory;
    thread.impl_barrier = [](void* /*context*/) { sim::barrier(); };
    launch.kernel->run(thread, static_cast<const unsigned char*>(arguments));
  }
};

class SimDriver final : public Driver {
 public:
  const char* name() const override { return WEFT_IMPL_GPU_NAME; }
  bool is_of_backend() const override { return true; }

  void start(const InitializationSettings& settings) override {
    sim::choose_checks(settings);
    sim::limit_shadow(settings.has_sim_shadow_memory() ? settings.get_sim_shadow_memory() : sim::default_shadow_bytes);
#ifdef WEFT_IMPL_IS_CHECKER
    sim::is_reviewing = profile_has(settings, "advice") || profile_has(settings, "report");
#endif
    take_devices_from(settings);
    next_seed_ = static_cast<std::uint32_t>(settings.get_sim_seed()) * seed_step;
    streams_ = std::make_unique<Streams>(take_seed());
    sim::set_hurry([this] { streams_->scheduler.hurry(); });
  }

  void stop() noexcept override {
    streams_.reset();
    sim::learn_complete(nullptr, sim::never);
  }

  int device_count(const InitializationSettings& settings, std::string& why_none) override {
    why_none = "the setting sim_devices is 0";
    if (!streams_) take_devices_from(settings);
    return devices_;
  }

  DeviceDescription describe(int /*device*/) override { return description_; }
  runtime::MemoryUse memory_use(int device) override {
    return {description_.limits.memory_bytes - memory_.bytes_on(device), description_.limits.memory_bytes};
  }
  void wait_for_device(int device) override { streams_->wait_for_device(device); }
  bool can_access_peer(int /*device*/, int /*peer*/) override { return true; }

  void reset(int device) override {
    streams_->scheduler.clear_fault(device);
    const std::lock_guard lock(mutex_);
    std::erase_if(prepared_, [&](const auto& entry) { return entry.first == device; });
    for (auto& [symbol, values] : symbol_values_) {
      std::erase_if(values, [&](const auto& value) { return value.first == device; });
      if (!values.empty()) values.front().second.copy(static_cast<char*>(symbol), std::string::npos);
    }
  }

  DriverStream create_stream(int device, Priority priority) override {
    return streams_->create_stream(device, priority);
  }
  DriverStream adopt_stream(void* handle) override { return {streams_->scheduler.device_of(handle), handle}; }
  void destroy(DriverStream stream) noexcept override { streams_->destroy(stream); }
  bool is_idle(DriverStream stream) override { return streams_->is_idle(stream); }
  void wait(DriverStream stream) override { streams_->wait(stream); }

  DriverEvent create_event(int device) override { return Streams::create_event(device); }
  void destroy(DriverEvent event) noexcept override { Streams::destroy(event); }
  void record(DriverEvent event, DriverStream stream) override { streams_->record(event, stream); }
  bool has_happened(DriverEvent event) override { return streams_->has_happened(event); }
  void wait(DriverEvent event) override { streams_->wait(event); }
  void order_after(DriverStream stream, DriverEvent event) override { streams_->order_after(stream, event); }

  TimeStamp create_stamp(int device) override { return {device, new HostStamp}; }
  void destroy(TimeStamp stamp) noexcept override { delete &HostStamp::of(stamp); }
  void record(TimeStamp stamp, DriverStream stream) override { submit(stream, HostStamp::of(stamp).renew()); }
  std::optional<std::int64_t> nanoseconds_between(TimeStamp first, TimeStamp second) override {
    return HostStamp::of(second).nanoseconds_since(HostStamp::of(first));
  }

  void* allocate(int device, MemoryKind kind, std::size_t bytes) override {
    return memory_.allocate(device, kind, bytes, description_.limits.memory_bytes);
  }
  void deallocate(int /*device*/, MemoryKind /*kind*/, void* data) noexcept override { memory_.deallocate(data); }

  void* register_memory(int /*device*/, void* data, std::size_t bytes) override {
    sim::add_reachable(data, bytes);
    return data;
  }
  void unregister_memory(int /*device*/, void* data) noexcept override { sim::remove_reachable(data); }

  // Kernels are still refused the pages: nothing promises that they are locked.
  bool lock_pages(int /*device*/, void* /*pages*/, std::size_t /*bytes*/) noexcept override { return true; }

  // The devices share one copy of each variable, which must not change under the kernels of the first to set it.
  void write_symbol(int device, DeviceSymbol symbol, const void* value, std::size_t bytes) override {
    const std::lock_guard lock(mutex_);
    sim::add_reachable(symbol.address, bytes);
    auto& values = symbol_values_[symbol.address];
    auto own = std::ranges::find(values, device, &SymbolValue::first);
    if (own == values.end()) own = values.emplace(own, device, std::string());
    own->second.assign(static_cast<const char*>(value), bytes);
    if (own == values.begin()) std::memcpy(symbol.address, value, bytes);
  }

  KernelLimits prepare(int device, KernelEntry entry) override {
    const std::lock_guard lock(mutex_);
    prepared_.emplace(device, entry);
    return {static_cast<const sim::Kernel*>(entry)->max_threads, description_.limits.shared_bytes_on_request};
  }

  void copy(DriverStream stream, void* to, const void* from, std::size_t bytes) override {
    memory_.check_range(from, bytes, "copy");
    memory_.check_range(to, bytes, "copy");
    transfer(stream, "a deep_copy", to, from, bytes, [=] {
      sim::review_copy(to, from, bytes);
      std::memmove(to, from, bytes);
    });
  }

  void fill(DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) override {
    memory_.check_range(to, count * word_bytes, "fill");
    transfer(stream, word == 0 ? "a fill with zeros" : "a fill", to, nullptr, count * word_bytes,
             [=] { fill_on_host(to, word, word_bytes, count); });
  }

  void call_back(DriverStream stream, HostCallback& callback) override { streams_->call_back(stream, callback); }

  std::unique_ptr<LoadedModule> load_module(int /*device*/, const ModuleImage& image) override {
    return load_host_module(image, description_.limits.threads_per_block,
                            std::bind_front(&SimDriver::launch_exported, this));
  }

  void launch(DriverStream stream, KernelEntry entry, const LaunchShape& shape,
              const KernelArguments& arguments) override {
    queue_grid(stream, checked(stream.device, entry, shape), shape, arguments, {});
  }

  bool has_chains() const override { return true; }
  std::unique_ptr<KernelChain> chain(int device, std::span<const KernelCall> calls) override {
    return std::make_unique<Chain>(*this, device, calls);
  }

  bool is_capturing(DriverStream stream) override { return streams_->is_capturing(stream); }
  void begin_capture(DriverStream stream) override { streams_->begin_capture(stream); }
  void end_capture(DriverStream stream, std::unique_ptr<CapturedGraph>* graph) override {
    streams_->end_capture(stream, graph);
  }

 private:
  static constexpr std::uint32_t seed_step = 0x9E3779B9;
  using SymbolValue = std::pair<int, std::string>;

  // As with a vendor, a bad shape is refused before any of the kernels is queued.
  class Chain final : public KernelChain {
   public:
    Chain(SimDriver& driver, int device, std::span<const KernelCall> calls)
        : driver_(driver), device_(device), launches_(calls.size()) {
      for (std::size_t place = 0; place < calls.size(); ++place) Chain::change(place, calls[place]);
    }

    void change(std::size_t place, const KernelCall& call) override {
      driver_.checked(device_, call.entry, call.shape);
      launches_[place].assign(call, nullptr);
    }
    void launch(DriverStream stream) override {
      for (const HeldLaunch& each : launches_) driver_.launch(stream, each.entry, each.shape, each.call().arguments);
    }

   private:
    SimDriver& driver_;
    int device_;
    std::vector<HeldLaunch> launches_;
  };

  // A small device, so that modest problems fill it, and take several launches.
  void take_devices_from(const InitializationSettings& settings) {
    devices_ = settings.has_sim_devices() ? settings.get_sim_devices() : 1;
    description_ = {
        .name = "simulated GPU",
        .capability = {},
        .driver_version = WEFT_VERSION_STRING,
        .runtime_version = WEFT_VERSION_STRING,
        .limits = {.lanes = settings.has_sim_lanes() ? settings.get_sim_lanes() : 32,
                   .multiprocessors = 2,
                   .threads_per_multiprocessor = 1024,
                   .threads_per_block = 1024,
                   .blocks_per_launch = 2047,
                   .shared_bytes_per_block = std::size_t{48} << 10,
                   .shared_bytes_on_request = std::size_t{96} << 10,
                   .shared_bytes_per_multiprocessor = std::size_t{128} << 10,
                   .memory_bytes = settings.has_sim_memory() ? settings.get_sim_memory() : std::size_t{16} << 30,
                   .host_can_poll = true},
        .block_extents = {1024, 1024, 64},
        .grid_extents = {INT32_MAX, 65535, 65535},
        .vector_bytes = 16};
    description_.blocks_per_multiprocessor = warps_per_multiprocessor(description_.limits);
  }

  template <class Action>
  void submit(DriverStream stream, Action action) {
    streams_->scheduler.submit(Streams::scheduled(stream), [action](sim::FiberPool&) {
      action();
      return true;
    });
  }

  template <class Action>
  void transfer(DriverStream stream, const char* what, void* to, const void* from, std::size_t bytes, Action action) {
    streams_->take(stream, [=, this](DriverStream on) {
      sim::note_queued_transfer(to);
      submit(on, [=, watch = std::make_shared<sim::LaunchWatch>(on.handle, what, 1)] {
        sim::check_transfer(*watch, to, from, bytes);
        action();
      });
    });
  }

  // The checker does not see what a module's kernel writes, so `unseen` has its pointers.
  void queue_grid(DriverStream stream, const sim::Kernel& kernel, const LaunchShape& shape,
                  const KernelArguments& arguments, const std::vector<const void*>& unseen) {
    constexpr int steps_per_turn = 64;
    check_launch("bytes of arguments", arguments.kernel.bytes + arguments.body.bytes, 0, sim::max_argument_bytes);
    const auto copied = [](KernelArguments::Bytes part) {
      return std::string(static_cast<const char*>(part.data), part.bytes);
    };
    streams_->take(stream, [=, this, work = copied(arguments.kernel), body = copied(arguments.body),
                            label = std::string(arguments.label)](DriverStream on) {
      const KernelArguments kept{{work.data(), work.size()}, {body.data(), body.size()}, label};
      const auto grid = std::make_shared<sim::Grid>(on.handle, kernel, shape, kept, description_.limits, take_seed());
      streams_->scheduler.submit(Streams::scheduled(on), [grid, unseen](sim::FiberPool& fibers) {
        if (!grid->advance(fibers, steps_per_turn)) return false;
        for (const void* pointer : unseen) sim::assume_written(grid->work(), pointer);
        return true;
      });
    });
  }

  void launch_exported(const DriverStream& stream, const std::string& label, const HostLaunch& exported,
                       const std::string& packed, std::span<const KernelArgument> arguments) {
    std::vector<const void*> pointers;
    for (const KernelArgument& argument : arguments)
      if (argument.is_pointer) std::memcpy(static_cast<void*>(&pointers.emplace_back()), argument.value, sizeof(void*));
    const std::uint64_t blocks = exported.shape.blocks.size(), most = description_.limits.blocks_per_launch;
    const int threads = static_cast<int>(exported.shape.threads.size());
    for (ModuleBlocks part{exported, 0}; part.first < blocks; part.first += most)
      queue_grid(
          stream, {ModuleBlocks::run, threads},
          {static_cast<std::uint32_t>(std::min(most, blocks - part.first)), threads, exported.shape.shared_bytes},
          {{&part, sizeof part}, {packed.data(), packed.size()}, label}, pointers);
  }

  const sim::Kernel& checked(int device, KernelEntry entry, const LaunchShape& shape) {
    const auto& kernel = *static_cast<const sim::Kernel*>(entry);
    const DeviceLimits& limits = description_.limits;
    check_launch("blocks", shape.blocks, 1, limits.blocks_per_launch);
    check_launch("threads", static_cast<std::size_t>(shape.threads), 1,
                 static_cast<std::size_t>(std::min(kernel.max_threads, limits.threads_per_block)));
    check_launch("bytes of shared memory", shape.shared_bytes, 0,
                 is_prepared(device, entry) ? limits.shared_bytes_on_request : limits.shared_bytes_per_block);
    return kernel;
  }

  static void check_launch(const char* what, std::size_t asked, std::size_t least, std::size_t most) {
    if (asked < least || asked > most)
      fail("Sim cannot launch with ", asked, ' ', what, "; it takes ", least, " to ", most);
  }

  bool is_prepared(int device, KernelEntry entry) {
    const std::lock_guard lock(mutex_);
    return prepared_.contains({device, entry});
  }

  // Each launch gets a different order, and the same one in every run.
  std::uint32_t take_seed() { return next_seed_.fetch_add(seed_step) + 1; }

  DeviceDescription description_;
  int devices_ = 0;
  std::atomic<std::uint32_t> next_seed_ = 0;
  std::mutex mutex_;
  std::map<void*, std::vector<SymbolValue>> symbol_values_;  // by device, in the order of their first writes
  std::set<std::pair<int, KernelEntry>> prepared_;
  sim::Memory memory_;
  std::unique_ptr<Streams> streams_;
};

Driver*& driver_in_use() {
  static NeverDestroyed<SimDriver> own;
  static Driver* driver = &*own;
  return driver;
}

}  // namespace

Driver& gpu_driver() { return *driver_in_use(); }

void sim::start_held_launches() noexcept { gpu_backend().platform()->streams().start_held_launches(); }

void sim::wrap_driver(Driver& wrapper) { driver_in_use() = &wrapper; }

}  // namespace weft::impl
