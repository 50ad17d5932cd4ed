#include <cudnn.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <mutex>
#include <optional>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Cuda/CudaCall.hpp>
#include <weft/Linalg/Handles.hpp>

#define WEFT_CUDNN(routine, ...) check_cudnn(routine(__VA_ARGS__), #routine)

namespace weft::impl::linalg {
namespace {

void check_cudnn(cudnnStatus_t status, const char* routine) {
  if (status == CUDNN_STATUS_SUCCESS) return;
  fail_in_library(routine, cudnnGetErrorString(status),
                  status == CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED ||
                      status == CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED);
}

bool is_unsupported(cudnnStatus_t status) { return CUDNN_STATUS_CATEGORY(status) == CUDNN_STATUS_NOT_SUPPORTED; }

template <class Object>
using CudnnObject = std::unique_ptr<Object, cudnnStatus_t (*)(Object*)>;

template <class Object>
CudnnObject<Object> make_cudnn(cudnnStatus_t (*create)(Object**), cudnnStatus_t (*destroy)(Object*), const char* name) {
  Object* made = nullptr;
  check_cudnn(create(&made), name);
  return {made, destroy};
}
#define WEFT_CUDNN_MAKE(kind) make_cudnn(cudnnCreate##kind, cudnnDestroy##kind, "cudnnCreate" #kind)

struct CudnnHandle : Attachment {
  explicit CudnnHandle(Internal& instance) : device(context_of(instance)) {
    select_device(instance);
    handle = make_cudnn(cudnnCreate, cudnnDestroy, "cudnnCreate");
    watch_library_for_exit<CudnnHandle>();
    WEFT_CUDNN(cudnnSetStream, handle.get(), cuda_stream_of(instance));
  }
  ~CudnnHandle() override {
    destroy_on(device, [made = handle.release()] { cudnnDestroy(made); });
  }

  DeviceContext& device;
  CudnnObject<cudnnContext> handle{nullptr, cudnnDestroy};
  std::mutex mutex;
};

// The handle on the stream of one call. The stream that the program left is put back afterwards.
class CudnnCall {
 public:
  explicit CudnnCall(const Target& target)
      : owner_(target.home.attachment<CudnnHandle>()), lock_(owner_.mutex), stream_(cuda_stream_of(target.on)) {
    WEFT_CUDNN(cudnnGetStream, handle(), &programs_stream_);
    if (stream_ != programs_stream_) WEFT_CUDNN(cudnnSetStream, handle(), stream_);
  }
  CudnnCall(const CudnnCall&) = delete;
  CudnnCall& operator=(const CudnnCall&) = delete;
  ~CudnnCall() {
    if (stream_ != programs_stream_) cudnnSetStream(handle(), programs_stream_);
  }

  cudnnHandle_t handle() const { return owner_.handle.get(); }

 private:
  CudnnHandle& owner_;
  std::lock_guard<std::mutex> lock_;
  cudaStream_t stream_, programs_stream_ = nullptr;
};

// A convolution of packed arrays, whose channels are either the second slowest dimension or the fastest.
class CudnnConvolution {
 public:
  CudnnConvolution(const ConvolutionCall& call, bool has_channels_last, bool may_round) {
    const cudnnDataType_t type = has_floats(call.element) ? CUDNN_DATA_FLOAT : CUDNN_DATA_DOUBLE;
    const cudnnTensorFormat_t format = has_channels_last ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW;
    const auto &x = call.input.shape.extent, &w = call.filter.shape.extent, &y = call.output.shape.extent;
    const auto& [stride, padding, dilation, groups] = call.options;
    WEFT_CUDNN(cudnnSetTensor4dDescriptor, input_.get(), format, type, x[0], x[1], x[2], x[3]);
    WEFT_CUDNN(cudnnSetFilter4dDescriptor, filter_.get(), type, format, w[0], w[1], w[2], w[3]);
    WEFT_CUDNN(cudnnSetTensor4dDescriptor, output_.get(), format, type, y[0], y[1], y[2], y[3]);
    WEFT_CUDNN(cudnnSetConvolution2dDescriptor, convolution_.get(), padding[0], padding[1], stride[0], stride[1],
               dilation[0], dilation[1], CUDNN_CROSS_CORRELATION, type);
    WEFT_CUDNN(cudnnSetConvolutionGroupCount, convolution_.get(), groups);
    // Its default lets floats be rounded to TF32.
    WEFT_CUDNN(cudnnSetConvolutionMathType, convolution_.get(), may_round ? CUDNN_DEFAULT_MATH : CUDNN_FMA_MATH);
  }

  // Tries the algorithms that give the same bits every time, in the order of cuDNN's estimates.
  template <class T>
  bool run(Internal& on, cudnnHandle_t handle, const void* input, const void* filter, void* output) const {
    constexpr int most = 2 * CUDNN_CONVOLUTION_FWD_ALGO_COUNT;
    cudnnConvolutionFwdAlgoPerf_t choices[most];
    int count = 0;
    cudnnStatus_t status = cudnnGetConvolutionForwardAlgorithm_v7(
        handle, input_.get(), filter_.get(), convolution_.get(), output_.get(), most, &count, choices);
    if (is_unsupported(status)) return false;
    check_cudnn(status, "cudnnGetConvolutionForwardAlgorithm_v7");

    for (int k = 0; k < count; ++k) {
      if (choices[k].status != CUDNN_STATUS_SUCCESS || choices[k].determinism != CUDNN_DETERMINISTIC) continue;
      std::size_t bytes = 0;
      status = cudnnGetConvolutionForwardWorkspaceSize(handle, input_.get(), filter_.get(), convolution_.get(),
                                                       output_.get(), choices[k].algo, &bytes);
      if (is_unsupported(status) || bytes > largest_workspace) continue;
      check_cudnn(status, "cudnnGetConvolutionForwardWorkspaceSize");

      std::optional<LibraryWorkspace> workspace;
      try {
        workspace.emplace(on, bytes);
      } catch (const OutOfMemory&) {
        continue;  // a later one may need less
      }
      const T one = 1, zero = 0;
      status = cudnnConvolutionForward(handle, &one, input_.get(), input, filter_.get(), filter, convolution_.get(),
                                       choices[k].algo, workspace->data(), bytes, &zero, output_.get(), output);
      if (is_unsupported(status)) continue;
      check_cudnn(status, "cudnnConvolutionForward");
      return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t largest_workspace = std::size_t{1} << 30;

  CudnnObject<cudnnTensorStruct> input_ = WEFT_CUDNN_MAKE(TensorDescriptor);
  CudnnObject<cudnnFilterStruct> filter_ = WEFT_CUDNN_MAKE(FilterDescriptor);
  CudnnObject<cudnnTensorStruct> output_ = WEFT_CUDNN_MAKE(TensorDescriptor);
  CudnnObject<cudnnConvolutionStruct> convolution_ = WEFT_CUDNN_MAKE(ConvolutionDescriptor);
};

}  // namespace

cudnnContext* cudnn_handle(Internal& instance) {
  instance.open_stream(Priority::normal).hand_out();
  select_device(instance);
  return instance.attachment<CudnnHandle>().handle.get();
}

bool convolve_with_cudnn(const Target& target, const ConvolutionCall& call) {
  if (std::max({call.input.shape.size(), call.filter.shape.size(), call.output.shape.size()}) > INT_MAX) return false;
  const bool is_float = has_floats(call.element);
  const bool has_channels_last = is_float && call.input.shape.extent[1] > 1 && call.input.shape.stride[1] == 1;
  const auto stage = [&](const RawArray& array) {
    constexpr std::size_t vector_bytes = 16;
    return Staged(
        target.on, array,
        has_channels_last ? packed_in_order(array.shape, {0, 2, 3, 1}) : packed_in_order(array.shape, {0, 1, 2, 3}),
        reinterpret_cast<std::uintptr_t>(array.data) % vector_bytes != 0);
  };
  const CudnnConvolution convolution(call, has_channels_last, math_mode(target.home) == MathMode::tensor_float32);
  const Staged input = stage(call.input), filter = stage(call.filter), output = stage(call.output);
  input.load();
  filter.load();
  const CudnnCall use(target);
  const auto run = is_float ? &CudnnConvolution::run<float> : &CudnnConvolution::run<double>;
  if (!(convolution.*run)(target.on, use.handle(), input.array().data, filter.array().data, output.array().data))
    return false;
  output.store();
  return true;
}

std::string cudnn_version() {
  return version_from([](auto property, int* number) { WEFT_CUDNN(cudnnGetProperty, property, number); });
}

}  // namespace weft::impl::linalg

#undef WEFT_CUDNN
#undef WEFT_CUDNN_MAKE
