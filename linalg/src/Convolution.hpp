// The forward 2-D convolution of neural networks. Given an instance, it is ordered on it; without one, it waits for
// all earlier work and is complete on return.
#pragma once

#include <weft/Linalg/Calls/ViewChecks.hpp>

namespace weft::impl::linalg {
inline constexpr const char* convolve_label = "weft::linalg::convolve";
}

namespace weft::linalg {

// The forward 2-D convolution of neural networks, in order on `space`; the filter is not flipped or conjugated. In any
// layout, the indices are `input(image, channel, row, column)`, `filter(feature, channel in its group, row, column)`
// and `output(image, feature, row, column)`. Throws unless the output has the height and width that `convolved_extent`
// gives.
template <impl::linalg::AnySpace Space, impl::linalg::AnyView Input, impl::linalg::AnyView Filter,
          impl::linalg::AnyView Output>
void convolve(const Space& space, const Input& input, const Filter& filter, const Output& output,
              const ConvolutionOptions& options = {}) {
  using namespace impl::linalg;
  constexpr bool ranks_fit = Input::rank == 4 && Filter::rank == 4 && Output::rank == 4;
  static_assert(ranks_fit, "weft::linalg::convolve: the input, the filter and the output must have rank 4");
  if constexpr (ranks_fit)
    if constexpr (check_operands<Space, Output, Input, Filter>()) {
      const Call call{convolve_label, element_of<value_t<Output>>};
      submit_on(space,
                ConvolutionCall{call, options, impl::array_of(input), impl::array_of(filter), impl::array_of(output)});
    }
}

// Convolves `input` with `filter` into `output`, after all earlier work, and is complete on return.
template <impl::linalg::AnyView Input, impl::linalg::AnyView Filter, impl::linalg::AnyView Output>
void convolve(const Input& input, const Filter& filter, const Output& output, const ConvolutionOptions& options = {}) {
  impl::linalg::on_default_space<Output, Input, Filter>(impl::linalg::convolve_label, [&](const auto& space) {
    linalg::convolve(space, input, filter, output, options);
  });
}

}  // namespace weft::linalg
