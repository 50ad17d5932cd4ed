// The portable kernels. They run on any instance, and take any strides and any sizes, 0 included.
#pragma once

#include <cstddef>
#include <weft/Linalg/Calls/Calls.hpp>

namespace weft::impl::linalg {

// A transpose has its extents and strides swapped.
struct Matrix : RawArray {
  bool is_conjugated;

  std::size_t rows() const { return shape.extent[0]; }
  std::size_t columns() const { return shape.extent[1]; }
};

void portable_axpby(Internal& instance, const AxpbyCall& call);
// `result` is in the instance's own memory.
void portable_dot(Internal& instance, const DotCall& call, void* result);
void portable_nrm2(Internal& instance, const NormCall& call, void* result);

void portable_gemv(Internal& instance, const Call& call, Factor alpha, const Matrix& a, const RawArray& x, Factor beta,
                   const RawArray& y);
void portable_gemm(Internal& instance, const Call& call, Factor alpha, const Matrix& a, const Matrix& b, Factor beta,
                   const Matrix& c);

// The arrays have rank 3, and a real transform halves the last dimension.
void portable_fft(Internal& instance, const FftCall& call, double scale);
// For the real or complex output of such a call.
void portable_scale(Internal& instance, const Call& call, const RawArray& array, double scale);
// Makes half a spectrum exactly that of real data with `n` as its last extent, by dropping what an inverse ignores.
void portable_symmetrize(Internal& instance, const Call& call, const RawArray& spectrum, std::size_t n);

void portable_convolution(Internal& instance, const ConvolutionCall& call);

}  // namespace weft::impl::linalg
