// Gets a functor to the device, and calls it there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Gpu/Internal/GpuDispatch.hpp>
#include <weft/Gpu/Vendor.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

// The block size of a kernel that would like `Preferred` threads, and what its compiler is told. LaunchBounds are a
// hint, so a bound is rounded to whole warps and to what devices allow.
template <int Preferred, class Bounds>
struct BlockSize {
  static constexpr int bound =
      Bounds::maxTperB == 0
          ? Preferred
          : greater(widest_warp, static_cast<int>(lesser(Bounds::maxTperB, 1024U)) / widest_warp * widest_warp);
  static constexpr int threads = lesser(Preferred, bound);
  static constexpr int min_blocks = static_cast<int>(Bounds::minBperSM);
};

// The type in which a kernel counts offsets into a range of `Index`.
template <class Index>
using Offset = std::conditional_t<sizeof(Index) <= 4, std::uint32_t, std::uint64_t>;

template <class Tag, class Functor, class... Arguments>
WEFT_IMPL_DEVICE inline __attribute__((always_inline)) void call_on_device(const Functor& functor,
                                                                           Arguments&&... arguments) {
  if constexpr (std::is_void_v<Tag>) functor(arguments...);
  else functor(Tag(), arguments...);
}

template <class Tag, class Functor, class... Indices>
WEFT_IMPL_DEVICE inline __attribute__((always_inline)) void iterate_on_device(const Functor& functor,
                                                                              Indices&&... indices) {
  WEFT_IMPL_TELL_CHECKER(note_iteration(indices...));
  call_on_device<Tag>(functor, indices...);
}

template <class Tag, class Reduction, class Functor, class Value, std::size_t... K, class... Indices>
WEFT_IMPL_DEVICE inline __attribute__((always_inline)) void accumulate_on_device(const Functor& functor, Value* value,
                                                                                 std::index_sequence<K...>,
                                                                                 const Indices&... indices) {
  WEFT_IMPL_TELL_CHECKER(note_iteration(indices...));
  call_on_device<Tag>(functor, indices..., as_argument(Reduction::template argument<K>(value))...);
}

// Runs `Kernel` on a functor that is in device memory. Its size is in the kernel's name, as a direct argument's is.
template <class Kernel, std::size_t FunctorBytes>
struct Indirect {
  Kernel kernel;

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor* functor) const {
    kernel(*functor);
  }
};

// A functor and a kernel's code for it, without their types. What launches them is then compiled once for each kind of
// kernel, and not for each functor.
struct KernelBody {
  KernelCode code;
  const std::type_info* type;
  const void* data;  // need not be aligned
  std::size_t bytes;
  bool is_argument;  // else the kernel takes its address
};

template <class Vendor, class Kernel, class Functor>
KernelBody kernel_body(const Functor* functor) {
  using Block = typename Kernel::Block;
  static_assert(sizeof(Kernel) + sizeof(void*) <= Vendor::max_argument_bytes,
                "weft: a reducer for a GPU must be small enough to be a kernel argument; keep its data in Views");
  constexpr bool is_argument =
      round_up(sizeof(Kernel), alignof(Functor)) + sizeof(Functor) <= Vendor::max_argument_bytes;
  using Entry = std::conditional_t<is_argument, Kernel, Indirect<Kernel, sizeof(Functor)>>;
  using Argument = std::conditional_t<is_argument, Functor, const Functor*>;
  return {Vendor::template code<Entry, Argument, Block::bound, Block::min_blocks>(), type_for_tools<Functor>(), functor,
          sizeof(Functor), is_argument};
}

// Launches kernels that call one functor. It goes bit for bit, never through its copy constructor: as a kernel
// argument if it fits, else through the driver work array.
template <class Vendor, class Kernel>
class KernelLaunch {
 public:
  KernelLaunch(GpuDispatch& dispatch, const KernelBody& body) : dispatch_(dispatch), body_(body) {
    if (!body.is_argument) body_.data = dispatch.upload(body.data, body.bytes);
  }
  template <class Functor>
  KernelLaunch(GpuDispatch& dispatch, const Functor* functor)
      : KernelLaunch(dispatch, kernel_body<Vendor, Kernel>(functor)) {}

  void operator()(const Kernel& kernel, std::uint32_t blocks, std::size_t shared_bytes = 0,
                  int threads = Kernel::Block::threads) const {
    const KernelArguments::Bytes direct{body_.data, body_.bytes};
    const KernelArguments::Bytes indirect{static_cast<const void*>(&body_.data), sizeof body_.data};
    dispatch_.launch(body_.code, body_.type, {blocks, threads, shared_bytes},
                     {{&kernel, sizeof kernel}, body_.is_argument ? direct : indirect});
  }

 private:
  GpuDispatch& dispatch_;
  KernelBody body_;
};

// A launch may go up to these, which may be more shared memory than the device gives unasked.
inline KernelLimits kernel_limits(GpuDispatch& dispatch, const KernelBody& body) {
  return dispatch.prepare(body.code, body.type);
}

}  // namespace weft::impl
