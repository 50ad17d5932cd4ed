#include <algorithm>
#include <cstring>
#include <exception>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>

namespace weft::impl {

std::string PluginDriver::reason(WeftStatus status) const {
  const char* const text = table_.last_error();
  return text != nullptr && *text != '\0' ? text : concatenate("it gave the status ", status, " and no reason");
}

void PluginDriver::check(WeftStatus status, std::string_view call) const {
  if (status == WEFT_STATUS_OK) return;
  if (status == WEFT_STATUS_OUT_OF_MEMORY) fail<OutOfMemory>(name(), " has too little memory to ", call);
  fail(name(), " could not ", call, ": ", reason(status));
}

bool PluginDriver::succeeded(WeftStatus status, WeftStatus answer, std::string_view call) const {
  if (status != answer) check(status, call);
  return status == WEFT_STATUS_OK;
}

void PluginDriver::start(const InitializationSettings& /*settings*/) {
  if (!is_started_ && table_.start != nullptr) check(table_.start(), "start");
  is_started_ = true;
}

void PluginDriver::stop() noexcept {
  stop_tracing();
  stop_collecting();
  if (std::exchange(is_started_, false) && table_.stop != nullptr) table_.stop();
}

int PluginDriver::device_count(const InitializationSettings& /*settings*/, std::string& why_none) {
  std::int32_t count = 0;
  const WeftStatus status = table_.device_count(&count);
  if (status == WEFT_STATUS_OK && count > 0) return count;
  why_none = status == WEFT_STATUS_OK ? "the plug-in found none" : reason(status);
  return 0;
}

DeviceDescription PluginDriver::describe(int device) {
  WeftDeviceInfo info{};
  info.size = sizeof info;
  check(table_.describe(device, &info), "describe a device");
  const auto text = [](const auto& field) { return std::string(field, strnlen(field, sizeof field)); };

  DeviceDescription description;
  description.name = text(info.name);
  description.capability = text(info.capability);
  description.driver_version = text(info.driver_version);
  description.runtime_version = text(info.runtime_version);
  description.limits = {.lanes = info.lanes,
                        .multiprocessors = info.multiprocessors,
                        .threads_per_multiprocessor = info.threads_per_multiprocessor,
                        .threads_per_block = info.threads_per_block,
                        .blocks_per_launch = info.grid_extents[0],
                        .shared_bytes_per_block = info.shared_bytes_per_block,
                        .shared_bytes_on_request = info.shared_bytes_per_block,
                        .shared_bytes_per_multiprocessor = info.shared_bytes_per_block,
                        .memory_bytes = info.memory_bytes};
  std::ranges::copy(info.block_extents, description.block_extents.begin());
  std::ranges::copy(info.grid_extents, description.grid_extents.begin());
  description.registers_per_block = info.registers_per_block;
  description.registers_per_multiprocessor = info.registers_per_multiprocessor;
  description.has_fp16 = info.has_fp16 != 0;
  description.has_bf16 = info.has_bf16 != 0;
  description.has_tensor_cores = info.has_tensor_cores != 0;
  description.maps_pinned_memory = info.maps_pinned_memory != 0;
  description.maps_registered_memory = info.maps_registered_memory != 0;
  description.has_unified_memory = info.has_unified_memory != 0;
  description.blocks_per_multiprocessor = info.blocks_per_multiprocessor;
  description.vector_bytes = info.vector_bytes;
  description.is_integrated = info.is_integrated != 0;
  return description;
}

runtime::MemoryUse PluginDriver::memory_use(int device) {
  std::uint64_t free_bytes = 0, total_bytes = 0;
  check(table_.memory_use(device, &free_bytes, &total_bytes), "measure a device's memory");
  return {free_bytes, total_bytes};
}

void PluginDriver::wait_for_device(int device) {
  // Events, since a stream may be destroyed during the wait.
  std::vector<Occurrence> ends;
  // One stream's failure must not cut short the wait for the others.
  std::exception_ptr first_failure;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const Error&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  };
  {
    const std::lock_guard lock(streams_mutex_);
    for (const DriverStream stream : streams_)
      attempt([&] {
        if (stream.device == device && !is_idle(stream)) ends.push_back(new_occurrence(stream, 0));
      });
  }
  for (const Occurrence& end : ends) attempt([&] { check(table_.wait_for_event(end.get()), "wait for a device"); });
  if (first_failure) std::rethrow_exception(first_failure);
}

void PluginDriver::reset(int device) {
  if (table_.reset != nullptr) check(table_.reset(device), "reset a device");
}

bool PluginDriver::can_access_peer(int device, int peer) {
  std::int32_t can = 0;
  if (table_.can_access_peer != nullptr) check(table_.can_access_peer(device, peer, &can), "ask about peer access");
  return can != 0;
}

void PluginDriver::enable_peer_access(int device, int peer) {
  if (table_.enable_peer_access != nullptr) check(table_.enable_peer_access(device, peer), "enable peer access");
}

DriverStream PluginDriver::create_stream(int device, Priority priority) { return new_stream(device, priority, 0); }

DriverStream PluginDriver::create_independent_stream(int device, Priority priority) {
  return new_stream(device, priority, WEFT_STREAM_NON_BLOCKING);
}

DriverStream PluginDriver::new_stream(int device, Priority priority, std::uint32_t flags) {
  const std::int32_t level = priority == Priority::high  ? WEFT_PRIORITY_HIGH
                             : priority == Priority::low ? WEFT_PRIORITY_LOW
                                                         : WEFT_PRIORITY_NORMAL;
  WeftStream* stream = nullptr;
  check(flags != 0 && table_.create_stream_with_flags != nullptr
            ? table_.create_stream_with_flags(device, level, flags, &stream)
            : table_.create_stream(device, level, &stream),
        "create a stream");
  const std::lock_guard lock(streams_mutex_);
  return streams_.emplace_back(DriverStream{device, stream});
}

void PluginDriver::destroy(DriverStream stream) noexcept {
  {
    const std::lock_guard lock(streams_mutex_);
    std::erase_if(streams_, [&](DriverStream each) { return each.handle == stream.handle; });
  }
  table_.destroy_stream(handle_of(stream));
}

bool PluginDriver::is_idle(DriverStream stream) {
  return succeeded(table_.query_stream(handle_of(stream)), WEFT_STATUS_NOT_READY, "query a stream");
}

void PluginDriver::wait(DriverStream stream) {
  check(table_.wait_for_stream(handle_of(stream)), "finish a stream's work");
}

PluginDriver::Occurrence PluginDriver::new_occurrence(DriverStream stream, std::uint32_t flags) const {
  WeftEvent* event = nullptr;
  const bool has_other_flags = (flags & ~std::uint32_t{WEFT_EVENT_TIMED}) != 0;
  check(has_other_flags && table_.record_event_with_flags != nullptr
            ? table_.record_event_with_flags(handle_of(stream), flags, &event)
            : table_.record_event(handle_of(stream), (flags & WEFT_EVENT_TIMED) != 0 ? 1 : 0, &event),
        "record an event");
  return {event, table_.release_event};
}

PluginDriver::Occurrence PluginDriver::latest(void* handle) {
  const std::lock_guard lock(events_mutex_);
  return static_cast<Mark*>(handle)->latest;
}

void PluginDriver::record_mark(void* handle, DriverStream stream) {
  Mark& mark = *static_cast<Mark*>(handle);
  Occurrence occurrence = new_occurrence(stream, mark.flags);
  const std::lock_guard lock(events_mutex_);
  mark.latest.swap(occurrence);
}

bool PluginDriver::has_happened(const Occurrence& occurrence) const {
  return !occurrence || succeeded(table_.query_event(occurrence.get()), WEFT_STATUS_NOT_READY, "query an event");
}

DriverEvent PluginDriver::create_event(int device) { return {device, new Mark{0}}; }

DriverEvent PluginDriver::create_sleeping_event(int device) { return {device, new Mark{WEFT_EVENT_SLEEPS_IN_WAITS}}; }

void PluginDriver::destroy(DriverEvent event) noexcept { delete static_cast<Mark*>(event.handle); }

void PluginDriver::record(DriverEvent event, DriverStream stream) { record_mark(event.handle, stream); }

bool PluginDriver::has_happened(DriverEvent event) { return has_happened(latest(event.handle)); }

void PluginDriver::wait(DriverEvent event) {
  if (const Occurrence awaited = latest(event.handle)) check(table_.wait_for_event(awaited.get()), "wait for an event");
}

void PluginDriver::order_after(DriverStream stream, DriverEvent event) {
  if (const Occurrence awaited = latest(event.handle))
    check(table_.order_after(handle_of(stream), awaited.get()), "order a stream after an event");
}

TimeStamp PluginDriver::create_stamp(int device) { return {device, new Mark{WEFT_EVENT_TIMED}}; }

void PluginDriver::destroy(TimeStamp stamp) noexcept { delete static_cast<Mark*>(stamp.handle); }

void PluginDriver::record(TimeStamp stamp, DriverStream stream) { record_mark(stamp.handle, stream); }

std::optional<std::int64_t> PluginDriver::nanoseconds_between(TimeStamp first, TimeStamp second) {
  const Occurrence from = latest(first.handle), to = latest(second.handle);
  if (!from || !to || !has_happened(from) || !has_happened(to)) return std::nullopt;
  std::int64_t nanoseconds = 0;
  check(table_.nanoseconds_between(from.get(), to.get(), &nanoseconds), "read a timer");
  return nanoseconds;
}

void* PluginDriver::allocate(int device, MemoryKind kind, std::size_t bytes) {
  const std::int32_t wanted = kind == MemoryKind::device   ? WEFT_MEMORY_DEVICE
                              : kind == MemoryKind::shared ? WEFT_MEMORY_UNIFIED
                                                           : WEFT_MEMORY_PINNED;
  WeftMemory* memory = nullptr;
  void* host = nullptr;
  if (!succeeded(table_.allocate(device, wanted, bytes, &memory, &host), WEFT_STATUS_OUT_OF_MEMORY, "allocate memory"))
    return nullptr;
  if (kind != MemoryKind::device && host == nullptr) {
    table_.deallocate(memory);
    fail(name(), " gave pinned or unified memory no address on the host");
  }
  void* const address = addresses_.add(memory, kind != MemoryKind::device ? host : nullptr, bytes);
  if (address == nullptr) table_.deallocate(memory);
  return address;
}

void PluginDriver::deallocate(int /*device*/, MemoryKind /*kind*/, void* data) noexcept {
  table_.deallocate(addresses_.remove(data));
}

void* PluginDriver::register_memory(int device, void* data, std::size_t bytes) {
  if (table_.register_memory == nullptr) return data;
  WeftMemory* memory = nullptr;
  check(table_.register_memory(device, data, bytes, &memory), "register memory");
  if (addresses_.add(memory, data, bytes) != nullptr) return data;
  table_.unregister_memory(memory);
  fail(name(), " could not register memory: some of it is already pinned or registered");
}

void PluginDriver::unregister_memory(int /*device*/, void* data) noexcept {
  if (table_.unregister_memory != nullptr) table_.unregister_memory(addresses_.remove(data));
}

void PluginDriver::copy(DriverStream stream, void* to, const void* from, std::size_t bytes) {
  if (bytes > 0)
    check(table_.copy(handle_of(stream), addresses_.locate(to, bytes), addresses_.locate(from, bytes), bytes), "copy");
}

void PluginDriver::fill(DriverStream stream, void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count) {
  if (count > 0)
    check(table_.fill(handle_of(stream), addresses_.locate(to, word_bytes * count), word, word_bytes, count),
          "fill memory");
}

void PluginDriver::call_back(DriverStream stream, HostCallback& callback) {
  const auto run = [](void* data) { static_cast<HostCallback*>(data)->run(); };
  check(table_.call_back(handle_of(stream), run, &callback), "queue a callback");
}

}  // namespace weft::impl
