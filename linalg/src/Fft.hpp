// Fourier transforms over all dimensions of a View of rank 1 to 3. Given an instance, a transform is ordered on it;
// without one, it waits for all earlier work and is complete on return.
//
// The spectrum of real data has the data's extents, except that one of them, n, becomes n / 2 + 1. The input is left
// as it was, unless a complex transform is given the same View twice.
#pragma once

#include <utility>
#include <weft/Linalg/Calls/ViewChecks.hpp>

namespace weft::impl::linalg {

inline constexpr const char* fft_label = "weft::linalg::fft";
inline constexpr const char* inverse_fft_label = "weft::linalg::inverse_fft";

template <class Space, class Data, class Spectrum, bool IsWritable>
constexpr bool check_transform() {
  using Real = part_t<value_t<Data>>;
  constexpr bool ranks_fit = Data::rank == Spectrum::rank && Data::rank >= 1 && Data::rank <= 3;
  constexpr bool types_fit = is_complex<value_t<Spectrum>> && std::is_same_v<Real, part_t<value_t<Spectrum>>>;
  static_assert(ranks_fit, "weft::linalg: the two Views of a transform must have the same rank, from 1 to 3");
  static_assert(!ranks_fit || types_fit,
                "weft::linalg: the spectrum must be weft::complex, with the precision of the data");
  if constexpr (ranks_fit && types_fit) return check_views<true, IsWritable, Space, Data, Spectrum>();
  else return false;
}

}  // namespace weft::impl::linalg

namespace weft::linalg {

// Sets `spectrum(k)` to the sum of `data(j) exp(-2 pi i j k / n)` along every dimension, scaled, in order on `space`.
// The rank is 1 to 3. Complex data has the spectrum's extents, and may be the same View. The spectrum of real data has
// `n / 2 + 1` in place of any one extent `n`.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView Data, impl::linalg::AnyView Spectrum>
void fft(const Space& space, const Data& data, const Spectrum& spectrum, FftScaling scaling = FftScaling::inverse) {
  using namespace impl::linalg;
  if constexpr (check_transform<Space, Data, Spectrum, is_writable<Spectrum>>()) {
    const Call call{fft_label, element_of<value_t<Spectrum>>};
    submit_on(space, FftCall{call, FftDirection::forward, scaling, impl::array_of(data), impl::array_of(spectrum)});
  }
}

// The transform from `spectrum` to `data`, with the opposite sign, in order on `space`. With the same scaling it undoes
// `fft`, unless that is `none`. For real data it ignores the part of the spectrum that such data cannot have. The
// spectrum is left as it was, unless it is `data`.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView Spectrum, impl::linalg::AnyView Data>
void inverse_fft(const Space& space, const Spectrum& spectrum, const Data& data,
                 FftScaling scaling = FftScaling::inverse) {
  using namespace impl::linalg;
  if constexpr (check_transform<Space, Data, Spectrum, is_writable<Data>>()) {
    const Call call{inverse_fft_label, element_of<value_t<Spectrum>>};
    submit_on(space, FftCall{call, FftDirection::inverse, scaling, impl::array_of(spectrum), impl::array_of(data)});
  }
}

// The forward transform, after all earlier work. It is complete on return.
template <impl::linalg::AnyView Data, impl::linalg::AnyView Spectrum>
void fft(const Data& data, const Spectrum& spectrum, FftScaling scaling = FftScaling::inverse) {
  impl::linalg::on_default_space<Spectrum, Data>(
      impl::linalg::fft_label, [&](const auto& space) { linalg::fft(space, data, spectrum, scaling); });
}

// The inverse transform, after all earlier work. It is complete on return.
template <impl::linalg::AnyView Spectrum, impl::linalg::AnyView Data>
void inverse_fft(const Spectrum& spectrum, const Data& data, FftScaling scaling = FftScaling::inverse) {
  impl::linalg::on_default_space<Data, Spectrum>(
      impl::linalg::inverse_fft_label, [&](const auto& space) { linalg::inverse_fft(space, spectrum, data, scaling); });
}

// A hold on a plan from an instance's cache, for the program to execute itself. It does not scale, and an inverse real
// transform may overwrite its input. It keeps the plan and the instance alive.
class FftPlan {
 public:
  // Finds or makes the plan for Views of these extents and strides. Throws if the build has no library for the
  // instance, or the library cannot take these Views without a copy.
  template <impl::linalg::AnySpace Space, impl::linalg::AnyView Data, impl::linalg::AnyView Spectrum>
  FftPlan(const Space& space, const Data& data, const Spectrum& spectrum, FftDirection direction) {
    using namespace impl::linalg;
    if constexpr (check_transform<Space, Data, Spectrum, true>()) {
      const char* const label = "weft::linalg::FftPlan";
      FftCall call{{label, element_of<value_t<Spectrum>>},
                   direction,
                   FftScaling::none,
                   impl::array_of(data),
                   impl::array_of(spectrum)};
      if (direction == FftDirection::inverse) std::swap(call.from, call.to);
      impl::Internal& instance = running_instance(space, label);
      plan_ = plan_for_program(instance, call);
      instance_ = impl::SharedHandle::share(instance);
    }
  }

#ifdef WEFT_ENABLE_FFTW
  // FFTW's plan for doubles, or for floats. Execute it with `fftw_execute_dft` and its kin, which name the arrays. Each
  // throws if the plan is cuFFT's or of the other precision, and exists only in a build with FFTW.
  fftw_plan_s* fftw() const { return impl::linalg::fftw_plan_in(plan_); }
  fftwf_plan_s* fftwf() const { return impl::linalg::fftwf_plan_in(plan_); }
#endif
#ifdef WEFT_ENABLE_CUFFT
  // The `cufftHandle`, bound to the instance's stream. Throws if the plan is FFTW's. It exists only in a build with
  // cuFFT.
  int cufft() const { return impl::linalg::cufft_plan_in(plan_); }
#endif

 private:
  impl::SharedHandle instance_;  // whose stream the plan is bound to
  impl::SharedHandle plan_;
};

}  // namespace weft::linalg
