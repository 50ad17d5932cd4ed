#include <weft/Gpu/GpuSpace.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>

namespace weft::impl {
namespace {

GpuBackend& the_gpu_backend() { return static_cast<GpuBackend&>(gpu_backend()); }

}  // namespace

SharedHandle new_gpu_instance(int device) {
  require_running("the creation of an instance");
  return the_gpu_backend().new_instance(device, Priority::normal);
}

SharedHandle new_gpu_instance(void* stream, bool takes_ownership) {
  require_running("the creation of an instance");
  const DriverStream adopted = gpu_driver().adopt_stream(stream);
  auto* const made =
      new GpuInternal(the_gpu_backend().device(adopted.device), adopted, takes_ownership, Priority::normal);
  SharedHandle owner(made);
  made->hand_out();
  return owner;
}

void* stream_of(Internal& instance) { return static_cast<GpuInternal&>(instance).hand_out().handle; }

int device_of(Internal& instance) { return static_cast<GpuInternal&>(instance).device().id(); }

}  // namespace weft::impl
