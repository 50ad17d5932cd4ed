// What the bindings of NVIDIA's libraries share.
#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>

#include <functional>
#include <string>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Gpu/Internal/ProcessExit.hpp>

namespace weft::impl::linalg {

// The libraries work on the current device, and report an earlier call's error as their own, even one that the program
// has dealt with. A kernel's fault stays.
inline void select_device(const Internal& instance) {
  static_cast<void>(cudaGetLastError());
  if (const cudaError_t status = cudaSetDevice(instance.device_number()); status != cudaSuccess)
    fail("cudaSetDevice failed: ", cudaGetErrorName(status), " (", cudaGetErrorString(status), ")");
}

// Its device becomes current, whichever the launches that were held were for.
inline cudaStream_t cuda_stream_of(Internal& instance) {
  const DriverStream stream = static_cast<StreamInternal&>(instance).stream();
  select_device(instance);
  return static_cast<cudaStream_t>(stream.handle);
}

inline DeviceContext& context_of(Internal& instance) { return static_cast<StreamInternal&>(instance).device(); }

// Destroying a library's handle or plan waits for the device, which would break a capture on any thread.
inline void destroy_on(DeviceContext& device, std::function<void()> destroy) {
  if (libraries_are_shut_down()) return;
  device.streams().call_outside_captures([id = device.id(), call = std::move(destroy)] {
    int current = id;
    static_cast<void>(cudaGetDevice(&current));
    static_cast<void>(cudaSetDevice(id));
    call();
    static_cast<void>(cudaSetDevice(current));
  });
}

[[noreturn]] inline void fail_in_library(const char* routine, const std::string& status, bool is_out_of_memory) {
  static_cast<void>(cudaGetLastError());
  if (is_out_of_memory) fail<OutOfMemory>(routine, " failed: ", status);
  fail(routine, " failed: ", status);
}

// `get(property, &number)` is the library's GetProperty, checked.
template <class Get>
std::string version_from(const Get& get) {
  std::string text;
  for (const libraryPropertyType property : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
    int number = 0;
    get(property, &number);
    text += concatenate(text.empty() ? "" : ".", number);
  }
  return text;
}

}  // namespace weft::impl::linalg
