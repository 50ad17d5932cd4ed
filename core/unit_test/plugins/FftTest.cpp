#include <complex>
#include <numbers>
#include <optional>

#include "ToySupport.hpp"

namespace weft::test::plugins {

using runtime::FftPlan, runtime::FftShape, runtime::FftSignal;

// The definition, as one sum over all the dimensions. `signal` has one number for each real element, or two.
template <class T>
std::vector<double> spectrum_by_definition(const FftShape& shape, const std::vector<T>& signal) {
  const bool is_real = shape.signal == FftSignal::real;
  const std::size_t points = signal.size() / shape.batch / (is_real ? 1 : 2), last = shape.extents.back();
  std::vector<double> spectrum;
  for (std::size_t k = 0; k < shape.batch * points; ++k) {
    if (is_real && k % last > last / 2) continue;
    std::complex<double> sum;
    for (std::size_t j = k - k % points, end = j + points; j < end; ++j) {
      double turns = 0;
      std::size_t stride = points;
      for (const std::size_t extent : shape.extents) {
        stride /= extent;
        turns += static_cast<double>((j / stride % extent) * (k / stride % extent)) / static_cast<double>(extent);
      }
      const auto value =
          is_real ? std::complex<double>(signal[j]) : std::complex<double>(signal[2 * j], signal[2 * j + 1]);
      sum += value * std::polar(1.0, -2 * std::numbers::pi * turns);
    }
    spectrum.insert(spectrum.end(), {sum.real(), sum.imag()});
  }
  return spectrum;
}

template <class T>
void check_fft(const Stream& stream, const FftShape& shape, std::size_t points, bool is_in_place = false) {
  const double tolerance = sizeof(T) == 4 ? 1e-3 : 1e-9;
  const FftPlan<T> plan(stream.device(), shape);
  const std::vector<T> values = some_values<T>(shape.batch * points * (shape.signal == FftSignal::real ? 1 : 2), 1);
  const std::vector<double> expected = spectrum_by_definition(shape, values);
  ASSERT_EQ(plan.signal_bytes(), values.size() * sizeof(T));
  ASSERT_EQ(plan.spectrum_bytes(), expected.size() * sizeof(T));

  const Buffer signal = buffer_with(stream.device(), values);
  const Buffer spectrum = is_in_place ? signal : Buffer(stream.device(), plan.spectrum_bytes());
  plan.forward(stream, spectrum, signal);
  const std::vector<T> there = contents<T>(spectrum);
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(there[i], expected[i], tolerance) << i;
  plan.inverse(stream, signal, spectrum);
  const std::vector<T> back = contents<T>(signal);
  for (std::size_t i = 0; i < values.size(); ++i)
    EXPECT_NEAR(back[i], values[i] * static_cast<T>(points), tolerance) << i;
}

WEFT_PROCESS_TEST(Plugin, TransformsBothWays) {
  const ScopeGuard guard;
  const Stream stream(Platform::load(toy("whole")).device(1));
  for (const FftSignal signal : {FftSignal::complex, FftSignal::real}) {
    check_fft<double>(stream, {{1}, 1, signal}, 1);
    check_fft<double>(stream, {{7}, 3, signal}, 7);
    check_fft<float>(stream, {{3, 4}, 2, signal}, 12);
    check_fft<double>(stream, {{2, 3, 5}, 2, signal}, 30);
  }
  check_fft<float>(stream, {.extents = {8}}, 8, true);
}

WEFT_PROCESS_TEST(Plugin, RefusesAWrongTransform) {
  std::optional<FftPlan<float>> outlives;
  {
    const ScopeGuard guard;
    const Platform platform = Platform::load(toy("whole"));
    const runtime::Device device = platform.device(0);
    const auto plan_of = [&](const FftShape& shape) { return FftPlan<float>(device, shape); };
    EXPECT_ERROR(plan_of({}), "one to three extents, not 0");
    EXPECT_ERROR(plan_of({{2, 2, 2, 2}}), "not 4");
    EXPECT_ERROR(plan_of({{2, 0}}), "extent 1");
    EXPECT_ERROR(plan_of({{2}, 0}), "batch");
    EXPECT_ERROR(plan_of({{std::size_t{1} << 32, std::size_t{1} << 32}}), "larger than any memory");
    EXPECT_ERROR(plan_of({{1000}}), "Toy could not plan an FFT", "so many points");
    {
      const Stream stream(device);
      const FftPlan<float> complex = plan_of({{4}}), real = plan_of({{4}, 1, FftSignal::real});
      const std::vector<float> values = some_values<float>(10, 1);
      const Buffer x = buffer_with(device, values), y(device, 32);
      EXPECT_ERROR(complex.forward(stream, x, y.slice(0, 24)), "an FFT's signal of 32 bytes goes beyond");
      EXPECT_ERROR(real.forward(stream, x.slice(0, 16), y), "an FFT's spectrum of 24 bytes goes beyond");
      EXPECT_ERROR(complex.inverse(stream, x.slice(4, 32), y), "not aligned");
      EXPECT_ERROR(complex.forward(stream, x, x.slice(8, 32)), "overlap");
      EXPECT_ERROR(real.forward(stream, x, x), "overlap");
      EXPECT_ERROR(complex.forward(Stream(platform.device(1)), x, y), "planned for Toy device 0", "Toy device 1");
      EXPECT_EQ(contents<float>(x), values);
    }
    EXPECT_EQ(notes_of(platform), " destroy_plan destroy_plan");
    outlives = plan_of({{4}});
    EXPECT_ERROR(device.reset(), "an FFT plan");
  }
  EXPECT_ERROR(outlives->signal_bytes(), "finalize");
}

}  // namespace weft::test::plugins
