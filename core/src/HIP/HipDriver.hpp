// What HIP's Driver has on both of its platforms. The file of one, AmdDriver.cpp or NvidiaDriver.cpp, completes it.
#pragma once

#include <algorithm>
#include <weft/HIP/HipRuntime.hpp>
#include <weft/Process/Deferral.hpp>

#define WEFT_RUNTIME(name) hip##name

#include <weft/Gpu/Driver/RuntimeChain.hpp>
#include <weft/Gpu/Driver/VendorDriver.hpp>
#include <weft/HIP/EventStreams.hpp>

namespace weft::impl::vendor {

// HIP's queued launches may use a graph's own memory, so the graph changes or goes only once the last has run.
class LastLaunch {
 public:
  LastLaunch(Driver& driver, int device) : driver_(driver), event_(driver.create_event(device)) {}
  LastLaunch(const LastLaunch&) = delete;
  LastLaunch& operator=(const LastLaunch&) = delete;

  ~LastLaunch() {
    try {
      wait();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a device that has faulted runs nothing more
    }
    driver_.destroy(event_);
  }

  void follow(DriverStream stream) { driver_.record(event_, stream); }
  bool has_run() const {
    const RelaxedCapture relaxed;
    return driver_.has_happened(event_);
  }
  void wait() const {
    const RelaxedCapture relaxed;
    driver_.wait(event_);
  }

 private:
  Driver& driver_;
  DriverEvent event_;
};

class HipChain final : public RuntimeChain {
 public:
  HipChain(Driver& driver, int device, std::span<const KernelCall> calls)
      : RuntimeChain(device, calls, join), last_launch_(driver, device) {}

  // Once the kernels are queued it must not throw, or they would be launched again.
  void launch(DriverStream stream) override {
    RuntimeChain::launch(stream);
    try {
      last_launch_.follow(stream);
    } catch (const std::exception&) {
      discard(hipStreamSynchronize(native(stream)));
    }
  }

  bool can_change() override { return last_launch_.has_run(); }

 private:
  static void join(NativeGraph graph, NativeNode earlier, NativeNode later, bool /*overlaps*/) {
    WEFT_RUNTIME_CALL(GraphAddDependencies, graph, &earlier, &later, 1);
  }

  LastLaunch last_launch_;
};

class HipGraph final : public RuntimeGraph {
 public:
  HipGraph(Driver& driver, int device, NativeGraph source)
      : RuntimeGraph(device, source), last_launch_(driver, device) {}

  void launch(DriverStream stream) override {
    RuntimeGraph::launch(stream);
    last_launch_.follow(stream);
  }

  bool try_update(NativeGraph source) override {
    last_launch_.wait();
    hipGraphNode_t culprit = nullptr;
    hipGraphExecUpdateResult result{};
    const Status status = hipGraphExecUpdate(executable_, source, &culprit, &result);
    discard(status);
    return status == success;
  }

 private:
  LastLaunch last_launch_;
};

class HipDriver : public VendorDriver {
 public:
  using VendorDriver::destroy, VendorDriver::record, VendorDriver::wait;

 protected:
  static hipDeviceProp_t properties_of(int device) {
    hipDeviceProp_t properties{};
    WEFT_RUNTIME_CALL(GetDeviceProperties, &properties, device);
    return properties;
  }

  static DeviceDescription describe_with(const hipDeviceProp_t& properties, std::string (*version_text)(int)) {
    DeviceDescription description = describe_from(properties, version_text);
    description.has_fp16 = true;
    // Where pages cannot migrate, HIP gives memory of the host's that kernels can reach.
    description.has_unified_memory = true;
    // A grid has fewer than 2^32 threads. The host does not poll: memory that is not coherent is written back only
    // when the stream is waited for.
    DeviceLimits& limits = description.limits;
    limits.blocks_per_launch =
        std::min(limits.blocks_per_launch, UINT32_MAX / static_cast<std::uint32_t>(limits.threads_per_block));
    limits.shared_bytes_on_request = properties.sharedMemPerBlock;
    limits.shared_bytes_per_multiprocessor = properties.maxSharedMemoryPerMultiProcessor;
    return description;
  }

  virtual int device_of(NativeStream stream) = 0;

 private:
  EventStreams event_streams_;

  // ROCm 5.2 fails on a capture with several leaves, and later ones crash when forked streams wait for each other.
  std::size_t most_capture_streams() const override { return 1; }

  DriverStream adopt_stream(void* handle) override {
    if (handle == hipStreamPerThread)
      fail("hipStreamPerThread cannot be adopted, since it names a different stream on each thread; create a stream");
    return {device_of(static_cast<NativeStream>(handle)), handle};
  }

  // HIP 5 says so by failing.
  bool is_pageable(const void* data) override {
    hipPointerAttribute_t attributes{};
    const Status status = hipPointerGetAttributes(&attributes, data);
    discard(status);
#if HIP_VERSION_MAJOR >= 6
    return status != success || attributes.type == hipMemoryTypeUnregistered;
#else
    return status != success;
#endif
  }

  void retire(DriverStream stream) noexcept override {
    event_streams_.retire(stream, [stream] {
      if (stream.handle == nullptr) discard(hipSetDevice(stream.device));
      discard(hipStreamSynchronize(native(stream)));
    });
    drop_graph_launches(stream.device);
  }

  // ROCm 6.2 lists each graph with the stream of its last launch, and reads every such stream at the next wait for a
  // device or an event, which empties the list. Waiting for the stream takes only one graph off it.
  static void drop_graph_launches(int device) noexcept {
    int current = device;
    discard(hipGetDevice(&current));
    discard(hipSetDevice(device));
    hipEvent_t unrecorded = nullptr;
    discard(hipEventCreateWithFlags(&unrecorded, hipEventDisableTiming));
    discard(hipEventSynchronize(unrecorded));
    discard(hipEventDestroy(unrecorded));
    discard(hipSetDevice(current));
  }

  void destroy(DriverEvent event) noexcept override {
    event_streams_.forget(event);
    VendorDriver::destroy(event);
  }

  void record(DriverEvent event, DriverStream stream) override {
    VendorDriver::record(event, stream);
    event_streams_.note(event, stream);
  }

  bool has_happened(DriverEvent event) override {
    bool result = true;
    event_streams_.unless_retired(event, [&] { result = VendorDriver::has_happened(event); });
    return result;
  }

  void wait(DriverEvent event) override {
    event_streams_.unless_retired(event, [&] { VendorDriver::wait(event); });
  }

  void order_after(DriverStream stream, DriverEvent event) override {
    event_streams_.unless_retired(event, [&] { VendorDriver::order_after(stream, event); });
  }

#if HIP_VERSION < 50300000
  // A capture keeps the addresses of the arguments, and reads them at each launch of the graph.
  void launch(DriverStream stream, KernelEntry kernel, const LaunchShape& shape,
              const KernelArguments& arguments) override {
    if (!is_capturing_graph()) return VendorDriver::launch(stream, kernel, shape, arguments);
    struct Kept {
      std::string kernel, body;
      std::uint32_t last_wave = LaunchShape::no_overlap;
      ArgumentPointers pointers{kernel.data(), body.data(), &last_wave};
    };
    const auto copy_of = [](const auto& part) { return std::string(static_cast<const char*>(part.data), part.bytes); };
    const std::shared_ptr<Kept> kept(new Kept{copy_of(arguments.kernel), copy_of(arguments.body)});
    defer_release([kept]{});  // the graph holds them
    launch_with(stream, kernel, shape, kept->pointers.data());
  }
#endif

  bool has_chains() const override { return true; }
  std::unique_ptr<KernelChain> chain(int device, std::span<const KernelCall> calls) override {
    return std::make_unique<HipChain>(*this, device, calls);
  }

  // A block may have all of it unasked.
  std::size_t allow_most_shared_memory(int device, KernelEntry /*kernel*/, std::size_t fixed_bytes) override {
    int most = 0;
    WEFT_RUNTIME_CALL(DeviceGetAttribute, &most, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
    return static_cast<std::size_t>(most) - fixed_bytes;
  }

  Status allocate_pinned(void** data, std::size_t bytes) override {
    return hipHostMalloc(data, bytes, hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent);
  }

  Status free_pinned(void* data) noexcept override { return hipHostFree(data); }

  std::unique_ptr<RuntimeGraph> instantiate(int device, NativeGraph source) override {
    return std::make_unique<HipGraph>(*this, device, source);
  }
};

}  // namespace weft::impl::vendor
