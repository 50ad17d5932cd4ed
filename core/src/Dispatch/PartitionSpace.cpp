#include <algorithm>
#include <cmath>
#include <weft/Base/Message.hpp>
#include <weft/Dispatch/PartitionSpace.hpp>

namespace weft::impl {

double checked_weight(double weight) {
  if (!std::isfinite(weight) || weight < 0) fail("partition_space was given the weight ", weight);
  return weight;
}

SharedHandle new_part(Internal& whole, double before, double weight, double total) {
  if (total == 0) return SharedHandle(whole.new_sibling(1));
  const auto boundary = [&](double at) { return static_cast<int>(std::lround(at / total * whole.concurrency())); };
  return SharedHandle(whole.new_sibling(std::max(1, boundary(before + weight) - boundary(before))));
}

}  // namespace weft::impl
