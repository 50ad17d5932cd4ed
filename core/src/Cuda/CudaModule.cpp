#include <cuda.h>

#include <array>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Cuda/CudaImage.hpp>
#include <weft/Cuda/CudaModule.hpp>
#include <weft/Cuda/DriverLibrary.hpp>

namespace weft::impl {
namespace {

class CudaKernel final : public LoadedKernel {
 public:
  // The device is current.
  CudaKernel(Driver& driver, int device, CUfunction function) : driver_(driver), device_(device), function_(function) {
    most_threads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    const auto most_shared_bytes = static_cast<int>(driver.describe(device).limits.shared_bytes_on_request);
    WEFT_LIBCUDA_CALL(cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                      most_shared_bytes - attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    read_parameters();
  }

  void launch(const DriverStream& stream, const runtime::LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    std::vector<void*> values;
    values.reserve(arguments.size());
    for (const KernelArgument& argument : arguments) values.push_back(const_cast<void*>(argument.value));
    driver_.make_current(device_);
    WEFT_LIBCUDA_CALL(cuLaunchKernel, function_, shape.blocks.x, shape.blocks.y, shape.blocks.z, shape.threads.x,
                      shape.threads.y, shape.threads.z, static_cast<unsigned>(shape.shared_bytes),
                      static_cast<CUstream>(stream.handle), values.data(), nullptr);
  }

  void prefer(runtime::CachePreference preference) override {
    constexpr std::array in_order_of_preferences = {CU_FUNC_CACHE_PREFER_NONE, CU_FUNC_CACHE_PREFER_SHARED,
                                                    CU_FUNC_CACHE_PREFER_L1, CU_FUNC_CACHE_PREFER_EQUAL};
    driver_.make_current(device_);
    WEFT_LIBCUDA_CALL(cuFuncSetCacheConfig, function_,
                      in_order_of_preferences.at(static_cast<std::size_t>(preference)));
  }

 private:
  int attribute(CUfunction_attribute which) const {
    int value = 0;
    WEFT_LIBCUDA_CALL(cuFuncGetAttribute, &value, which, function_);
    return value;
  }

  // Without the count, a launch with too few arguments would read beyond them.
  void read_parameters() {
    static const auto get_info = reinterpret_cast<decltype(&cuFuncGetParamInfo)>(find_in_libcuda("cuFuncGetParamInfo"));
    if (get_info == nullptr) fail("the kernels of modules need a system driver for CUDA 12.4 or later");
    for (std::size_t offset = 0, bytes = 0;; parameters.push_back({bytes, runtime::KernelParameter::unknown})) {
      const CUresult result = get_info(function_, parameters.size(), &offset, &bytes);
      if (result == CUDA_ERROR_INVALID_VALUE) return;  // past the last
      check_libcuda(result, "cuFuncGetParamInfo");
    }
  }

  Driver& driver_;
  int device_;
  CUfunction function_;
};

class CudaModule final : public LoadedModule {
 public:
  CudaModule(Driver& driver, int device, const ModuleImage& image) : driver_(driver), device_(device) {
    require_whole_cuda_image(image.bytes, "the module");
    driver.make_current(device);

    std::array<char, 4096> log{};
    std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): CUDA takes a number in place of the pointer
    std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
    const CUresult result =
        WEFT_LIBCUDA(cuModuleLoadDataEx)(&module_, image.bytes.c_str(), options.size(), options.data(), values.data());
    if (result != CUDA_SUCCESS)
      fail("the module cannot be loaded on ", driver.describe(device).capability, ": ", explain_libcuda(result),
           log[0] != '\0' ? "\n" : "", log.data());
  }
  CudaModule(const CudaModule&) = delete;
  CudaModule& operator=(const CudaModule&) = delete;

  ~CudaModule() override {
    try {
      driver_.make_current(device_);
      WEFT_LIBCUDA_CALL(cuModuleUnload, module_);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next call reports a fault
    }
  }

  std::unique_ptr<LoadedKernel> find_kernel(const std::string& name) override {
    driver_.make_current(device_);
    CUfunction function = nullptr;
    const CUresult result = WEFT_LIBCUDA(cuModuleGetFunction)(&function, module_, name.c_str());
    if (result == CUDA_ERROR_NOT_FOUND) return nullptr;
    check_libcuda(result, "cuModuleGetFunction");
    return std::make_unique<CudaKernel>(driver_, device_, function);
  }

  std::optional<std::span<std::byte>> find_symbol(const std::string& name) override {
    driver_.make_current(device_);
    CUdeviceptr address = 0;
    std::size_t bytes = 0;
    const CUresult result = WEFT_LIBCUDA(cuModuleGetGlobal)(&address, &bytes, module_, name.c_str());
    // The second is for the name of a kernel.
    if (result == CUDA_ERROR_NOT_FOUND || result == CUDA_ERROR_INVALID_VALUE) return std::nullopt;
    check_libcuda(result, "cuModuleGetGlobal");
    return std::span(reinterpret_cast<std::byte*>(address), bytes);  // NOLINT(performance-no-int-to-ptr)
  }

 private:
  Driver& driver_;
  int device_;
  CUmodule module_ = nullptr;
};

}  // namespace

std::unique_ptr<LoadedModule> load_cuda_module(Driver& driver, int device, const ModuleImage& image) {
  return std::make_unique<CudaModule>(driver, device, image);
}

}  // namespace weft::impl
