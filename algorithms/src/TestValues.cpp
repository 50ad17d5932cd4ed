#include <cmath>
#include <weft/Algorithms/TestValues.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Runtime/Registry.hpp>

namespace weft::impl {
namespace {

std::uintptr_t start_of(const runtime::Buffer& buffer) { return reinterpret_cast<std::uintptr_t>(buffer.data()); }

std::size_t count_elements(std::string_view call, const runtime::Buffer& buffer, std::size_t element_bytes) {
  if ((start_of(buffer) | buffer.bytes()) % element_bytes != 0)
    fail(call, " needs an address and a size that are multiples of ", element_bytes, ", unlike ", buffer.name(), " at ",
         buffer.data());
  return buffer.bytes() / element_bytes;
}

}  // namespace

std::size_t count_to_draw(const runtime::Buffer& to, std::size_t element_bytes, double low, double high) {
  to.impl_require_writable(to.bytes(), "fill_random");
  const bool is_finite = std::isfinite(low) && std::isfinite(high);
  if (!is_finite || high < low)
    fail("fill_random of ", to.name(), ": the range [", low, ", ", high, ") ",
         is_finite ? "ends before it begins" : "is not finite in the elements' type");
  return count_elements("fill_random", to, element_bytes);
}

std::size_t count_to_convert(const runtime::Buffer& to, std::size_t to_bytes, const runtime::Buffer& from,
                             std::size_t from_bytes) {
  constexpr std::string_view call = "scale_and_convert";
  to.impl_require_writable(to.bytes(), call);
  const std::size_t count = count_elements(call, from, from_bytes), room = count_elements(call, to, to_bytes);
  if (count != room) fail(call, " reads ", count, " elements of ", from.name(), ", but ", to.name(), " has ", room);
  const bool overlap = start_of(to) < start_of(from) + from.bytes() && start_of(from) < start_of(to) + to.bytes();
  if (overlap && (to.data() != from.data() || to_bytes != from_bytes))
    fail(call, " would overwrite elements of ", from.name(), " before it reads them");
  return count;
}

bool suits_kernels(const runtime::Stream& stream, const runtime::Buffer& buffer) {
  const runtime::Device device = stream.device();
  if (!stream.impl_internal().is_gpu() || is_plugin(device.platform().impl_record())) return false;
  return buffer.bytes() == 0 || (buffer.device() == device && buffer.kind() == runtime::Memory::device);
}

}  // namespace weft::impl
