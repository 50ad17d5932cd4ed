#include <sys/prctl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/HostDriver/HostDriver.hpp>
#include <weft/Device/HostDriver/HostStamp.hpp>
#include <weft/Device/HostDriver/Worker.hpp>
#include <weft/Device/Modules/HostGrid.hpp>

namespace weft::impl {
namespace {

// Of the processor that runs the program, whatever it was compiled for.
int processor_vector_bytes() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f")) return 64;
  if (__builtin_cpu_supports("avx")) return 32;
#elif defined(__aarch64__) && defined(PR_SVE_GET_VL)
  if (const int length = prctl(PR_SVE_GET_VL); length > 0) return length & PR_SVE_VL_LEN_MASK;
#endif
  return 16;
}

class HostDriver final : public Driver {
 public:
  const char* name() const override { return "Host"; }

  int device_count(const InitializationSettings& /*settings*/, std::string& /*why_none*/) override { return 1; }

  // The limits on a module's kernels are those of a GPU, so that one launch suits both.
  DeviceDescription describe(int device) override {
    constexpr std::size_t shared_bytes = std::size_t{1} << 20;
    utsname system{};
    uname(&system);
    return {.name = "host CPU",
            .capability = system.machine,
            .driver_version = concatenate(system.sysname, ' ', system.release),
            .runtime_version = WEFT_VERSION_STRING,
            .limits = {.lanes = 1,
                       .multiprocessors = static_cast<int>(std::thread::hardware_concurrency()),
                       .threads_per_multiprocessor = 1,
                       .threads_per_block = most_threads,
                       .blocks_per_launch = INT32_MAX,
                       .shared_bytes_per_block = shared_bytes,
                       .shared_bytes_on_request = shared_bytes,
                       .memory_bytes = memory_use(device).total_bytes},
            .block_extents = {most_threads, most_threads, 64},
            .grid_extents = {INT32_MAX, 65535, 65535},
            .blocks_per_multiprocessor = 1,
            .vector_bytes = processor_vector_bytes(),
            .is_integrated = true};
  }

  runtime::MemoryUse memory_use(int /*device*/) override {
    const auto bytes = [](int pages) { return static_cast<std::size_t>(sysconf(pages) * sysconf(_SC_PAGESIZE)); };
    return {bytes(_SC_AVPHYS_PAGES), bytes(_SC_PHYS_PAGES)};
  }

  // It allocates nothing, since freeing falls back on it when memory has run out.
  void wait_for_device(int /*device*/) override {
    for (auto each = worker_after(nullptr); each; each = worker_after(each.get())) each->wait(each->end());
    for (auto each = worker_after(nullptr); each; each = worker_after(each.get())) each->report_failure();
  }

  DriverStream create_stream(int device, Priority priority) override {
    const auto made = std::make_shared<Worker>(priority);
    const std::lock_guard lock(mutex_);
    return {device, workers_.emplace(made.get(), made).first->first};
  }

  void destroy(DriverStream stream) noexcept override {
    worker(stream).stop();
    const std::lock_guard lock(mutex_);
    workers_.erase(stream.handle);
  }

  bool is_idle(DriverStream stream) override { return worker(stream).has_reached(worker(stream).end()); }

  void wait(DriverStream stream) override {
    worker(stream).wait(worker(stream).end());
    worker(stream).report_failure();
  }
  bool keeps_faults() const override { return false; }

  DriverEvent create_event(int device) override { return {device, new Place}; }
  void destroy(DriverEvent event) noexcept override { delete &place(event); }

  void record(DriverEvent event, DriverStream stream) override {
    const std::lock_guard lock(mutex_);
    place(event) = {workers_.at(stream.handle), worker(stream).end()};
  }

  bool has_happened(DriverEvent event) override {
    return !place(event).on || place(event).on->has_reached(place(event).tasks);
  }
  void wait(DriverEvent event) override { place(event).wait(); }
  void order_after(DriverStream stream, DriverEvent event) override {
    worker(stream).submit([earlier = place(event)] { earlier.wait(); });
  }

  TimeStamp create_stamp(int device) override { return {device, new HostStamp}; }
  void destroy(TimeStamp stamp) noexcept override { delete &HostStamp::of(stamp); }
  void record(TimeStamp stamp, DriverStream stream) override { worker(stream).submit(HostStamp::of(stamp).renew()); }
  std::optional<std::int64_t> nanoseconds_between(TimeStamp first, TimeStamp second) override {
    return HostStamp::of(second).nanoseconds_since(HostStamp::of(first));
  }

  void* allocate(int /*device*/, MemoryKind /*kind*/, std::size_t bytes) override try {
    return host_memory().allocate(bytes, nullptr);
  } catch (const OutOfMemory&) {
    return nullptr;
  }
  void deallocate(int /*device*/, MemoryKind /*kind*/, void* data) noexcept override { host_memory().deallocate(data); }

  void copy(DriverStream stream, void* to, const void* from, std::size_t bytes) override {
    worker(stream).submit([=] { std::memcpy(to, from, bytes); });
  }
  void fill(DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) override {
    worker(stream).submit([=] { fill_on_host(to, word, word_bytes, count); });
  }
  void call_back(DriverStream stream, HostCallback& callback) override {
    worker(stream).submit([&callback] { callback.run(); });
  }

  std::unique_ptr<LoadedModule> load_module(int /*device*/, const ModuleImage& image) override {
    return load_host_module(image, most_threads, queue_launch);
  }

 private:
  static constexpr int most_threads = 1024;

  struct Place {
    std::shared_ptr<Worker> on;
    std::uint64_t tasks = 0;

    void wait() const {
      if (on) on->wait(tasks);
    }
  };

  static Worker& worker(DriverStream stream) { return *static_cast<Worker*>(stream.handle); }
  static Place& place(DriverEvent event) { return *static_cast<Place*>(event.handle); }

  std::shared_ptr<Worker> worker_after(void* handle) {
    const std::lock_guard lock(mutex_);
    const auto next = workers_.upper_bound(handle);
    return next != workers_.end() ? next->second : nullptr;
  }

  static void queue_launch(const DriverStream& stream, const std::string& name, const HostLaunch& launch,
                           std::string packed, std::span<const KernelArgument> /*arguments*/) {
    worker(stream).submit([name, launch, arguments = std::move(packed)] {
      try {
        run_grid_on_host(launch, arguments);
      } catch (const std::exception& error) {
        throw Error(concatenate("the kernel \"", name, "\" threw: ", error.what()));
      } catch (...) {
        throw Error(concatenate("the kernel \"", name, "\" threw"));
      }
    });
  }

  std::mutex mutex_;
  std::map<void*, std::shared_ptr<Worker>> workers_;
};

}  // namespace

Driver& host_driver() {
  static NeverDestroyed<HostDriver> driver;
  return *driver;
}

}  // namespace weft::impl
