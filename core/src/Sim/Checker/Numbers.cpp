#include <cmath>
#include <cstring>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Checker/Numbers.hpp>

namespace weft::impl::sim {
namespace {

template <class Real>
long double real_at(Address address) {
  Real value;
  std::memcpy(&value, pointer_to(address), sizeof value);
  return value;
}

}  // namespace

void watch_number(ThreadWatch& thread, const Access& write, const Region* region) {
  const Unwatched unwatched;
  if (thread.number_write.write.bytes != 0) judge_number(thread);
  if (thread.launch.only_copies) return;
  const ArrayFacts* const scratch = thread.block.scratch_view_at(write.address);
  const std::uint32_t bytes = scratch != nullptr  ? scratch->type.real_bytes
                              : region != nullptr ? region->real_bytes
                                                  : 0;
  if (bytes != 0 && write.address % bytes == 0) thread.number_write = {write, bytes};
}

void judge_number(ThreadWatch& thread) {
  const auto [write, bytes] = std::exchange(thread.number_write, {});
  for (Address at = write.address; at + bytes <= write.address + write.bytes; at += bytes) {
    const long double value = bytes == sizeof(float)    ? real_at<float>(at)
                              : bytes == sizeof(double) ? real_at<double>(at)
                                                        : real_at<long double>(at);
    if (std::isfinite(value)) continue;
    const ArrayFacts* const scratch = thread.block.scratch_view_at(at);
    const ArrayFacts array = scratch != nullptr ? *scratch : region_at(at)->visited->facts();
    report(
        Check::nan,
        concatenate(thread.name(), " stores ", std::isnan(value) ? "a NaN" : "an infinity", " in ", array.place_of(at)),
        "look for a division by zero, an overflow, or the root or logarithm of a negative number; else check what\n"
        "        the host gave the kernel",
        write.code);
  }
}

}  // namespace weft::impl::sim
