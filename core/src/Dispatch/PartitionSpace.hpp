// Instances for work that may overlap.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft {
namespace impl {

// Throws unless the weight is a finite number that is not negative.
double checked_weight(double weight);
// The part whose weights run from `before` to `before + weight` out of `total`.
SharedHandle new_part(Internal& whole, double before, double weight, double total);

// `parts` has a place for each weight.
template <class Space, class Weights, class Parts>
void partition_into(Parts& parts, const Space& whole, const Weights& weights) {
  require_running("partition_space");
  double total = 0;
  for (const auto weight : weights) total += checked_weight(static_cast<double>(weight));
  double before = 0;
  for (std::size_t k = 0; k < weights.size(); before += static_cast<double>(weights[k++]))
    parts[k] = Space(new_part(whole.impl_internal(), before, static_cast<double>(weights[k]), total));
}

}  // namespace impl

// New instances, one per weight, with no order among them. On a GPU each has a stream of its own. On the host they
// share out the threads of `whole` in proportion, and each gets at least one. A weight that is negative or not finite
// is an Error.
template <class Space, class... Weights>
  requires(is_execution_space_v<Space> && (std::is_arithmetic_v<Weights> && ...))
std::array<Space, sizeof...(Weights)> partition_space(const Space& whole, Weights... weights) {
  std::array<Space, sizeof...(Weights)> parts;
  impl::partition_into(parts, whole, std::array<double, sizeof...(Weights)>{static_cast<double>(weights)...});
  return parts;
}

// The same, from a `std::vector` of weights to one of instances.
template <class Space, template <class...> class Vector, class Weight, class... Allocator>
  requires(is_execution_space_v<Space> && std::is_arithmetic_v<Weight>)
Vector<Space> partition_space(const Space& whole, const Vector<Weight, Allocator...>& weights) {
  Vector<Space> parts(weights.size());
  impl::partition_into(parts, whole, weights);
  return parts;
}

}  // namespace weft
