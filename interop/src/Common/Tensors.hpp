// Between DLPack's structs and Weft's. It is all here, so that the library itself needs no header of DLPack's.
#pragma once

#include <dlpack/dlpack.h>

#include <memory>
#include <optional>
#include <utility>
#include <weft/Interop/Common/ForeignArray.hpp>
#include <weft/Interop/Common/ForeignStreams.hpp>

#if defined(DLPACK_VERSION) || DLPACK_MAJOR_VERSION > 1
#error "Weft needs DLPack 1.0 or a later 1.x"
#endif

namespace weft::impl {

inline constexpr std::pair<NumberType::Kind, DLDataTypeCode> dlpack_codes[] = {
    {NumberType::boolean, kDLBool}, {NumberType::integer, kDLInt},   {NumberType::natural, kDLUInt},
    {NumberType::real, kDLFloat},   {NumberType::bfloat, kDLBfloat}, {NumberType::complex, kDLComplex}};

// In the order of MemoryKind. DLPack has no name for some, which the host can reach.
#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_IMPL_HIP_ON_NVIDIA)
inline constexpr DLDeviceType dlpack_devices[] = {kDLCPU, kDLCUDA, kDLCUDAHost, kDLCUDAManaged};
#elif defined(WEFT_ENABLE_HIP)
inline constexpr DLDeviceType dlpack_devices[] = {kDLCPU, kDLROCM, kDLROCMHost, kDLCPU};
#else
inline constexpr DLDeviceType dlpack_devices[] = {kDLCPU, has_gpu ? kDLExtDev : kDLCPU, kDLCPU, kDLCPU};
#endif

inline DLDevice dlpack_device_of(const ForeignArray& array) {
  return {dlpack_devices[static_cast<int>(array.kind)], array.device};
}

inline void set_place(ForeignArray& array, int type, int device) {
  array.device = device;
  for (int kind = 0; kind < 4; ++kind)
    if (dlpack_devices[kind] == type) {
      array.kind = static_cast<MemoryKind>(kind);
      return;
    }
  if (type == kDLCUDAHost || type == kDLROCMHost) return;
  array.strange_device = type == kDLCUDA || type == kDLCUDAManaged ? "CUDA's"
                         : type == kDLROCM                         ? "ROCm's"
                                                                   : "another device's";
}

inline ForeignArray foreign_array_of(const DLTensor& tensor) {
  ForeignArray array{
      tensor.data != nullptr ? static_cast<char*>(tensor.data) + tensor.byte_offset : nullptr, {}, tensor.ndim};
  // A real of 128 bits is IEEE's there, which `long double` need not be.
  const unsigned most_bits = tensor.dtype.code == kDLComplex ? 128 : 64;
  for (const auto& [kind, code] : dlpack_codes)
    if (code == tensor.dtype.code && tensor.dtype.lanes == 1 && tensor.dtype.bits % 8 == 0 &&
        tensor.dtype.bits <= most_bits)
      array.type = {kind, tensor.dtype.bits / 8U};
  for (int d = 0; d < lesser(array.rank, max_rank); ++d) {
    array.extent[d] = tensor.shape[d];
    if (tensor.strides != nullptr)
      array.byte_stride[d] = tensor.strides[d] * static_cast<std::int64_t>(array.type.bytes);
  }
  if (tensor.strides == nullptr) array.pack();
  set_place(array, tensor.device.device_type, tensor.device.device_id);
  return array;
}

template <class Managed>
inline constexpr bool is_versioned = std::is_same_v<Managed, DLManagedTensorVersioned>;

template <class Managed>
struct TensorLoan final : Loan {
  TensorLoan(std::string_view name, Managed* lent) : Loan(name), tensor(lent) {}
  TensorLoan(const TensorLoan&) = delete;
  TensorLoan& operator=(const TensorLoan&) = delete;
  ~TensorLoan() override {
    if (tensor->deleter != nullptr) tensor->deleter(tensor);
  }

  Managed* tensor;
};

// Sets `view`, which then owns the tensor; or else returns the mismatch. If it throws, the tensor is still the
// caller's.
template <class AnyView, class Managed>
std::string try_take_tensor(Managed& tensor, AnyView& view, std::string_view label, bool is_read_only = false) {
  static_assert(AnyView::traits::is_managed, "weft: an Unmanaged View cannot own another library's array");
  if constexpr (is_versioned<Managed>) {
    if (tensor.version.major != DLPACK_MAJOR_VERSION)
      return "is of DLPack " + std::to_string(tensor.version.major) + ", but needs to be of DLPack 1";
    is_read_only = is_read_only || (tensor.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;
  }
  ForeignArray array = foreign_array_of(tensor.dl_tensor);
  array.is_read_only = is_read_only;
  std::string mismatch = try_view_of(array, view);
  if (mismatch.empty()) Loan::give_to(view, new TensorLoan<Managed>(label, &tensor), array);
  return mismatch;
}

template <class Managed>
struct LentTensor {
  explicit LentTensor(const LentView& view) : lent(view) {}

  static void destroy(Managed* tensor) {
    const std::unique_ptr<LentTensor> self(static_cast<LentTensor*>(tensor->manager_ctx));
    // Weft's allocator knows only its own streams.
    if (gpu_reaches(self->lent.array().kind)) wait_for_device_quietly(self->lent.array().device);
  }

  LentView lent;
  std::int64_t shape[max_rank] = {}, strides[max_rank] = {};
  Managed managed = {};  // NOLINT(bugprone-invalid-enum-default-initialization): new_tensor sets it
};

template <class Managed>
Managed* new_tensor(const LentView& view, Internal& instance, std::optional<std::intptr_t> stream) {
  const ForeignArray& array = view.array();
  if (array.type.bytes > (array.type.kind == NumberType::complex ? 16U : 8U))
    throw Error("weft: DLPack has no type for long double");
  if (array.is_read_only && !is_versioned<Managed>)
    throw Error("weft: before DLPack 1.0, a tensor cannot be read-only");
  auto made = std::make_unique<LentTensor<Managed>>(view);
  // The host may read any other memory at once.
  hand_over(instance, array.kind == MemoryKind::device ? stream : std::nullopt);
  Managed& managed = made->managed;
  for (int d = 0; d < array.rank; ++d) {
    made->shape[d] = array.extent[d];
    made->strides[d] = array.byte_stride[d] / static_cast<std::int64_t>(array.type.bytes);
  }
  managed.dl_tensor = {
      array.data,  dlpack_device_of(array), array.rank, {0, static_cast<std::uint8_t>(8 * array.type.bytes), 1},
      made->shape, made->strides,           0};
  for (const auto& [kind, code] : dlpack_codes)
    if (kind == array.type.kind) managed.dl_tensor.dtype.code = code;
  if constexpr (is_versioned<Managed>) {
    managed.version = {DLPACK_MAJOR_VERSION, 0};
    managed.flags = array.is_read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0;
  }
  managed.deleter = LentTensor<Managed>::destroy;
  managed.manager_ctx = made.release();
  return &managed;
}

}  // namespace weft::impl
