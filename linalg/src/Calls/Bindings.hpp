// What the calls ask of a vendor's library. The arguments have been checked, and no array is empty.
#pragma once

#include <cstddef>
#include <string>
#include <weft/Linalg/Calls/Operands.hpp>
#include <weft/Linalg/Calls/Ordering.hpp>
#include <weft/Linalg/Calls/Temporaries.hpp>
#include <weft/Linalg/Libraries.hpp>

namespace weft::impl::linalg {

using weft::linalg::has;
using weft::linalg::Library;
using weft::linalg::MathMode;

struct BlasVector {
  void* data;
  std::size_t step;
};

// Stored by columns. The operations apply to what is stored.
struct BlasMatrix {
  void* data;
  std::size_t leading;
  bool is_transposed, is_conjugated;
};

// The BLAS routines of those names. Results are in the instance's own memory.
class BlasLibrary {
 public:
  BlasLibrary(std::size_t largest_integer, bool can_conjugate_alone)
      : largest(largest_integer), conjugates_alone(can_conjugate_alone) {}
  virtual ~BlasLibrary() = default;

  const std::size_t largest;    // of extents, steps and leading dimensions
  const bool conjugates_alone;  // whether gemv can conjugate without transposing; gemm is never asked to

  virtual void open(Internal& /*instance*/) const {}
  virtual void axpy(const Target& target, Element element, std::size_t n, Factor alpha, BlasVector x,
                    BlasVector y) const = 0;
  virtual void dot(const Target& target, Element element, bool conjugates, std::size_t n, BlasVector x, BlasVector y,
                   void* result) const = 0;
  virtual void nrm2(const Target& target, Element element, std::size_t n, BlasVector x, void* result) const = 0;
  // The stored matrix is m by n.
  virtual void gemv(const Target& target, Element element, std::size_t m, std::size_t n, Factor alpha, BlasMatrix a,
                    BlasVector x, Factor beta, BlasVector y) const = 0;
  virtual void gemm(const Target& target, Element element, std::size_t m, std::size_t n, std::size_t k, Factor alpha,
                    BlasMatrix a, BlasMatrix b, Factor beta, BlasMatrix c) const = 0;
};

const BlasLibrary& openblas_library();
const BlasLibrary& cublas_library();
void set_cublas_math_mode(Internal& instance, MathMode mode);

// All that a plan depends on. Unused dimensions come first, with extent 1; a real transform halves the last.
struct FftGeometry {
  std::size_t extent[3];
  std::size_t from_stride[3], to_stride[3];
  std::size_t from_offset, to_offset;  // the addresses modulo `alignment`
  bool has_floats, is_real, is_inverse, is_in_place;
  bool is_for_program;

  static constexpr std::size_t alignment = 64;

  int rank() const { return extent[0] > 1 ? 3 : extent[1] > 1 ? 2 : 1; }
  std::size_t size() const { return extent[0] * extent[1] * extent[2]; }
  bool operator==(const FftGeometry&) const = default;
};

class LibraryPlan : public SharedRecord {
 public:
  LibraryPlan(Library maker, const FftGeometry& transform) : library(maker), geometry(transform) {}

  const Library library;
  const FftGeometry geometry;

  // Does not scale. An inverse real transform may overwrite `from`.
  virtual void execute(Internal& on, void* from, void* to) = 0;
};

inline LibraryPlan& plan_in(const SharedHandle& handle) { return *static_cast<LibraryPlan*>(handle.get()); }

// FFTW takes any strides; cuFFT is given packed rows.
LibraryPlan* new_fftw_plan(Internal& instance, const FftGeometry& geometry);
LibraryPlan* new_cufft_plan(Internal& instance, const FftGeometry& geometry);

// These return false, having written nothing, if the library has no such convolution.
bool convolve_with_onednn(const Target& target, const ConvolutionCall& call);
bool convolve_with_cudnn(const Target& target, const ConvolutionCall& call);

std::string openblas_version();
std::string fftw_library_version();
std::string onednn_version();
std::string cublas_version();
std::string cufft_version();
std::string cudnn_version();

}  // namespace weft::impl::linalg
