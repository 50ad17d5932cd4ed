#include <algorithm>
#include <cstring>
#include <weft/Base/Integer.hpp>
#include <weft/Gpu/Collectives/BlockCopies.hpp>

namespace weft::impl {
namespace {

// A body may be expensive, so the longer tiles must still fill the device several times over.
constexpr std::uint64_t least_device_fills = 4;

// The longest tile, as a multiple of the elements that a block clears and adds.
constexpr std::uint64_t most_indices_per_element = 64;

// Or 0 if a block would have fewer indices than elements.
std::uint64_t tile_for(const DeviceLimits& limits, std::uint64_t indices, int threads, std::size_t bytes,
                       std::uint64_t elements) {
  const std::uint64_t resident = std::min<std::uint64_t>(
      limits.resident_blocks(threads),
      limits.multiprocessors * std::max<std::size_t>(1, limits.shared_bytes_per_multiprocessor / bytes));
  const std::uint64_t longest = indices / (least_device_fills * resident);
  if (longest < elements) return 0;
  return round_up<std::uint64_t>(std::min(longest, most_indices_per_element * elements), threads);
}

}  // namespace

BlockCopyPlan plan_block_copies(const DeviceLimits& limits, std::uint64_t indices, int threads, const void* functor,
                                std::size_t functor_bytes, unsigned char* granted) {
  using Request = BlockCopyRequest;
  BlockCopyPlan plan;
  if (indices < least_device_fills * limits.resident_blocks(1)) return plan;

  const auto* const bytes = static_cast<const unsigned char*>(functor);
  const std::size_t room = std::min<std::size_t>(BlockCopies::most_bytes, limits.shared_bytes_per_block);
  BlockCopies& copies = plan.copies;
  std::uint64_t elements = 0;
  for (std::size_t at = 0; at + sizeof(Request) <= functor_bytes && copies.count < BlockCopies::most_arrays;
       at += alignof(Request)) {
    if (std::memcmp(bytes + at, &Request::seal, sizeof Request::seal) != 0) continue;
    SummedArray array;
    std::memcpy(&array, bytes + at + offsetof(Request, array_), sizeof array);
    const std::size_t end = copies.bytes + round_up<std::size_t>(std::size_t{array.count} * array.element_bytes, 8);
    if ((array.element_bytes != 4 && array.element_bytes != 8) || array.count == 0 || end > room) continue;
    const std::uint64_t tile = tile_for(limits, indices, threads, end, elements + array.count);
    if (tile == 0) continue;

    if (copies.count == 0) std::memcpy(granted, functor, functor_bytes);
    const std::uint64_t word = Request::grant + copies.bytes;
    std::memcpy(granted + at, &word, sizeof word);
    copies.arrays[copies.count] = array;
    copies.offsets[copies.count++] = copies.bytes;
    copies.bytes = static_cast<std::uint32_t>(end);
    elements += array.count;
    plan.tile = tile;
  }
  return plan;
}

}  // namespace weft::impl
