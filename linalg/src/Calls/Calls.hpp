// The options of linalg's calls, and how Weft holds each call without its types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Numerics/Complex.hpp>

struct fftw_plan_s;
struct fftwf_plan_s;

namespace weft::linalg {

// What is done to a matrix before it is multiplied.
enum class Op : std::uint8_t {
  none,                 // A itself
  transpose,            // its rows become columns
  conjugate_transpose,  // that, and each complex element is conjugated
};

// The factors of a forward and an inverse transform of N points.
enum class FftScaling : std::uint8_t {
  inverse,    // 1 and 1 / N
  symmetric,  // both 1 / sqrt(N)
  none,       // both 1
};

// Which transform an FftPlan makes.
enum class FftDirection : std::uint8_t {
  forward,  // from the data to the spectrum, as `fft`
  inverse,  // from the spectrum to the data, as `inverse_fft`
};

// How a filter moves over its input. Each pair is for the height, then the width.
struct ConvolutionOptions {
  int stride[2] = {1, 1};    // the step of the filter over the input; at least 1
  int padding[2] = {0, 0};   // zeros on both sides of the input; not negative
  int dilation[2] = {1, 1};  // the distance between the filter's taps; at least 1
  int groups = 1;            // channels and features are split into this many independent groups
};

// The height (dimension 0) or width (1) of a convolution's output, given the input's and the filter's. Throws if an
// option is out of range, or the filter does not fit.
std::size_t convolved_extent(int dimension, std::size_t input, std::size_t filter,
                             const ConvolutionOptions& options = {});

}  // namespace weft::linalg

namespace weft::impl::linalg {

using weft::linalg::ConvolutionOptions;
using weft::linalg::FftDirection;
using weft::linalg::FftScaling;
using weft::linalg::Op;

enum class Element : std::uint8_t { real_float, real_double, complex_float, complex_double };

template <class T>
inline constexpr Element element_of =
    is_complex<T> ? (std::is_same_v<T, complex<float>> ? Element::complex_float : Element::complex_double)
                  : (std::is_same_v<T, float> ? Element::real_float : Element::real_double);

// Holds a factor of any element type exactly.
using Factor = complex<double>;

struct Call {
  const char* label;
  Element element;
};

struct AxpbyCall : Call {
  Factor alpha, beta;
  RawArray x, y;
};

struct DotCall : Call {
  bool conjugates;
  RawArray x, y, result;
};

struct NormCall : Call {
  RawArray x, result;
};

struct GemvCall : Call {
  Op op;
  Factor alpha, beta;
  RawArray a, x, y;
};

struct GemmCall : Call {
  Op op_a, op_b;
  Factor alpha, beta;
  RawArray a, b, c;
};

// `element` is that of the complex side.
struct FftCall : Call {
  FftDirection direction;
  FftScaling scaling;
  RawArray from, to;
};

struct ConvolutionCall : Call {
  ConvolutionOptions options;
  RawArray input, filter, output;
};

// Each throws if the arguments are wrong, and otherwise orders the call on the instance, or records it.
void submit(Internal& instance, const AxpbyCall& call);
void submit(Internal& instance, const DotCall& call);
void submit(Internal& instance, const NormCall& call);
void submit(Internal& instance, const GemvCall& call);
void submit(Internal& instance, const GemmCall& call);
void submit(Internal& instance, FftCall call);
void submit(Internal& instance, const ConvolutionCall& call);

// A plan that takes the arrays as they are, and needs nothing more to be executed.
SharedHandle plan_for_program(Internal& instance, FftCall call);
// What such a plan holds.
fftw_plan_s* fftw_plan_in(const SharedHandle& plan);
fftwf_plan_s* fftwf_plan_in(const SharedHandle& plan);
int cufft_plan_in(const SharedHandle& plan);

}  // namespace weft::impl::linalg
