#pragma once

#include <cstdint>
#include <new>
#include <optional>
#include <string_view>
#include <utility>
#include <weft/Base/Error.hpp>
#include <weft/Device/Driver.hpp>

namespace weft::test {

// Passes calls on to a real driver, counts what is held, and makes one chosen call fail. One thread may use it.
class FaultyDriver final : public impl::Driver {
 public:
  // The first two are thrown by any call that may throw. For the others only allocations count, and return null.
  enum class Fault : std::uint8_t { error, bad_alloc, null_once, null_from_then_on };

  explicit FaultyDriver(impl::Driver& real) : real_(real) {}

  Fault fault = Fault::error;
  int calls_until_fault = -1;
  bool has_slow_copies = false;
  // The call that failed, and the next one that could have.
  std::string_view failed_call, call_after_failure;
  int resources_held = 0;
  int zeroings = 0;
  int retirements = 0;
  int launches = 0, chains = 0, changes = 0, graph_launches = 0;
  static inline thread_local bool is_in_real_driver = false;

  const char* name() const override { return real_.name(); }
  bool is_of_backend() const override { return real_.is_of_backend(); }
  void start(const InitializationSettings& settings) override { call("start")->start(settings); }
  void stop() noexcept override { Real(real_)->stop(); }
  int device_count(const InitializationSettings& settings, std::string& why) override {
    return call("device_count")->device_count(settings, why);
  }
  impl::DeviceDescription describe(int device) override { return call("describe")->describe(device); }
  runtime::MemoryUse memory_use(int device) override { return call("memory_use")->memory_use(device); }
  void wait_for_device(int device) override { call("wait_for_device")->wait_for_device(device); }
  void make_current(int device) override { call("make_current")->make_current(device); }
  void reset(int device) override { call("reset")->reset(device); }
  bool can_access_peer(int device, int peer) override { return call("can_access_peer")->can_access_peer(device, peer); }
  void enable_peer_access(int device, int peer) override {
    call("enable_peer_access")->enable_peer_access(device, peer);
  }

  impl::DriverStream create_stream(int device, impl::Priority priority) override {
    return held(call("create_stream")->create_stream(device, priority));
  }
  impl::StreamFlags flags_of(impl::DriverStream stream) override { return call("flags_of")->flags_of(stream); }
  impl::DriverStream adopt_stream(void* handle) override { return call("adopt_stream")->adopt_stream(handle); }
  void retire(impl::DriverStream stream) noexcept override {
    ++retirements;
    Real(real_)->retire(stream);
  }
  bool keeps_faults() const override { return real_.keeps_faults(); }
  void destroy(impl::DriverStream stream) noexcept override { release()->destroy(stream); }
  bool is_idle(impl::DriverStream stream) override { return call("is_idle")->is_idle(stream); }
  void wait(impl::DriverStream stream) override { call("wait for a stream")->wait(stream); }

  impl::DriverEvent create_event(int device) override { return held(call("create_event")->create_event(device)); }
  impl::DriverEvent create_sleeping_event(int device) override {
    return held(call("create_sleeping_event")->create_sleeping_event(device));
  }
  void destroy(impl::DriverEvent event) noexcept override { release()->destroy(event); }
  void record(impl::DriverEvent event, impl::DriverStream stream) override {
    call("record an event")->record(event, stream);
  }
  bool has_happened(impl::DriverEvent event) override { return call("has_happened")->has_happened(event); }
  void wait(impl::DriverEvent event) override { call("wait for an event")->wait(event); }
  void order_after(impl::DriverStream stream, impl::DriverEvent event) override {
    call("order_after")->order_after(stream, event);
  }

  impl::TimeStamp create_stamp(int device) override { return held(call("create a stamp")->create_stamp(device)); }
  void destroy(impl::TimeStamp stamp) noexcept override { release()->destroy(stamp); }
  void record(impl::TimeStamp stamp, impl::DriverStream stream) override {
    call("record a stamp")->record(stamp, stream);
  }
  std::optional<std::int64_t> nanoseconds_between(impl::TimeStamp first, impl::TimeStamp second) override {
    return call("read a stamp")->nanoseconds_between(first, second);
  }
  Tool* markers() override { return real_.markers(); }

  void* allocate(int device, impl::MemoryKind kind, std::size_t bytes) override {
    if (!throws() && is_due("allocate")) return nullptr;
    void* const data = call("allocate")->allocate(device, kind, bytes);
    return data != nullptr ? held(data) : nullptr;
  }
  void deallocate(int device, impl::MemoryKind kind, void* data) noexcept override {
    release()->deallocate(device, kind, data);
  }
  void* register_memory(int device, void* data, std::size_t bytes) override {
    return held(call("register_memory")->register_memory(device, data, bytes));
  }
  void unregister_memory(int device, void* data) noexcept override { release()->unregister_memory(device, data); }
  bool lock_pages(int device, void* pages, std::size_t bytes) noexcept override {
    return (throws() || !is_due("lock_pages")) && Real(real_)->lock_pages(device, pages, bytes) && held(true);
  }
  bool unlock_pages(int device, void* pages) noexcept override { return release()->unlock_pages(device, pages); }
  std::size_t atomic_stride() const override { return real_.atomic_stride(); }

  void copy(impl::DriverStream stream, void* to, const void* from, std::size_t bytes) override {
    call("copy")->copy(stream, to, from, bytes);
  }
  void fill(impl::DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes,
            std::size_t count) override {
    zeroings += word == 0 ? 1 : 0;
    call("fill")->fill(stream, to, word, word_bytes, count);
  }
  void call_back(impl::DriverStream stream, impl::HostCallback& callback) override {
    call("call_back")->call_back(stream, callback);
  }
  std::unique_ptr<impl::LoadedModule> load_module(int device, const impl::ModuleImage& image) override {
    return call("load_module")->load_module(device, image);
  }

  void write_symbol(int device, impl::DeviceSymbol symbol, const void* value, std::size_t bytes) override {
    call("write_symbol")->write_symbol(device, symbol, value, bytes);
  }
  impl::KernelLimits prepare(int device, impl::KernelEntry kernel) override {
    return call("prepare")->prepare(device, kernel);
  }
  void launch(impl::DriverStream stream, impl::KernelEntry kernel, const impl::LaunchShape& shape,
              const impl::KernelArguments& arguments) override {
    call("launch")->launch(stream, kernel, shape, arguments);
    ++launches;
  }
  bool can_overlap(int device, impl::KernelCode kernel) override { return real_.can_overlap(device, kernel); }
  bool prefers_small_kernels() const override { return has_slow_copies; }
  bool has_chains() const override { return real_.has_chains(); }
  std::unique_ptr<impl::KernelChain> chain(int device, std::span<const impl::KernelCall> calls) override {
    auto made = std::make_unique<Chain>(*this);
    made->real = call("chain")->chain(device, calls);
    ++chains;
    return made;
  }

  std::size_t most_capture_streams() const override { return real_.most_capture_streams(); }
  impl::DriverStream create_independent_stream(int device, impl::Priority priority) override {
    return held(call("create_independent_stream")->create_independent_stream(device, priority));
  }
  bool is_capturing(impl::DriverStream stream) override { return call("is_capturing")->is_capturing(stream); }
  void begin_capture(impl::DriverStream stream) override {
    call("begin_capture")->begin_capture(stream);
    ++resources_held;
  }
  // As with a vendor, the capture is over even if this fails.
  void end_capture(impl::DriverStream stream, std::unique_ptr<impl::CapturedGraph>* graph) override {
    const Real real = release();
    const bool fails = graph != nullptr && throws() && is_due("end_capture");
    if (graph == nullptr || fails) real->end_capture(stream, nullptr);
    if (fails) throw_fault();
    if (graph == nullptr) return;
    if (*graph == nullptr) *graph = std::make_unique<Graph>(*this);
    real->end_capture(stream, &static_cast<Graph&>(**graph).real);
  }

 private:
  // The real driver, for the length of a call.
  class Real {
   public:
    explicit Real(impl::Driver& driver) : driver_(driver), was_in_(std::exchange(is_in_real_driver, true)) {}
    Real(const Real&) = delete;
    Real& operator=(const Real&) = delete;
    ~Real() { is_in_real_driver = was_in_; }

    impl::Driver* operator->() const { return &driver_; }

   private:
    impl::Driver& driver_;
    bool was_in_;
  };

  template <class Interface>
  struct Wrapped : Interface {
    explicit Wrapped(FaultyDriver& owner) : driver(owner) { ++driver.resources_held; }
    ~Wrapped() override {
      const Real inside = driver.release();
      real.reset();
    }

    void launch(impl::DriverStream stream) override {
      const Real inside = driver.call("launch a graph");
      real->launch(stream);
      ++driver.graph_launches;
    }

    FaultyDriver& driver;
    std::unique_ptr<Interface> real;
  };
  using Graph = Wrapped<impl::CapturedGraph>;

  struct Chain final : Wrapped<impl::KernelChain> {
    using Wrapped::Wrapped;

    void change(std::size_t place, const impl::KernelCall& changed) override {
      const Real inside = driver.call("change a chain");
      real->change(place, changed);
      ++driver.changes;
    }
  };

  bool throws() const { return fault == Fault::error || fault == Fault::bad_alloc; }

  bool is_due(std::string_view name) {
    if (!failed_call.empty() && call_after_failure.empty()) call_after_failure = name;
    if (calls_until_fault < 0) return false;
    const bool is_now = calls_until_fault == 0;
    if (!is_now || fault != Fault::null_from_then_on) --calls_until_fault;
    if (is_now) failed_call = name;
    return is_now;
  }

  [[noreturn]] void throw_fault() const {
    if (fault == Fault::bad_alloc) throw std::bad_alloc();
    throw Error("an injected fault");
  }

  Real call(std::string_view name) {
    if (throws() && is_due(name)) throw_fault();
    return Real(real_);
  }

  Real release() {
    --resources_held;
    return Real(real_);
  }

  template <class Resource>
  Resource held(Resource resource) {
    ++resources_held;
    return resource;
  }

  impl::Driver& real_;
};

}  // namespace weft::test
