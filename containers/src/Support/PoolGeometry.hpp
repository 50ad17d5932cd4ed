// The sizes of a MemoryPool, and the state that it keeps for each superblock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// A block of order k has 2^k bytes.
struct PoolGeometry {
  static constexpr int most_order = 31;
  static constexpr int most_blocks_order = 25;

  int least_block_order = 0;
  int most_block_order = 0;
  int superblock_order = 0;
  int superblocks = 0;

  // A size of 0 asks for the default. Throws if the sizes contradict each other.
  static PoolGeometry choose(std::size_t total, std::size_t least_block, std::size_t most_block,
                             std::size_t superblock);

  WEFT_FUNCTION constexpr unsigned blocks_of(int order) const { return 1U << (superblock_order - order); }
  // Of 32 bits each, with a bit for each block.
  WEFT_FUNCTION constexpr unsigned words_of(int order) const { return (blocks_of(order) + 31) / 32; }
};

// One word, so that a superblock can change its order only while it is empty. Threads that find it full add to the
// count for a moment, so that has room to spare.
struct SuperblockState {
  static constexpr int order_shift = 56;

  std::uint64_t word;

  WEFT_FUNCTION static constexpr SuperblockState with_one_block(int order) {
    return {static_cast<std::uint64_t>(order) << order_shift | 1};
  }
  WEFT_FUNCTION constexpr int order() const { return static_cast<int>(word >> order_shift); }
  WEFT_FUNCTION constexpr std::uint64_t used() const { return word & ((std::uint64_t{1} << order_shift) - 1); }
};

// How much of a MemoryPool is in use.
struct PoolStatistics {
  std::size_t capacity_bytes;        // of the whole pool
  std::size_t superblock_bytes;      // of one superblock
  std::size_t max_block_bytes;       // of the largest block
  std::size_t min_block_bytes;       // of the least block
  std::size_t capacity_superblocks;  // all of them, in use or not
  std::size_t consumed_superblocks;  // those that hold a block
  std::size_t consumed_blocks;       // those that are allocated
  std::size_t consumed_bytes;        // of the allocated blocks
  std::size_t reserved_blocks;       // the free blocks of the consumed superblocks
  std::size_t reserved_bytes;        // of the reserved blocks
};

PoolStatistics pool_statistics(const PoolGeometry& geometry, const std::uint64_t* states);
void print_pool(std::ostream& out, const PoolGeometry& geometry, const std::uint64_t* states);

[[noreturn]] void throw_block_too_large(std::size_t bytes, std::size_t most);
[[noreturn]] void throw_not_a_block();

}  // namespace weft::impl
