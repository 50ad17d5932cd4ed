#include <algorithm>
#include <exception>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Runtime/Extensions/Operands.hpp>
#include <weft/Runtime/Extensions/Tracing.hpp>
#include <weft/Tools/Profiler.hpp>

namespace weft::impl {
namespace {

using runtime::TraceRecord;

// No exception may pass through the plug-in.
struct CollectedRecords {
  std::vector<TraceRecord> records;
  std::exception_ptr failure;

  static void take(void* self, const WeftTraceRecord* record) noexcept try {
    using Kind = TraceRecord::Kind;
    static_cast<CollectedRecords*>(self)->records.push_back(
        {record->kind == WEFT_WORK_KERNEL ? Kind::kernel
         : record->kind == WEFT_WORK_COPY ? Kind::copy
         : record->kind == WEFT_WORK_FILL ? Kind::fill
                                          : Kind::other,
         record->name != nullptr ? record->name : "", record->device, record->stream, record->start_nanoseconds,
         std::max(record->start_nanoseconds, record->end_nanoseconds), record->bytes});
  } catch (const std::bad_alloc&) {
    static_cast<CollectedRecords*>(self)->failure = std::current_exception();
  }
};

std::string label_in_trace(const PluginDriver& driver, const TraceRecord& record) {
  constexpr const char* kinds[] = {"work", "kernel", "copy", "fill"};
  return concatenate(driver.name(), " device ", record.device, ": ",
                     record.name.empty() ? kinds[static_cast<int>(record.kind)] : record.name.c_str());
}

}  // namespace
}  // namespace weft::impl

namespace weft::runtime {

Tracing::Tracing(const Platform& platform) : driver_(impl::plugin_with(platform, &Extensions::tracing, "tracing")) {
  impl::require_running("tracing");
  driver_.start_tracing();
}

Tracing::~Tracing() { driver_.stop_tracing(); }

TraceCollector::TraceCollector(const Platform& platform)
    : driver_(impl::plugin_with(platform, &Extensions::trace_collection, "trace_collection")) {
  impl::require_running("collecting a trace");
  driver_.start_collecting();
}

TraceCollector::~TraceCollector() {
  if (impl::is_forked()) return;
  try {
    if (is_initialized()) for_each([](const TraceRecord& /*record*/) {});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the program did not ask for these records
  }
  driver_.stop_collecting();
}

void TraceCollector::for_each(const std::function<void(const TraceRecord&)>& take) const {
  impl::require_running("collecting a trace");
  impl::refuse_if_forked("a trace collector");
  impl::refuse_in_callback("collecting a trace");
  impl::CollectedRecords collected;
  driver_.check(driver_.table().trace_collection->collect(impl::CollectedRecords::take, &collected), "collect a trace");
  if (collected.failure) std::rethrow_exception(collected.failure);
  std::ranges::sort(collected.records, {}, [](const TraceRecord& record) {
    return std::pair(record.start_nanoseconds, record.end_nanoseconds);
  });
  for (const TraceRecord& record : collected.records) {
    if (impl::Profiler* const profiler = impl::Profiler::tracing())
      profiler->add_to_trace(impl::label_in_trace(driver_, record), record.start_nanoseconds, record.end_nanoseconds);
    take(record);
  }
}

}  // namespace weft::runtime
