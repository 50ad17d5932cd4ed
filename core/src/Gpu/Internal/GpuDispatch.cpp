#include <algorithm>
#include <weft/Atomics/DeviceGlobals.hpp>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Gpu/Internal/GpuDispatch.hpp>
#include <weft/Gpu/Internal/GpuInternal.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Process/KernelNames.hpp>

namespace weft::impl {

GpuDispatch::GpuDispatch(Internal& instance, std::string_view label)
    : internal_(static_cast<GpuInternal&>(instance)), limits_(internal_.device().description().limits), label_(label) {
  refuse_if_forked(WEFT_IMPL_GPU_NAME);
}

GpuDispatch::~GpuDispatch() {
  if (holds_workspace_) internal_.workspace().mutex().unlock();
}

template <class Step>
auto GpuDispatch::with_workspace(const Step& step) {
  Workspace& workspace = internal_.workspace();
  if (!holds_workspace_) workspace.mutex().lock();
  holds_workspace_ = true;
  try {
    return step(workspace);
  } catch (const Error&) {
    rethrow_during("running the kernel", label_);
  }
}

GpuCounters* GpuDispatch::counters() {
  return with_workspace([](Workspace& workspace) { return workspace.counters(); });
}

void* GpuDispatch::scratch(std::size_t bytes) {
  return with_workspace([&](Workspace& workspace) { return workspace.scratch(bytes); });
}

Slices GpuDispatch::team_scratch(std::size_t slice_bytes, std::uint32_t wanted) {
  return with_workspace([&](Workspace& workspace) { return workspace.team_scratch(slice_bytes, wanted); });
}

std::uint64_t* GpuDispatch::scan_flags(std::size_t words) {
  return with_workspace([&](Workspace& workspace) { return workspace.scan_flags(words); });
}

Mailbox GpuDispatch::mailbox(std::size_t bytes) {
  has_mailbox_ = true;
  return with_workspace([&](Workspace& workspace) {
    refuse_if_recording(internal_, "a result on the host");
    return workspace.mailbox(bytes);
  });
}

const void* GpuDispatch::upload(const void* functor, std::size_t bytes) {
  return with_workspace([&](Workspace& workspace) { return workspace.upload(functor, bytes); });
}

void GpuDispatch::await_mailbox() {
  with_workspace([&](Workspace& workspace) { workspace.await_mailbox(limits_.host_can_poll); });
}

void GpuDispatch::await_stream() {
  with_workspace([](Workspace& workspace) { workspace.await_mailbox(false); });
}

bool GpuDispatch::load(KernelCode code) const {
  if (code.entry == nullptr)
    fail("a kernel for ", internal_.space_name(), " is in a file that the device compiler did not compile; link its ",
         "target to Weft::weft, or compile it with weft-cxx");
  // Not at start-up: a library that is loaded later registers its globals before its kernels are known to the runtime.
  const DeviceContext& device = internal_.device();
  if (device.globals_set != RegisteredGlobals::count()) [[unlikely]]
    static_cast<GpuBackend&>(gpu_backend()).set_registered_globals(device.id());
  if (code.file == nullptr) return false;
  if (const auto known = device.can_overlap(*code.file)) [[likely]]
    return *known;
  static_cast<GpuBackend&>(gpu_backend()).set_globals(device.id(), code.file->globals);
  const bool can_overlap = device.driver().can_overlap(device.id(), code);
  device.note_loaded(*code.file, can_overlap);
  return can_overlap;
}

void GpuDispatch::rethrow_naming(const char* action, const std::type_info* functor) const {
  rethrow_during(action, label_.empty() && functor != nullptr ? label_from_types(functor) : label_);
}

KernelLimits GpuDispatch::prepare(KernelCode code, const std::type_info* functor) try {
  load(code);
  return internal_.device().prepare(code.entry);
} catch (const Error&) {
  rethrow_naming("preparing the kernel", functor);
}

void GpuDispatch::launch(KernelCode code, const std::type_info* functor, LaunchShape shape,
                         const KernelArguments& arguments) try {
  if (is_recording(internal_)) refuse_if_recording(internal_, "this call");
  if (load(code) && internal_.is_private() && internal_.device().lets_kernels_overlap())
    shape.last_wave = shape.blocks - std::min(shape.blocks, limits_.resident_blocks(shape.threads));
  internal_.launch({code.entry, shape, {arguments.kernel, arguments.body, label_}}, functor, has_mailbox_);
} catch (const Error&) {
  rethrow_naming("launching the kernel", functor);
}

void throw_scan_too_long(std::string_view label, std::uint64_t count, std::uint64_t most) {
  fail("the scan ", quote(label), " has ", count, " indices, but with its value type a GPU takes at most ", most);
}

}  // namespace weft::impl
