// What the portable kernels share: loops on an instance whose side is known only at run time, and element access.
#pragma once

#include <cstddef>
#include <weft/Core.hpp>
#include <weft/Linalg/Calls/Operands.hpp>
#include <weft/Linalg/Calls/Temporaries.hpp>
#include <weft/Linalg/Portable/Kernels.hpp>

namespace weft::impl::linalg {

// `cost` is the body's in multiplications. It is known, so a short loop stays on one host thread.
inline Range<LoopTraits<std::size_t>> loop_range(std::size_t count, std::size_t cost) {
  constexpr std::size_t least_cost_per_thread = 8192;
  return {{}, 0, count, divide_up(least_cost_per_thread, greater<std::size_t>(cost, 1))};
}

template <class Body>
void run_loop(Internal& instance, [[maybe_unused]] const Call& call, std::size_t count, const Body& body,
              std::size_t cost = 1) {
#ifdef WEFT_IMPL_GPU_HEADER
  if (instance.is_gpu()) return gpu_for<GpuVendor>(instance, call.label, loop_range(count, cost), body);
#endif
  host_for(instance, loop_range(count, cost), body);
}

// The body's `final` writes the result.
template <class Sum, class Body>
void run_sum(Internal& instance, [[maybe_unused]] const Call& call, std::size_t count, const Body& body) {
  const ValueReduction<Sum, void, UseFunctor> reduction{};
#ifdef WEFT_IMPL_GPU_HEADER
  if (instance.is_gpu()) return gpu_reduce<GpuVendor>(instance, call.label, loop_range(count, 1), body, reduction);
#endif
  host_reduce(instance, loop_range(count, 1), body, reduction);
}

template <class T>
WEFT_FORCEINLINE_FUNCTION T conjugated_if([[maybe_unused]] bool conjugates, T value) {
  if constexpr (is_complex<T>) return {value.real(), conjugates ? -value.imag() : value.imag()};
  else return value;
}

// Sets `out` to `term + beta * out`, without reading it if beta is 0.
template <class T>
WEFT_FORCEINLINE_FUNCTION void scale_and_add(T& out, T term, T beta) {
  if (beta == T(0)) out = term;
  else if (beta == T(1)) out += term;
  else out = term + beta * out;
}

template <class T, int Rank>
struct Strided {
  T* data;
  std::size_t extent[Rank], stride[Rank];

  explicit Strided(const RawArray& array) : data(static_cast<T*>(array.data)) {
    for (int d = 0; d < Rank; ++d) {
      extent[d] = array.shape.extent[d];
      stride[d] = array.shape.stride[d];
    }
  }

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION T& operator()(Indices... indices) const {
    std::size_t offset = 0;
    int d = 0;
    ((offset += indices * stride[d++]), ...);
    return data[offset];
  }
};

}  // namespace weft::impl::linalg
