#include <weft/Linalg/Portable/Loops.hpp>

namespace weft::impl::linalg {
namespace {

// One output element, by its definition.
template <class T>
struct Convolve {
  Strided<const T, 4> input, filter;
  Strided<T, 4> output;
  ConvolutionOptions options;
  Shape order;  // the output's, packed, so that neighbouring threads write neighbouring elements
  std::size_t features_per_group = filter.extent[0] / options.groups;

  WEFT_FUNCTION std::size_t index_of(std::size_t element, int d) const {
    return element / order.stride[d] % order.extent[d];
  }

  WEFT_FUNCTION void operator()(std::size_t element) const {
    const std::size_t image = index_of(element, 0), feature = index_of(element, 1);
    const std::size_t p = index_of(element, 2), q = index_of(element, 3);
    const std::size_t channels = filter.extent[1], first_channel = feature / features_per_group * channels;
    T sum = T(0);
    for (std::size_t r = 0; r < filter.extent[2]; ++r) {
      for (std::size_t s = 0; s < filter.extent[3]; ++s) {
        // In the padding before the input, these wrap around to huge numbers.
        const std::size_t row = p * options.stride[0] + r * options.dilation[0] - options.padding[0];
        const std::size_t column = q * options.stride[1] + s * options.dilation[1] - options.padding[1];
        if (row >= input.extent[2] || column >= input.extent[3]) continue;
        for (std::size_t c = 0; c < channels; ++c)
          sum += input(image, first_channel + c, row, column) * filter(feature, c, r, s);
      }
    }
    output(image, feature, p, q) = sum;
  }
};

}  // namespace

void portable_convolution(Internal& instance, const ConvolutionCall& call) {
  const auto& taps = call.filter.shape.extent;
  with_element(call.element, [&]<class T>(T) {
    using Input = Strided<const T, 4>;
    run_loop(instance, call, call.output.shape.size(),
             Convolve<T>{Input(call.input), Input(call.filter), Strided<T, 4>(call.output), call.options,
                         call.output.shape.packed()},
             taps[1] * taps[2] * taps[3]);
  });
}

}  // namespace weft::impl::linalg
