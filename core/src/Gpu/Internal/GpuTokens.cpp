#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Gpu/Internal/GpuTokens.hpp>
#include <weft/Policy/TeamRequest.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft::impl {

TokenFlags::TokenFlags(Internal& instance, int wanted_size, bool is_global)
    : count(wanted_size == automatic ? instance.concurrency() : wanted_size) {
  if (is_global) {
    words = static_cast<GpuBackend&>(gpu_backend()).global_tokens(instance.device_number(), owner);
    return;
  }
  auto* const allocation =
      new Allocation("weft::UniqueToken", MemoryKind::device, (count + std::size_t{1}) * sizeof(unsigned), &instance);
  owner = SharedHandle(allocation);
  words = static_cast<unsigned*>(allocation->data());
  instance.zero(words, allocation->bytes());
  instance.wait();
}

}  // namespace weft::impl
