// Which libraries this build binds, and how an instance uses them.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <weft/Base/Concepts.hpp>
#include <weft/LinalgConfig.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::linalg {

// The vendors' libraries that a build can bind.
enum class Library : std::uint8_t {
  openblas,  // BLAS on the host
  fftw,      // FFTs on the host
  onednn,    // convolution on the host
  cublas,    // BLAS on Cuda
  cufft,     // FFTs on Cuda
  cudnn,     // convolution on Cuda
};

// Every `Library`, whether this build has it or not.
inline constexpr Library all_libraries[] = {Library::openblas, Library::fftw,  Library::onednn,
                                            Library::cublas,   Library::cufft, Library::cudnn};

// Whether this build binds the library. It needs neither `initialize` nor a device.
constexpr bool has(Library library) {
  constexpr bool is_bound[] = {WEFT_IMPL_LINALG_LIBRARIES};
  return is_bound[static_cast<int>(library)];
}

// The library's name as its vendor writes it, such as "cuBLAS". It needs neither `initialize` nor a device.
const char* name(Library library);

// The version that the program has loaded; empty if the build lacks the library. It needs neither `initialize` nor a
// device.
std::string version(Library library);

// Prints a line for each library, with its version if the build has it. It needs neither `initialize` nor a device.
void print_configuration(std::ostream& out);

// What cuBLAS and cuDNN may do to go faster. Everything else computes in the elements' own precision.
enum class MathMode : std::uint8_t {
  standard,        // at least the precision of the elements
  pedantic,        // exactly that, with standard arithmetic in every step
  tensor_float32,  // floats may be rounded to 11 significant bits, for tensor cores
};

}  // namespace weft::linalg

namespace weft::impl::linalg {

template <class T>
concept AnySpace = is_execution_space_v<T>;

[[noreturn]] void throw_captured(const char* call);

template <class Space>
Internal& running_instance(const Space& space, const char* call) {
  require_running("the call of", call);
  if (space.impl_internal().is_capturing()) throw_captured(call);
  return space.impl_internal();
}

void set_math_mode(Internal& instance, weft::linalg::MathMode mode);
weft::linalg::MathMode math_mode(Internal& instance);
void use_libraries(Internal& instance, bool uses);
bool uses_libraries(Internal& instance);

}  // namespace weft::impl::linalg

namespace weft::linalg {

// Sets the mode of the instance's later calls. A graph uses the one that is set when it is instantiated or updated.
template <impl::linalg::AnySpace Space>
void set_math_mode(const Space& space, MathMode mode) {
  impl::linalg::set_math_mode(impl::linalg::running_instance(space, "weft::linalg::set_math_mode"), mode);
}

// The mode that was last set for the instance; at first `MathMode::standard`.
template <impl::linalg::AnySpace Space>
MathMode math_mode(const Space& space) {
  return impl::linalg::math_mode(impl::linalg::running_instance(space, "weft::linalg::math_mode"));
}

// With false, later calls on the instance run the portable kernels, as in a build with no library.
template <impl::linalg::AnySpace Space>
void use_libraries(const Space& space, bool uses) {
  impl::linalg::use_libraries(impl::linalg::running_instance(space, "weft::linalg::use_libraries"), uses);
}

}  // namespace weft::linalg
