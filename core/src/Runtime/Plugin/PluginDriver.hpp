#pragma once

#include <weft/Device/Plugin/weft_plugin.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/Device/Driver.hpp>
#include <weft/Runtime/Plugin/OpenPlugin.hpp>
#include <weft/Runtime/Plugin/PluginAddresses.hpp>

namespace weft::impl {

// The Driver of a table that `open_plugin` has checked.
class PluginDriver final : public Driver {
 public:
  explicit PluginDriver(std::unique_ptr<const PluginTables> checked)
      : tables_(std::move(checked)), table_(tables_->whole()) {}

  const PluginTables& tables() const { return *tables_; }
  const WeftPlugin& table() const { return table_; }
  PluginAddresses& addresses() { return addresses_; }
  static WeftStream* handle_of(DriverStream stream) { return static_cast<WeftStream*>(stream.handle); }

  // Throws, with the plug-in's reason, unless the status is OK.
  void check(WeftStatus status, std::string_view call) const;
  // The same, but `answer` gives false.
  bool succeeded(WeftStatus status, WeftStatus answer, std::string_view call) const;

  // For a table that has `tracing`. The driver's `stop` also stops it.
  void start_tracing();
  void stop_tracing() noexcept;
  // Likewise for `trace_collection`.
  void start_collecting();
  void stop_collecting() noexcept;

  const char* name() const override { return table_.name; }
  void start(const InitializationSettings& settings) override;
  void stop() noexcept override;

  int device_count(const InitializationSettings& settings, std::string& why_none) override;
  DeviceDescription describe(int device) override;
  runtime::MemoryUse memory_use(int device) override;
  void wait_for_device(int device) override;
  void reset(int device) override;
  bool can_access_peer(int device, int peer) override;
  void enable_peer_access(int device, int peer) override;

  DriverStream create_stream(int device, Priority priority) override;
  DriverStream create_independent_stream(int device, Priority priority) override;
  void destroy(DriverStream stream) noexcept override;
  bool is_idle(DriverStream stream) override;
  void wait(DriverStream stream) override;
  bool keeps_faults() const override { return false; }

  DriverEvent create_event(int device) override;
  DriverEvent create_sleeping_event(int device) override;
  void destroy(DriverEvent event) noexcept override;
  void record(DriverEvent event, DriverStream stream) override;
  bool has_happened(DriverEvent event) override;
  void wait(DriverEvent event) override;
  void order_after(DriverStream stream, DriverEvent event) override;

  TimeStamp create_stamp(int device) override;
  void destroy(TimeStamp stamp) noexcept override;
  void record(TimeStamp stamp, DriverStream stream) override;
  std::optional<std::int64_t> nanoseconds_between(TimeStamp first, TimeStamp second) override;

  void* allocate(int device, MemoryKind kind, std::size_t bytes) override;
  void deallocate(int device, MemoryKind kind, void* data) noexcept override;
  void* register_memory(int device, void* data, std::size_t bytes) override;
  void unregister_memory(int device, void* data) noexcept override;

  void copy(DriverStream stream, void* to, const void* from, std::size_t bytes) override;
  void fill(DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) override;
  void call_back(DriverStream stream, HostCallback& callback) override;

  std::unique_ptr<LoadedModule> load_module(int device, const ModuleImage& image) override;

  // These need a table that has `graphs`, but for `is_capturing`.
  std::size_t most_capture_streams() const override { return 1; }
  void begin_capture(DriverStream stream) override;
  void end_capture(DriverStream stream, std::unique_ptr<CapturedGraph>* graph) override;
  bool is_capturing(DriverStream stream) override;

 private:
  // A plug-in's events happen once, and a Driver's are recorded again and again: a Driver's points to its latest.
  using Occurrence = std::shared_ptr<WeftEvent>;
  // What the handle of a DriverEvent or a TimeStamp points to.
  struct Mark {
    std::uint32_t flags;  // WEFT_EVENT_...
    Occurrence latest = {};
  };

  DriverStream new_stream(int device, Priority priority, std::uint32_t flags);
  Occurrence new_occurrence(DriverStream stream, std::uint32_t flags) const;
  Occurrence latest(void* handle);
  void record_mark(void* handle, DriverStream stream);
  bool has_happened(const Occurrence& occurrence) const;
  std::string reason(WeftStatus status) const;

  std::unique_ptr<const PluginTables> tables_;
  const WeftPlugin& table_;
  PluginAddresses addresses_;
  std::mutex events_mutex_;
  std::mutex streams_mutex_;
  std::vector<DriverStream> streams_;
  std::unique_ptr<Tool> tracer_;
  std::atomic<bool> is_collecting_ = false;
  bool is_started_ = false;
};

}  // namespace weft::impl
