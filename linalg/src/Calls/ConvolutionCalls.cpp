#include <algorithm>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Handles.hpp>
#include <weft/Linalg/Portable/Kernels.hpp>

namespace weft::impl::linalg {
namespace {

// `where` follows the message, and says whose extents these are.
template <class... Where>
std::size_t checked_extent(const Call& call, int d, std::size_t input, std::size_t filter,
                           const ConvolutionOptions& options, const Where&... where) {
  const char* const side = d == 0 ? "height" : "width";
  const int stride = options.stride[d], padding = options.padding[d], dilation = options.dilation[d];
  if (stride < 1) reject(call, "the stride in ", side, " is ", stride, ", but must be at least 1");
  if (dilation < 1) reject(call, "the dilation in ", side, " is ", dilation, ", but must be at least 1");
  if (padding < 0) reject(call, "the padding in ", side, " is ", padding, ", but must not be negative");
  if (filter == 0) reject(call, "the filter's ", side, " is 0", where...);
  const std::size_t padded = input + 2 * static_cast<std::size_t>(padding);
  if (padded == 0 || filter - 1 > (padded - 1) / dilation)
    reject(call, "a filter of ", side, ' ', filter, " with dilation ", dilation, " does not fit in an input of ", side,
           ' ', input, " with padding ", padding, where...);
  return (padded - 1 - (filter - 1) * dilation) / stride + 1;
}

bool suits_library(const Target& target, const ConvolutionCall& call) {
  return target.uses_libraries && !has_two_parts(call.element) && call.input.shape.size() > 0 &&
         call.output.shape.size() > 0;
}

void run_convolution(const Target& target, const ConvolutionCall& call) {
  if (suits_library(target, call)) {
    if constexpr (has(Library::onednn))
      if (!target.on.is_gpu() && convolve_with_onednn(target, call)) return;
    if constexpr (has(Library::cudnn))
      if (target.on.is_gpu() && convolve_with_cudnn(target, call)) return;
  }
  portable_convolution(target.on, call);
}

}  // namespace

void submit(Internal& instance, const ConvolutionCall& call) {
  const Operand input{"the input", call.input}, filter{"the filter", call.filter}, output{"the output", call.output};
  const auto& in = call.input.shape.extent;
  const auto& taps = call.filter.shape.extent;
  const int groups = call.options.groups;
  if (groups < 1) reject(call, "there are ", groups, " groups, but must be at least 1");
  if (in[1] != taps[1] * groups)
    reject(call, input, " has ", in[1], " channels, but ", filter, " takes ", taps[1], " in each of ", groups,
           groups == 1 ? " group" : " groups");
  if (taps[0] % groups != 0)
    reject(call, filter, " has ", taps[0], " features, which ", groups, " groups cannot share evenly");

  std::size_t wanted[4] = {in[0], taps[0]};
  for (int d = 0; d < 2; ++d)
    wanted[2 + d] = checked_extent(call, d, in[2 + d], taps[2 + d], call.options, ", for ", input, " and ", filter);
  if (!std::equal(wanted, wanted + 4, call.output.shape.extent))
    reject(call, input, " and ", filter, " give the extents ", format_list(wanted, 4), ", which do not fit ", output);
  check_memory(call, output, {input, filter});

  const Target now(instance);
  if constexpr (has(Library::cudnn))
    if (instance.is_gpu() && suits_library(now, call)) cudnn_handle(instance);
  order_call(now, call.label, [call](const Target& target) { run_convolution(target, call); });
}

}  // namespace weft::impl::linalg

std::size_t weft::linalg::convolved_extent(int dimension, std::size_t input, std::size_t filter,
                                           const ConvolutionOptions& options) {
  const impl::linalg::Call call{"weft::linalg::convolved_extent", {}};
  if (dimension != 0 && dimension != 1) reject(call, "the dimension is ", dimension, ", but must be 0 or 1");
  return impl::linalg::checked_extent(call, dimension, input, filter, options);
}
