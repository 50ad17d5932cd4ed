// The Driver over a vendor's runtime library. See VendorCalls.hpp for how to include it.
#pragma once

#include <array>
#include <atomic>
#include <cmath>
#include <memory>
#include <optional>
#include <type_traits>
#include <weft/Gpu/Driver/MissingCode.hpp>
#include <weft/Gpu/Driver/VendorCalls.hpp>
#include <weft/Gpu/Driver/VendorGraphCalls.hpp>

namespace weft::impl::vendor {

class VendorDriver : public Driver {
 public:
  const char* name() const override { return WEFT_IMPL_GPU_NAME; }
  bool is_of_backend() const override { return true; }

  bool shuts_down_at_exit() const override { return true; }

  int device_count(const InitializationSettings& /*settings*/, std::string& why_none) override {
    int count = 0;
    const Status status = WEFT_RUNTIME(GetDeviceCount)(&count);
    if (status == success && count > 0) return count;
    why_none = status == success ? "the driver lists none" : explain(status);
    // CUDA says of a missing driver only that it is too old.
    int version = -1;
    discard(WEFT_RUNTIME(DriverGetVersion)(&version));
    if (version == 0) why_none.insert(0, "no system driver is installed: ");
    return 0;
  }

  runtime::MemoryUse memory_use(int device) override {
    select(device);
    runtime::MemoryUse use;
    WEFT_RUNTIME_CALL(MemGetInfo, &use.free_bytes, &use.total_bytes);
    return use;
  }

  void wait_for_device(int device) override {
    select(device);
    WEFT_RUNTIME_AWAIT(DeviceSynchronize);
  }

  void make_current(int device) override { select(device); }

  void start_watching(int device) noexcept override {
    select_on_new_thread(device);
    auto mode = WEFT_RUNTIME(StreamCaptureModeRelaxed);
    discard(WEFT_RUNTIME(ThreadExchangeStreamCaptureMode)(&mode));
  }

  void reset(int device) override {
    select(device);
    WEFT_RUNTIME_CALL(DeviceReset);
  }

  bool can_access_peer(int device, int peer) override {
    int can_access = 0;
    WEFT_RUNTIME_CALL(DeviceCanAccessPeer, &can_access, device, peer);
    return can_access != 0;
  }

  void enable_peer_access(int device, int peer) override {
    select(device);
    const Status status = WEFT_RUNTIME(DeviceEnablePeerAccess)(peer, 0);
    if (status == WEFT_RUNTIME(ErrorPeerAccessAlreadyEnabled)) discard(status);
    else check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(DeviceEnablePeerAccess)));
  }

  // A blocking stream, so that what a program puts on the null stream is ordered with Weft's work. The normal priority
  // is that of the program's own streams, which on CUDA is also the lowest.
  DriverStream create_stream(int device, Priority priority) override {
    return {device, new_stream(device, WEFT_RUNTIME(StreamDefault), priority)};
  }

  // While a blocking stream captures, any use of the null stream is an error.
  DriverStream create_independent_stream(int device, Priority priority) override {
    return {device, new_stream(device, WEFT_RUNTIME(StreamNonBlocking), priority)};
  }

  StreamFlags flags_of(DriverStream stream) override {
    unsigned flags = 0;
    if (!is_default(stream)) WEFT_RUNTIME_CALL(StreamGetFlags, from_any_thread(stream), &flags);
    return {.is_non_blocking = (flags & WEFT_RUNTIME(StreamNonBlocking)) != 0};
  }

  void destroy(DriverStream stream) noexcept override { discard(WEFT_RUNTIME(StreamDestroy)(from_any_thread(stream))); }

  bool is_idle(DriverStream stream) override {
    const NativeStream asked = unambiguous(stream);
    const RelaxedCapture relaxed;
    return WEFT_RUNTIME_AWAIT(StreamQuery, asked);
  }

  void wait(DriverStream stream) override { WEFT_RUNTIME_AWAIT(StreamSynchronize, unambiguous(stream)); }

  DriverEvent create_event(int device) override {
    return {device, new_event(device, WEFT_RUNTIME(EventDisableTiming))};
  }

  DriverEvent create_sleeping_event(int device) override {
    return {device, new_event(device, WEFT_RUNTIME(EventDisableTiming) | WEFT_RUNTIME(EventBlockingSync))};
  }

  void destroy(DriverEvent event) noexcept override { discard(WEFT_RUNTIME(EventDestroy)(from_any_thread(event))); }

  void record(DriverEvent event, DriverStream stream) override {
    WEFT_RUNTIME_CALL(EventRecord, native(event), select(stream));
  }

  bool has_happened(DriverEvent event) override { return WEFT_RUNTIME_AWAIT(EventQuery, from_any_thread(event)); }

  void wait(DriverEvent event) override { WEFT_RUNTIME_AWAIT(EventSynchronize, from_any_thread(event)); }

  void order_after(DriverStream stream, DriverEvent event) override {
    WEFT_RUNTIME_CALL(StreamWaitEvent, select(stream), native(event), 0);
  }

  TimeStamp create_stamp(int device) override { return {device, new_event(device, WEFT_RUNTIME(EventDefault))}; }

  void destroy(TimeStamp stamp) noexcept override { destroy(as_event(stamp)); }

  void record(TimeStamp stamp, DriverStream stream) override { record(as_event(stamp), stream); }

  std::optional<std::int64_t> nanoseconds_between(TimeStamp first, TimeStamp second) override {
    float milliseconds = 0;
    const Status status =
        WEFT_RUNTIME(EventElapsedTime)(&milliseconds, from_any_thread(as_event(first)), native(as_event(second)));
    if (!is_ready(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(EventElapsedTime))) || status != success) return std::nullopt;
    return std::llround(static_cast<double>(milliseconds) * 1e6);
  }

  void* allocate(int device, MemoryKind kind, std::size_t bytes) override {
    select(device);
    void* data = nullptr;
    const Status status = kind == MemoryKind::device ? WEFT_RUNTIME(Malloc)(&data, bytes)
                          : kind == MemoryKind::shared
                              ? WEFT_RUNTIME(MallocManaged)(&data, bytes, WEFT_RUNTIME(MemAttachGlobal))
                              : allocate_pinned(&data, bytes);
    if (status == WEFT_RUNTIME(ErrorMemoryAllocation)) {
      discard(status);
      return nullptr;
    }
    check(status, concatenate("the allocation of ", bytes, " bytes of ", memory_name(kind), " memory"));
    return data;
  }

  // A failure here means a faulted device, which the next call reports, or a runtime that is shutting down.
  void deallocate(int device, MemoryKind kind, void* data) noexcept override {
    select_on_new_thread(device);
    discard(kind == MemoryKind::pinned ? free_pinned(data) : WEFT_RUNTIME(Free)(data));
  }

  void* register_memory(int device, void* data, std::size_t bytes) override {
    select(device);
    WEFT_RUNTIME_CALL(HostRegister, data, bytes, WEFT_RUNTIME(HostRegisterPortable) | WEFT_RUNTIME(HostRegisterMapped));
    void* mapped = nullptr;
    const Status status = WEFT_RUNTIME(HostGetDevicePointer)(&mapped, data, 0);
    discard(status);
    return status == success ? mapped : data;
  }

  void unregister_memory(int device, void* data) noexcept override {
    select_on_new_thread(device);
    discard(WEFT_RUNTIME(HostUnregister)(data));
  }

  bool lock_pages(int device, void* pages, std::size_t bytes) noexcept override {
    select_on_new_thread(device);
    const RelaxedCapture relaxed;
    const Status status = WEFT_RUNTIME(HostRegister)(pages, bytes, WEFT_RUNTIME(HostRegisterPortable));
    discard(status);
    return status == success;
  }

  bool unlock_pages(int device, void* pages) noexcept override {
    select_on_new_thread(device);
    const RelaxedCapture relaxed;
    const Status status = WEFT_RUNTIME(HostUnregister)(pages);
    discard(status);
    return status == success || status == WEFT_RUNTIME(ErrorHostMemoryNotRegistered) || has_shut_down(status) ||
           is_kernel_fault(status);
  }

  // A runtime may stage a pageable source at once, before a callback that the stream waits for has written it.
  void copy(DriverStream stream, void* to, const void* from, std::size_t bytes) override {
    select(stream.device);
    if (queued_callbacks > 0 && is_pageable(from)) wait(stream);
    WEFT_RUNTIME_CALL(MemcpyAsync, to, from, bytes, WEFT_RUNTIME(MemcpyDefault), native(stream));
  }

  void fill(DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) override {
    if (count == 0) return;  // a graph takes no node for it
    if (word_bytes == 1) WEFT_RUNTIME_CALL(MemsetAsync, to, static_cast<int>(word), count, select(stream));
    else fill_32_bits(select(stream), to, word, count);
  }

  // ROCm 5.2 declares LaunchHostFunc but does not have it.
  void call_back(DriverStream stream, HostCallback& callback) override {
    const auto run = [](NativeStream /*stream*/, Status status, void* target) {
      if (status == success) static_cast<HostCallback*>(target)->run();
      --queued_callbacks;
    };
    select(stream.device);
    ++queued_callbacks;
    const Status status = WEFT_RUNTIME(StreamAddCallback)(native(stream), run, &callback, 0);
    if (status != success) --queued_callbacks;
    check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(StreamAddCallback)));
  }

  // On a stream of its own: a kernel's first launch may be a captured one, and HIP refuses a blocking copy then.
  void write_symbol(int device, DeviceSymbol symbol, const void* value, std::size_t bytes) override {
    select(device);
    const RelaxedCapture relaxed;
    const auto destroy_stream = [](NativeStream stream) { discard(WEFT_RUNTIME(StreamDestroy)(stream)); };
    const std::unique_ptr<std::remove_pointer_t<NativeStream>, decltype(destroy_stream)> stream(
        new_stream(device, WEFT_RUNTIME(StreamNonBlocking), Priority::normal), destroy_stream);
    const Status status = WEFT_RUNTIME(MemcpyToSymbolAsync)(static_cast<const void*>(symbol.address), value, bytes, 0,
                                                            WEFT_RUNTIME(MemcpyHostToDevice), stream.get());
    if (lacks_device_code(status))
      throw_built_for_another_gpu(symbol.architectures, device, describe(device), explain(status));
    check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(MemcpyToSymbolAsync)));
    WEFT_RUNTIME_CALL(StreamSynchronize, stream.get());
  }

  KernelLimits prepare(int device, KernelEntry kernel) override {
    select(device);
    const auto attributes = attributes_of(kernel);
    return {attributes.maxThreadsPerBlock, allow_most_shared_memory(device, kernel, attributes.sharedSizeBytes)};
  }

  void launch(DriverStream stream, KernelEntry kernel, const LaunchShape& shape,
              const KernelArguments& arguments) override {
    launch_with(stream, kernel, shape, pointers_to(arguments, shape).data());
  }

  static void launch_with(DriverStream stream, KernelEntry kernel, const LaunchShape& shape, void** arguments) {
    check_launch(kernel,
                 WEFT_RUNTIME(LaunchKernel)(kernel, dim3(shape.blocks), dim3(static_cast<unsigned>(shape.threads)),
                                            arguments, shape.shared_bytes, select(stream)));
  }

  // A default stream cannot capture, and to ask it while another does is an error. A capture that has failed still
  // counts, until it is ended.
  bool is_capturing(DriverStream stream) override {
    auto status = WEFT_RUNTIME(StreamCaptureStatusNone);
    if (!is_default(stream)) WEFT_RUNTIME_CALL(StreamIsCapturing, from_any_thread(stream), &status);
    return status != WEFT_RUNTIME(StreamCaptureStatusNone);
  }

  // The relaxed mode lets this thread and others allocate meanwhile.
  void begin_capture(DriverStream stream) override {
    WEFT_RUNTIME_CALL(StreamBeginCapture, select(stream), WEFT_RUNTIME(StreamCaptureModeRelaxed));
  }

  void end_capture(DriverStream stream, std::unique_ptr<CapturedGraph>* graph) override {
    NativeGraph captured = nullptr;
    const Status status = WEFT_RUNTIME(StreamEndCapture)(native(stream), &captured);
    OwnedGraph owner(captured);
    if (graph == nullptr) return discard(status);
    check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(StreamEndCapture)));

    select(stream.device);
    std::size_t nodes = 0;
    WEFT_RUNTIME_CALL(GraphGetNodes, captured, nullptr, &nodes);
    auto* const earlier = dynamic_cast<RuntimeGraph*>(graph->get());
    if (nodes > 0 && earlier != nullptr && earlier->try_update(captured)) return earlier->keep(std::move(owner));
    graph->reset();
    if (nodes == 0) {
      *graph = std::make_unique<EmptyGraph>();
      return;
    }
    std::unique_ptr<RuntimeGraph> made = instantiate(stream.device, captured);
    made->keep(std::move(owner));
    *graph = std::move(made);
  }

 protected:
  // Returns how much a launch may ask for, beside the `fixed_bytes` that the kernel declares.
  virtual std::size_t allow_most_shared_memory(int device, KernelEntry kernel, std::size_t fixed_bytes) = 0;
  virtual Status allocate_pinned(void** data, std::size_t bytes) = 0;
  virtual Status free_pinned(void* data) noexcept = 0;
  // For these three, the device is current.
  virtual bool is_pageable(const void* data) = 0;
  virtual void fill_32_bits(NativeStream stream, void* to, std::uint32_t word, std::size_t count) = 0;
  virtual std::unique_ptr<RuntimeGraph> instantiate(int device, NativeGraph source) = 0;

  // The device is current.
  static WEFT_RUNTIME(FuncAttributes) attributes_of(KernelEntry kernel) {
    WEFT_RUNTIME(FuncAttributes) attributes{};
    const Status status = WEFT_RUNTIME(FuncGetAttributes)(&attributes, kernel);
    if (lacks_device_code(status)) throw_kernel_without_device_code(explain(status));
    check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(FuncGetAttributes)));
    return attributes;
  }

  static void check_launch(KernelEntry kernel, Status status) {
    // A stream that has been destroyed gives one of the same statuses, so the kernel alone is asked about.
    if (status != success && lacks_device_code(status)) attributes_of(kernel);
    check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(LaunchKernel)));
  }

  // What both vendors give under the same names. `version_text` spells a version as the vendor encodes it.
  template <class Properties>
  static DeviceDescription describe_from(const Properties& properties, std::string (*version_text)(int)) {
    DeviceDescription description;
    description.name = properties.name;
    int version = 0;
    WEFT_RUNTIME_CALL(DriverGetVersion, &version);
    description.driver_version = version_text(version);
    WEFT_RUNTIME_CALL(RuntimeGetVersion, &version);
    description.runtime_version = version_text(version);

    description.limits.memory_bytes = properties.totalGlobalMem;
    description.limits.lanes = properties.warpSize;
    description.limits.multiprocessors = properties.multiProcessorCount;
    description.limits.threads_per_multiprocessor = properties.maxThreadsPerMultiProcessor;
    description.limits.threads_per_block = properties.maxThreadsPerBlock;
    description.limits.blocks_per_launch = static_cast<std::uint32_t>(properties.maxGridSize[0]);
    description.limits.shared_bytes_per_block = properties.sharedMemPerBlock;
    for (std::size_t d = 0; d < 3; ++d) {
      description.block_extents[d] = static_cast<std::uint32_t>(properties.maxThreadsDim[d]);
      description.grid_extents[d] = static_cast<std::uint32_t>(properties.maxGridSize[d]);
    }
    description.registers_per_block = properties.regsPerBlock;
    if constexpr (requires { properties.regsPerMultiprocessor; })  // not in ROCm 5
      description.registers_per_multiprocessor = properties.regsPerMultiprocessor;
    description.maps_pinned_memory = description.maps_registered_memory = properties.canMapHostMemory != 0;
    description.is_integrated = properties.integrated != 0;
    return description;
  }

 private:
  // On all streams.
  static inline std::atomic<int> queued_callbacks = 0;

  static DriverEvent as_event(TimeStamp stamp) { return {stamp.device, stamp.handle}; }

  static NativeStream new_stream(int device, unsigned flags, Priority priority) {
    select(device);
    int lowest = 0, highest = 0;
    WEFT_RUNTIME_CALL(DeviceGetStreamPriorityRange, &lowest, &highest);
    const int level = priority == Priority::normal ? 0 : (priority == Priority::high ? highest : lowest);
    NativeStream stream = nullptr;
    WEFT_RUNTIME_CALL(StreamCreateWithPriority, &stream, flags, level);
    return stream;
  }

  static NativeEvent new_event(int device, unsigned flags) {
    select(device);
    NativeEvent event = nullptr;
    WEFT_RUNTIME_CALL(EventCreateWithFlags, &event, flags);
    return event;
  }

  // The handles 0 to 2 name a default stream of whichever device is current.
  static bool is_default(DriverStream stream) { return reinterpret_cast<std::uintptr_t>(stream.handle) <= 2; }

  static NativeStream unambiguous(DriverStream stream) {
    return is_default(stream) ? select(stream) : from_any_thread(stream);
  }
};

}  // namespace weft::impl::vendor
