#include "Devices.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace weft::opencl {
namespace {

// 0 if the device's version of OpenCL lacks the property.
template <class T>
T newer_property(cl_device_id device, cl_device_info key) {
  T value{};
  return clGetDeviceInfo(device, key, sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

std::vector<Device*> find_devices() {
  cl_uint count = 0;
  const cl_int listed = clGetPlatformIDs(0, nullptr, &count);
  if (listed == CL_PLATFORM_NOT_FOUND_KHR || (listed == CL_SUCCESS && count == 0))
    fail("no OpenCL driver is installed");
  check(listed, "clGetPlatformIDs");
  std::vector<cl_platform_id> platforms(count);
  WEFT_CL(clGetPlatformIDs, count, platforms.data(), nullptr);

  std::vector<Device*> found;
  for (cl_platform_id platform : platforms) {
    // A driver whose hardware is absent must not hide the others' devices.
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0) continue;
    std::vector<cl_device_id> ids(count);
    WEFT_CL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr);
    for (cl_device_id id : ids) found.push_back(new Device(id));
  }
  return found;
}

const std::vector<Device*>& all_devices() {
  static const auto& all = *new std::vector(find_devices());
  return all;
}

}  // namespace

Device::Device(cl_device_id device) : id(device) {
  const auto text = [&](cl_device_info key) { return WEFT_CL_READ(std::string, clGetDeviceInfo, id, key); };
  const auto set_text = [&](auto& field, cl_device_info key) { text(key).copy(field, sizeof field - 1); };
  info.size = sizeof info;
  set_text(info.name, CL_DEVICE_NAME);
  set_text(info.capability, CL_DEVICE_OPENCL_C_VERSION);
  set_text(info.driver_version, CL_DRIVER_VERSION);
  set_text(info.runtime_version, CL_DEVICE_VERSION);

  info.memory_bytes = WEFT_CL_READ(cl_ulong, clGetDeviceInfo, id, CL_DEVICE_GLOBAL_MEM_SIZE);
  info.shared_bytes_per_block = WEFT_CL_READ(cl_ulong, clGetDeviceInfo, id, CL_DEVICE_LOCAL_MEM_SIZE);
  info.multiprocessors = WEFT_CL_READ(cl_int, clGetDeviceInfo, id, CL_DEVICE_MAX_COMPUTE_UNITS);
  info.lanes = static_cast<std::int32_t>(newer_property<std::size_t>(id, CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
  info.threads_per_block = info.threads_per_multiprocessor =
      static_cast<std::int32_t>(WEFT_CL_READ(std::size_t, clGetDeviceInfo, id, CL_DEVICE_MAX_WORK_GROUP_SIZE));

  using Sizes = std::array<std::size_t, 16>;  // three, but for exotic devices
  const auto block = WEFT_CL_READ(Sizes, clGetDeviceInfo, id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  const bool is_64_bit = WEFT_CL_READ(cl_uint, clGetDeviceInfo, id, CL_DEVICE_ADDRESS_BITS) == 64;
  for (int axis = 0; axis < 3; ++axis) {
    info.block_extents[axis] = static_cast<std::uint32_t>(std::max<std::size_t>(block[axis], 1));
    // OpenCL asks only that the count of threads fit the device's size_t.
    info.grid_extents[axis] = is_64_bit ? INT32_MAX : INT32_MAX / info.block_extents[axis];
  }

  // OpenCL does not tell how many work-groups a compute unit holds, but a processor's core runs one.
  const bool is_processor =
      (WEFT_CL_READ(cl_device_type, clGetDeviceInfo, id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
  info.blocks_per_multiprocessor = is_processor ? 1 : 0;
  info.vector_bytes = 4 * WEFT_CL_READ(cl_int, clGetDeviceInfo, id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  info.is_integrated = is_processor || newer_property<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE;

  info.has_fp16 = text(CL_DEVICE_EXTENSIONS).find("cl_khr_fp16") != std::string::npos;
  // The host must be able to use such memory without mapping it first.
  info.has_unified_memory = info.maps_pinned_memory =
      (newer_property<cl_bitfield>(id, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
  largest_buffer = WEFT_CL_READ(cl_ulong, clGetDeviceInfo, id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  sub_buffer_alignment = std::max(WEFT_CL_READ(cl_uint, clGetDeviceInfo, id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1U);
}

cl_context Device::context() {
  const std::lock_guard lock(mutex_);
  if (context_ == nullptr) context_ = WEFT_CL_CREATE(clCreateContext, nullptr, 1, &id, nullptr, nullptr);
  return context_;
}

cl_command_queue Device::own_queue() {
  cl_context opened = context();
  const std::lock_guard lock(mutex_);
  if (own_queue_ == nullptr) own_queue_ = WEFT_CL_CREATE(clCreateCommandQueue, opened, id, 0);
  return own_queue_;
}

Device& device_numbered(std::int32_t number) { return *all_devices().at(number); }

void device_count(std::int32_t* count) { *count = static_cast<std::int32_t>(all_devices().size()); }

void describe(std::int32_t device, WeftDeviceInfo* info) {
  std::memcpy(info, &device_numbered(device).info, std::min(info->size, sizeof *info));
}

// OpenCL does not tell what others hold.
void memory_use(std::int32_t device, std::uint64_t* free_bytes, std::uint64_t* total_bytes) {
  const Device& asked = device_numbered(device);
  *total_bytes = asked.info.memory_bytes;
  *free_bytes = *total_bytes - std::min(asked.bytes_allocated.load(), *total_bytes);
}

}  // namespace weft::opencl
