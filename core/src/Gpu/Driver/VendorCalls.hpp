// Checked calls to a vendor's runtime library, as far as CUDA's and HIP's differ only in their prefix. A vendor's file
// includes its runtime header, defines WEFT_RUNTIME(name) to add that prefix, and then includes this.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/Driver.hpp>

#define WEFT_RUNTIME_NAME(call) WEFT_IMPL_EXPANDED_TEXT(call)
// Calls the runtime, and throws if that fails.
#define WEFT_RUNTIME_CALL(name, ...) check(WEFT_RUNTIME(name)(__VA_ARGS__), WEFT_RUNTIME_NAME(WEFT_RUNTIME(name)))
// The same for a call that waits for work or asks about it. It gives whether the work is done.
#define WEFT_RUNTIME_AWAIT(name, ...) is_ready(WEFT_RUNTIME(name)(__VA_ARGS__), WEFT_RUNTIME_NAME(WEFT_RUNTIME(name)))

namespace weft::impl::vendor {

using Status = WEFT_RUNTIME(Error_t);
using NativeStream = WEFT_RUNTIME(Stream_t);
using NativeEvent = WEFT_RUNTIME(Event_t);
inline constexpr Status success = WEFT_RUNTIME(Success);

// Each vendor defines these, which say what a status means.
// A kernel faulted, after which the runtime refuses all work.
bool is_kernel_fault(Status status);
// The runtime's own exit handler has run.
bool has_shut_down(Status status);
// Of a call that was given a kernel or a device variable: the runtime has no code for it on this device.
bool lacks_device_code(Status status);

// Keeps a status that has been dealt with from reaching the program's own check for the last error.
inline void discard(Status status) noexcept {
  if (status != success) static_cast<void>(WEFT_RUNTIME(GetLastError)());
}

inline std::string explain(Status status) {
  discard(status);
  return concatenate(WEFT_RUNTIME(GetErrorName)(status), " (", WEFT_RUNTIME(GetErrorString)(status), ")");
}

inline void check(Status status, std::string_view call) {
  if (status == success) [[likely]]
    return;
  refuse_if_forked(WEFT_IMPL_GPU_NAME);
  if (has_shut_down(status))
    fail(call, " came after ", WEFT_IMPL_GPU_NAME,
         " had shut down for the program's exit; an exit handler or a static ",
         "object that uses the GPU must be set up after weft::initialize");
  fail(call, " failed with ", explain(status),
       is_kernel_fault(status) ? "; a kernel faulted, and the device cannot be used again in this process" : "");
}

// For a call that waits for work or asks about it. Once the runtime has shut down, none is left.
inline bool is_ready(Status status, std::string_view call) {
  if (status == WEFT_RUNTIME(ErrorNotReady) || has_shut_down(status)) discard(status);
  else check(status, call);
  return status != WEFT_RUNTIME(ErrorNotReady);
}

inline NativeStream native(DriverStream stream) { return static_cast<NativeStream>(stream.handle); }
inline NativeEvent native(DriverEvent event) { return static_cast<NativeEvent>(event.handle); }

// Only NVIDIA's kernels take the third.
using ArgumentPointers = std::array<void*, 3>;
inline ArgumentPointers pointers_to(const KernelArguments& arguments, const LaunchShape& shape) {
  return {const_cast<void*>(arguments.kernel.data), const_cast<void*>(arguments.body.data),
          const_cast<std::uint32_t*>(&shape.last_wave)};
}

// While it lives, this thread's calls do not end a capture that the program has begun on some other stream.
class RelaxedCapture {
 public:
  RelaxedCapture() { exchange(); }
  RelaxedCapture(const RelaxedCapture&) = delete;
  RelaxedCapture& operator=(const RelaxedCapture&) = delete;
  ~RelaxedCapture() { exchange(); }

 private:
  void exchange() noexcept { discard(WEFT_RUNTIME(ThreadExchangeStreamCaptureMode)(&mode_)); }

  WEFT_RUNTIME(StreamCaptureMode) mode_ = WEFT_RUNTIME(StreamCaptureModeRelaxed);
};

inline constinit thread_local bool thread_has_device = false;

// The current device belongs to the calling thread, and the program may have changed it.
inline void select(int device) {
  // The call that follows says whether a runtime that has shut down matters to it.
  if (const Status status = WEFT_RUNTIME(SetDevice)(device); status != success && !has_shut_down(status))
    check(status, WEFT_RUNTIME_NAME(WEFT_RUNTIME(SetDevice)));
  thread_has_device = true;
}
inline NativeStream select(DriverStream stream) {
  select(stream.device);
  return native(stream);
}

// Before a call that works whichever device is current. On a thread that has none, the runtime would open device 0.
inline void select_on_new_thread(int device) noexcept {
  if (!std::exchange(thread_has_device, true)) discard(WEFT_RUNTIME(SetDevice)(device));
}
inline NativeStream from_any_thread(DriverStream stream) noexcept {
  select_on_new_thread(stream.device);
  return native(stream);
}
inline NativeEvent from_any_thread(DriverEvent event) noexcept {
  select_on_new_thread(event.device);
  return native(event);
}

}  // namespace weft::impl::vendor
