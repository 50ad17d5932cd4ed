#include <algorithm>
#include <bit>
#include <climits>
#include <ostream>
#include <weft/Base/Message.hpp>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/PoolGeometry.hpp>

namespace weft::impl {
namespace {

int order_that_holds(std::size_t bytes) { return bytes <= 1 ? 0 : static_cast<int>(std::bit_width(bytes - 1)); }

void require_at_most(const char* name, std::size_t bytes, const char* limit_name, std::size_t limit) {
  if (bytes > limit)
    fail("a MemoryPool's ", name, " of ", bytes, " bytes must not exceed its ", limit_name, " of ", limit);
}

}  // namespace

PoolGeometry PoolGeometry::choose(std::size_t total, std::size_t least_block, std::size_t most_block,
                                  std::size_t superblock) {
  checked_size("pool", "MemoryPool", "its size", total, PTRDIFF_MAX);
  if (least_block == 0) {
    superblock = std::min(total, std::max({superblock, most_block, std::size_t{1} << 20}));
    most_block = std::max(most_block, std::min<std::size_t>(superblock, 4096));
    least_block = std::min<std::size_t>(most_block, 64);
  }
  const std::size_t largest = std::size_t{1} << std::min(most_order, order_that_holds(least_block) + most_blocks_order);
  if (superblock == 0) superblock = std::min(total, largest);
  if (most_block == 0) most_block = superblock;
  require_at_most("least block", least_block, "largest block", most_block);
  require_at_most("largest block", most_block, "superblock", superblock);
  require_at_most("superblock", superblock, "limit", largest);
  require_at_most("superblock", superblock, "size", total);

  const int order = order_that_holds(superblock);
  const std::size_t count = (total + (std::size_t{1} << order) - 1) >> order;
  checked_size("pool", "MemoryPool", "its number of superblocks", count, INT_MAX);
  return {order_that_holds(least_block), order_that_holds(most_block), order, static_cast<int>(count)};
}

PoolStatistics pool_statistics(const PoolGeometry& geometry, const std::uint64_t* states) {
  PoolStatistics result{};
  result.superblock_bytes = std::size_t{1} << geometry.superblock_order;
  result.max_block_bytes = std::size_t{1} << geometry.most_block_order;
  result.min_block_bytes = std::size_t{1} << geometry.least_block_order;
  result.capacity_superblocks = geometry.superblocks;
  result.capacity_bytes = result.capacity_superblocks * result.superblock_bytes;
  for (int s = 0; s < geometry.superblocks; ++s)
    if (const SuperblockState state{states[s]}; state.used() > 0) {
      ++result.consumed_superblocks;
      result.consumed_blocks += state.used();
      result.consumed_bytes += state.used() << state.order();
      result.reserved_blocks += geometry.blocks_of(state.order()) - state.used();
    }
  result.reserved_bytes = result.consumed_superblocks * result.superblock_bytes - result.consumed_bytes;
  return result;
}

void print_pool(std::ostream& out, const PoolGeometry& geometry, const std::uint64_t* states) {
  out << "MemoryPool of " << geometry.superblocks << " superblocks of " << (std::size_t{1} << geometry.superblock_order)
      << " bytes\n";
  for (int s = 0; s < geometry.superblocks; ++s)
    if (const SuperblockState state{states[s]}; state.used() > 0)
      out << "  superblock " << s << ": " << state.used() << " of " << geometry.blocks_of(state.order())
          << " blocks of " << (std::size_t{1} << state.order()) << " bytes\n";
}

void throw_block_too_large(std::size_t bytes, std::size_t most) {
  fail("a MemoryPool was asked for ", bytes, " bytes, but its largest block has ", most);
}

void throw_not_a_block() { fail("a MemoryPool was given back an address that is not one of its allocated blocks"); }

}  // namespace weft::impl
