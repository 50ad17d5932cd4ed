#include <cstdint>
#include <map>
#include <mutex>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Memory/HeldViews.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {
namespace {

struct ConstructedBlock {
  std::size_t bytes;
  SharedHandle instance;
};

struct ConstructedBlocks {
  std::mutex mutex;
  std::map<std::uintptr_t, ConstructedBlock> by_address;
};

ConstructedBlocks& constructed_blocks() {
  static NeverDestroyed<ConstructedBlocks> one;
  return *one;
}

std::mutex& constructed_mutex() { return constructed_blocks().mutex; }
[[maybe_unused]] const bool constructed_outlive_forks = hold_across_forks<constructed_mutex>();

}  // namespace

void note_constructed(const Allocation& allocation, Internal& instance) {
  // An instance of its own, since the program may destroy the stream of the one that it gave.
  const bool is_elsewhere =
      instance.is_gpu() && instance.device_number() != default_backend().default_instance().device_number();
  ConstructedBlock block{allocation.bytes(), is_elsewhere ? SharedHandle(instance.new_sibling(1)) : SharedHandle()};
  auto& [mutex, by_address] = constructed_blocks();
  const std::lock_guard lock(mutex);
  by_address.insert_or_assign(reinterpret_cast<std::uintptr_t>(allocation.data()), std::move(block));
}

bool is_constructed(const void* element) {
  const auto address = reinterpret_cast<std::uintptr_t>(element);
  auto& [mutex, by_address] = constructed_blocks();
  const std::lock_guard lock(mutex);
  auto block = by_address.upper_bound(address);
  if (block == by_address.begin()) return false;
  --block;
  return address - block->first < block->second.bytes;
}

SharedHandle forget_constructed(const void* data) {
  auto& [mutex, by_address] = constructed_blocks();
  const std::lock_guard lock(mutex);
  const auto block = by_address.extract(reinterpret_cast<std::uintptr_t>(data));
  return block ? std::move(block.mapped().instance) : SharedHandle();
}

}  // namespace weft::impl
