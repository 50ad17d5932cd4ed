// The fast Fourier transforms of a plug-in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>
#include <weft/Runtime/Extensions/Extensions.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::runtime {

// What the elements of a signal are. Those of a spectrum are always complex: a real part, and then an imaginary one.
enum class FftSignal : std::uint8_t {
  complex,  // its spectrum has the same extents
  real      // where its last extent is n, its spectrum's is n / 2 + 1
};

// The arrays of a transform. They are row-major, without gaps, and those of a batch follow one another.
struct FftShape {
  std::vector<std::size_t> extents;       // of one signal: one to three of them, none 0
  std::size_t batch = 1;                  // how many signals one call transforms; not 0
  FftSignal signal = FftSignal::complex;  // whether they are real
};

}  // namespace weft::runtime

namespace weft::impl {

SharedHandle make_fft_plan(const runtime::Device& device, PluginElement real, std::span<const std::size_t> extents,
                           std::size_t batch, runtime::FftSignal signal);
std::size_t fft_bytes(const SharedHandle& plan, bool of_spectrum);
void run_fft(const SharedHandle& plan, const runtime::Stream& stream, bool is_inverse, const runtime::Buffer& to,
             const runtime::Buffer& from);

}  // namespace weft::impl

namespace weft::runtime {

// Transforms of one shape on one device, in `float` or `double`. Neither direction scales, so one after the other
// multiplies a signal by its number of elements. Copies refer to the same plan; the last waits for the queued work.
template <class Real>
class FftPlan {
  static_assert(std::is_floating_point_v<Real>, "weft::runtime::FftPlan: the precision is float or double");

 public:
  // Throws if the platform has no FFT, or refuses the shape.
  FftPlan(const Device& device, const FftShape& shape)
      : plan_(impl::make_fft_plan(device, impl::plugin_element<Real>(), shape.extents, shape.batch, shape.signal)) {}

  // The least size of a Buffer for the batch's signals.
  std::size_t signal_bytes() const { return impl::fft_bytes(plan_, false); }
  // The least size of a Buffer for the batch's spectra.
  std::size_t spectrum_bytes() const { return impl::fft_bytes(plan_, true); }

  // Queues the transform with the exponent's sign negative, on a stream of the plan's device. The Buffers do not
  // overlap, except that a complex signal may be transformed in place.
  void forward(const Stream& stream, const Buffer& spectrum, const Buffer& signal) const {
    impl::run_fft(plan_, stream, false, spectrum, signal);
  }
  // As `forward`, with the sign positive. It may overwrite the spectrum of a real signal.
  void inverse(const Stream& stream, const Buffer& signal, const Buffer& spectrum) const {
    impl::run_fft(plan_, stream, true, signal, spectrum);
  }

 private:
  impl::SharedHandle plan_;
};

}  // namespace weft::runtime
