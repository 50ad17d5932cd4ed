#include <weft/Gpu/GpuBackend.hpp>
#include <weft/Gpu/GpuSpace.hpp>

namespace weft::impl {
namespace {

GpuDevice& open_device(int id) { return static_cast<GpuBackend&>(gpu_backend()).device(id); }

}  // namespace

SharedHandle new_gpu_instance(int device) {
  require_running("the creation of an instance");
  return SharedHandle(new GpuInternal(open_device(device)));
}

SharedHandle new_gpu_instance(void* stream, bool takes_ownership) {
  require_running("the creation of an instance");
  const Stream adopted = gpu_driver().adopt_stream(stream);
  return SharedHandle(new GpuInternal(open_device(adopted.device), adopted, takes_ownership));
}

void* stream_of(Instance& instance) { return static_cast<GpuInternal&>(instance).stream().handle; }

int device_of(Instance& instance) { return static_cast<GpuInternal&>(instance).device().id(); }

}  // namespace weft::impl
