#include <atomic>
#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Graph/Recorder.hpp>
#include <weft/Process/Deferral.hpp>
#include <weft/Process/KernelNames.hpp>

namespace weft::impl {
namespace {

constinit thread_local Recorder* recorder_of_thread = nullptr;

[[gnu::noinline]] void run_watched_kernel(Internal& instance, const CallType& type, std::string_view label,
                                          const Operands& operands, Replay replay) {
  const KernelNames names = label.empty() ? take_kernel_names(type.functor_id, type.tag_id) : KernelNames{label, {}};
  const ActivityInfo info{type.activity,           names.types,
                          instance_info(instance), type.range(operands.work),
                          names.readable,          replay == Replay::writes_variable};
  const ToolScope scope(info, instance);
  type.run(instance, sim::has_checks && instance.is_gpu() ? info.name() : label, operands);
}

void run_call(Internal& instance, const CallType& type, std::string_view label, const Operands& operands,
              Replay replay) {
  if (wants_kernel_names() && type.is_kernel()) [[unlikely]]
    run_watched_kernel(instance, type, label, operands, replay);
  else type.run(instance, label, operands);
}

[[gnu::noinline]] void record_or_watch(Internal& instance, const CallType& type, std::string_view label,
                                       const Operands& operands, Replay replay) {
  if (Recorder* const recorder = recorder_of_thread; recorder != nullptr) {
    if (replay != Replay::captured && instance.is_capturing())
      fail(quote(label), " cannot be captured, since it waits or must be made anew each time; record it instead");
    if (recorder->instance == &instance) {
      if (replay == Replay::writes_variable && !recorder->allows_variables)
        fail("the kernel ", quote(label), " cannot be recorded, since its result is a variable; give it a View");
      recorder->calls.emplace_back(type, label, operands, replay);
      return;
    }
  }
  run_call(instance, type, label, operands, replay);
}

}  // namespace

constinit int recording_threads = 0;

RecordedCall::RecordedCall(const CallType& type, std::string_view label, const Operands& operands, Replay replay)
    : type_(&type),
      label_(label),
      replay_(replay),
      work_(copy_of(type.work, operands.work)),
      functor_(copy_of(type.functor, operands.functor)),
      reduction_(copy_of(type.reduction, operands.reduction)) {}

std::shared_ptr<void> RecordedCall::copy_of(const OperandType& type, const void* object) const {
  if (object == nullptr) return nullptr;
  if (!type.is_copyable) fail(quote(label_), " cannot be recorded, since its functor or an argument cannot be copied");
  const std::align_val_t alignment{type.alignment};
  std::shared_ptr<void> storage(::operator new(type.bytes, alignment),
                                [alignment](void* bytes) { ::operator delete(bytes, alignment); });
  if (type.copy_or_destroy == nullptr) {
    std::memcpy(storage.get(), object, type.bytes);
    return storage;
  }
  type.copy_or_destroy(storage.get(), object);
  return {storage.get(), [storage, destroy = type.copy_or_destroy](void* copy) { destroy(copy, nullptr); }};
}

void RecordedCall::run(Internal& instance) const {
  run_call(instance, *type_, label_, {work_.get(), functor_.get(), reduction_.get()}, replay_);
}

Recorder::Recorder(const Internal* recorded, bool may_write_variables)
    : instance(recorded), allows_variables(may_write_variables) {
  refuse_during_any_recording("building or instantiating a graph");
  recorder_of_thread = this;
  ++std::atomic_ref(recording_threads);
}

Recorder::~Recorder() {
  --std::atomic_ref(recording_threads);
  recorder_of_thread = nullptr;
}

bool is_making_graph() noexcept { return recorder_of_thread != nullptr; }

bool is_capturing_graph() noexcept { return is_making_graph() && recorder_of_thread->instance == nullptr; }

void spoil_graph() noexcept { recorder_of_thread->is_spoilt_ = true; }

void defer_release(std::function<void()> release) {
  struct Deferred {
    std::function<void()> call;
    ~Deferred() {
      if (call) call();
    }
  };
  const auto deferred = std::make_shared<Deferred>();
  recorder_of_thread->holdings.push_back(deferred);
  // Last, so that it is not called if this throws.
  deferred->call = std::move(release);
}

void Recorder::require_unspoilt() const {
  if (is_spoilt_) throw std::bad_alloc();
}

bool is_recording(const Internal& instance) noexcept {
  return recorder_of_thread != nullptr && recorder_of_thread->instance == &instance;
}

void throw_unrecordable(std::string_view action) {
  fail(action, " is not allowed while a graph is being recorded: recorded work runs only when the graph is submitted");
}

void keep_if_recording(SharedRecord* record) {
  if (recorder_of_thread != nullptr && record != nullptr)
    recorder_of_thread->holdings.push_back(std::make_shared<SharedHandle>(SharedHandle::share(*record)));
}

void run_or_record(Internal& instance, const CallType& type, std::string_view label, const Operands& operands,
                   Replay replay) {
  if (any_thread_records() || wants_kernel_names()) [[unlikely]]
    record_or_watch(instance, type, label, operands, replay);
  else type.run(instance, label, operands);
}

}  // namespace weft::impl
