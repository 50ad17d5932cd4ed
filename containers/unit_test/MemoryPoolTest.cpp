#include <sstream>
#include <weft/Containers/MemoryPool.hpp>

#include "Support.hpp"

namespace weft::test {

struct HeldBlock {
  void* data;
};

template <class Space>
impl::PoolStatistics usage_of(const MemoryPool<Space>& pool) {
  typename MemoryPool<Space>::usage_statistics statistics{};
  pool.get_usage_statistics(statistics);
  return statistics;
}

// Asks for a block at each place that has none, and returns how many it got.
template <class Space>
int fill_places(const MemoryPool<Space>& pool, const View<HeldBlock*, Space>& places, std::size_t bytes) {
  int count = 0;
  parallel_reduce(
      RangePolicy<Space>(0, places.size()),
      WEFT_LAMBDA(int i, int& sum) {
        if (places(i).data != nullptr) return;
        places(i).data = pool.allocate(bytes);
        sum += places(i).data != nullptr ? 1 : 0;
      },
      count);
  return count;
}

template <class Space>
void free_places(const MemoryPool<Space>& pool, const View<HeldBlock*, Space>& places, int step) {
  parallel_for(
      RangePolicy<Space>(0, places.size()), WEFT_LAMBDA(int i) {
        if (i % step != 0) return;
        pool.deallocate(places(i).data);
        places(i).data = nullptr;
      });
}

WEFT_TEST(MemoryPool, HandsOutEveryBlockOnceAtEachSize) {
  constexpr int total = 1 << 16;
  const MemoryPool<Space> pool({}, total, 16, 8192, 8192);
  const View<HeldBlock*, Space> places("places", 5000);
  for (const int bytes : {16, 8192, 512, 32}) {
    ASSERT_EQ(fill_places(pool, places, bytes - 1), total / bytes);
    free_places(pool, places, 3);
    const auto left = static_cast<int>(usage_of(pool).consumed_blocks);
    ASSERT_EQ(fill_places(pool, places, bytes), total / bytes - left);

    std::vector<std::uintptr_t> blocks;
    for (const HeldBlock block : to_vector(places))
      if (block.data != nullptr) blocks.push_back(reinterpret_cast<std::uintptr_t>(block.data));
    std::ranges::sort(blocks);
    EXPECT_EQ(blocks[0] % 64, 0U);
    EXPECT_EQ(blocks, tabulate(total / bytes, [&](int i) { return blocks[0] + i * bytes; }));
    EXPECT_EQ(usage_of(pool).consumed_bytes, pool.capacity());
    free_places(pool, places, 1);
    EXPECT_EQ(usage_of(pool).consumed_superblocks, 0U);
  }
}

// The pool is far smaller than the demand, so superblocks fill, empty and change size while others use them.
WEFT_TEST(MemoryPool, KeepsBlocksApartWhileThreadsAllocateAndFree) {
  const MemoryPool<Space> pool({}, 4096, 8, 256, 512);
  int spoilt = 0, served = 0;
  parallel_reduce(
      RangePolicy<Space>(0, 4000),
      WEFT_LAMBDA(int i, int& wrong, int& count) {
        const unsigned words = 1 + scramble(i) % 64;
        int* const block = static_cast<int*>(pool.allocate(words * sizeof(int), 3));
        if (block == nullptr) return;
        for (unsigned k = 0; k < words; ++k) block[k] = i;
        pool.deallocate(pool.allocate(8));
        for (unsigned k = 0; k < words; ++k) wrong += static_cast<volatile int*>(block)[k] != i ? 1 : 0;
        pool.deallocate(block, words * sizeof(int));
        ++count;
      },
      spoilt, served);
  EXPECT_EQ(spoilt, 0);
  EXPECT_GT(served, 0);
  EXPECT_EQ(usage_of(pool).consumed_blocks, 0U);
  EXPECT_EQ(fill_places(pool, View<HeldBlock*, Space>("places", 600), 8), 512);
}

WEFT_DEFAULT_TEST(MemoryPool, FillsGapsThenEmptySuperblocksThenLargerBlocks) {
  const MemoryPool<HostSpace> pool({}, 3072, 64, 512, 1024);
  const auto blocks = tabulate(4, [&](int) { return pool.allocate(512); });
  pool.deallocate(blocks[0]);
  EXPECT_EQ(pool.allocate(300), blocks[0]);
  pool.deallocate(blocks[1]);
  for (int i = 0; i < 16; ++i) EXPECT_NE(pool.allocate(1), blocks[1]);

  const auto usage = usage_of(pool);
  EXPECT_EQ((std::vector{usage.consumed_superblocks, usage.consumed_blocks, usage.consumed_bytes, usage.reserved_blocks,
                         usage.reserved_bytes}),
            (std::vector<std::size_t>{3, 19, 2560, 1, 512}));
  std::vector<int> state(3);
  pool.superblock_state(0, state[0], state[1], state[2]);
  EXPECT_EQ(state, (std::vector{512, 2, 1}));
  std::ostringstream text;
  pool.print_state(text);
  EXPECT_NE(text.str().find("superblock 2: 16 of 16 blocks of 64 bytes"), std::string::npos);

  EXPECT_EQ(pool.allocate(1), blocks[1]);
  EXPECT_EQ(pool.allocate(1, 5), nullptr);
}

WEFT_DEFAULT_TEST(MemoryPool, RoundsItsSizesAndRefusesMisuse) {
  using Pool = MemoryPool<HostSpace>;
  using Sizes = std::vector<std::size_t>;
  const auto sizes_of = [](const Pool& pool) {
    return Sizes{pool.capacity(), pool.min_block_size(), pool.max_block_size(), usage_of(pool).superblock_bytes};
  };
  EXPECT_EQ(sizes_of(Pool({}, 3'000'000)), (Sizes{3 << 20, 64, 4096, 1 << 20}));
  EXPECT_EQ(sizes_of(Pool({}, 100)), (Sizes{128, 64, 128, 128}));
  EXPECT_EQ(sizes_of(Pool({}, 100'000, 10)), (Sizes{1 << 17, 16, 1 << 17, 1 << 17}));
  EXPECT_EQ(sizes_of(Pool({}, 100'000, 10, 100, 3000)), (Sizes{102'400, 16, 128, 4096}));
  EXPECT_EQ(sizes_of(Pool({}, 0)), sizes_of(Pool()));
  EXPECT_EQ(Pool().allocate(1), nullptr);
  EXPECT_ERROR(Pool({}, 1000, 100, 10), "least block of 100", "10");
  EXPECT_ERROR(Pool({}, 1000, 10, 100, 3000), "superblock of 3000", "1000");
  EXPECT_ERROR(Pool({}, static_cast<std::size_t>(-5)), "-5");

  const Pool pool({}, 1024, 64, 128, 256);
  EXPECT_TRUE(pool == Pool(pool) && pool != Pool());
  EXPECT_EQ((Sizes{pool.allocate_block_size(0), pool.allocate_block_size(65), pool.allocate_block_size(129)}),
            (Sizes{64, 128, 0}));
  EXPECT_EQ(pool.allocate(0), nullptr);
  EXPECT_ERROR(pool.allocate(129), "129", "128");
  char* const block = static_cast<char*>(pool.allocate(1));
  pool.allocate(1);
  char outside = 0;
  EXPECT_ERROR(pool.deallocate(&outside), "not one of its");
  EXPECT_ERROR(pool.deallocate(block + 1), "not one of its");
  pool.deallocate(block);
  EXPECT_ERROR(pool.deallocate(block), "not one of its");
  EXPECT_EQ(usage_of(pool).consumed_blocks, 1U);
}

}  // namespace weft::test
