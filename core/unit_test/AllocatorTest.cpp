#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <iterator>
#include <map>
#include <memory>
#include <weft/Device/Allocator/CachingAllocator.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>

#include "Support.hpp"

namespace weft::test {
namespace {

// Memory of a fixed capacity, with one stream that is busy when the test says so.
struct FakeDevice {
  std::size_t capacity = 1 << 20;
  std::map<void*, std::vector<char>> blocks;
  int acquisitions = 0;
  const impl::Internal* busy_stream = nullptr;
  int waits = 0;

  std::size_t held() const {
    std::size_t bytes = 0;
    for (const auto& [address, block] : blocks) bytes += block.size();
    return bytes;
  }
};

class FakeWork : public impl::PendingWork {
 public:
  explicit FakeWork(FakeDevice& device) : device_(device) {}
  bool is_finished(const impl::Internal* ordered_on) override {
    return device_.busy_stream == nullptr || device_.busy_stream == ordered_on;
  }
  void wait() noexcept override { ++device_.waits; }

 private:
  FakeDevice& device_;
};

class FakeSource : public impl::BlockSource {
 public:
  explicit FakeSource(FakeDevice& device) : device_(device) {}
  void* acquire(std::size_t bytes) override {
    if (device_.held() + bytes > device_.capacity) return nullptr;
    ++device_.acquisitions;
    std::vector<char> block(bytes);
    void* const address = block.data();
    device_.blocks.emplace(address, std::move(block));
    return address;
  }
  void release(void* block, std::size_t /*bytes*/) noexcept override { device_.blocks.erase(block); }
  std::unique_ptr<impl::PendingWork> pending_work() noexcept override {
    return device_.busy_stream != nullptr ? std::make_unique<FakeWork>(device_) : nullptr;
  }

 private:
  FakeDevice& device_;
};

class Allocator : public testing::Test {
 protected:
  Allocator() { allocator.set_limit(device.capacity); }
  void cycle(std::size_t bytes) { allocator.deallocate(allocator.allocate(bytes, nullptr)); }

  FakeDevice device;
  impl::CachingAllocator allocator{impl::MemoryKind::device, std::make_unique<FakeSource>(device)};
};

TEST_F(Allocator, ReusesABlockOfNearlyTheRightSize) {
  cycle(10000);
  cycle(10000);
  cycle(9500);
  EXPECT_EQ(device.acquisitions, 1);
  cycle(5000);
  EXPECT_EQ(device.acquisitions, 2);
  EXPECT_EQ(allocator.statistics().bytes_in_use, 0U);
}

TEST_F(Allocator, StaysUnderItsLimitByDroppingTheOldest) {
  allocator.set_limit(3000);
  void* const blocks[] = {allocator.allocate(1024, nullptr), allocator.allocate(1024, nullptr),
                          allocator.allocate(1024, nullptr)};
  for (void* block : blocks) allocator.deallocate(block);
  EXPECT_EQ(allocator.statistics().bytes_cached, 2048U);
  EXPECT_FALSE(device.blocks.contains(blocks[0]));
  cycle(4096);
  EXPECT_EQ(device.held(), 2048U);
}

TEST_F(Allocator, CountsTheExcessOfAReusedBlockAgainstItsLimit) {
  allocator.set_limit(9216);
  cycle(9216);
  void* const smaller = allocator.allocate(8192, nullptr);
  cycle(9216);
  EXPECT_EQ(device.held(), 9216U);
  allocator.deallocate(smaller);
}

TEST_F(Allocator, CanBeTurnedOff) {
  allocator.configure(InitializationSettings().set_allocation_cache(false).set_allocation_cache_limit(9999), 9999);
  cycle(100);
  EXPECT_EQ(device.held(), 0U);
}

TEST_F(Allocator, EmptiesItselfBeforeReportingOutOfMemory) {
  cycle(600000);
  void* const large = allocator.allocate(900000, nullptr);
  EXPECT_ERROR(allocator.allocate(200000, nullptr), "out of", "200000 bytes", "900096 bytes in use");
  EXPECT_THROW(allocator.allocate(~std::size_t{0}, nullptr), OutOfMemory);
  allocator.deallocate(large);
}

TEST_F(Allocator, WaitsRatherThanPilingUpBusyBlocks) {
  device.busy_stream = reinterpret_cast<const impl::Internal*>(&device);
  for (int round = 0; round < 100; ++round) cycle(512);
  EXPECT_EQ(device.acquisitions, 9);
  EXPECT_EQ(device.waits, 91);
}

TEST_F(Allocator, ReusesABusyBlockOnlyOnItsOwnStream) {
  const int streams[2] = {};
  const auto* const busy = reinterpret_cast<const impl::Internal*>(&streams[0]);
  const auto* const other = reinterpret_cast<const impl::Internal*>(&streams[1]);
  device.busy_stream = busy;
  void* const block = allocator.allocate(512, busy);
  allocator.deallocate(block);
  EXPECT_NE(allocator.allocate(512, other), block);
  EXPECT_NE(allocator.allocate(512, nullptr), block);
  EXPECT_EQ(allocator.allocate(512, busy), block);

  allocator.deallocate(block);
  allocator.set_limit(0);
  EXPECT_EQ(device.waits, 1) << "a block goes back to its source only after its work";
}

}  // namespace

// After the first round, malloc would keep such a block in its heap.
WEFT_DEFAULT_TEST(HostMemory, GivesLargeBlocksBackToTheSystem) {
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  for (int round = 0; round < 3; ++round) {
    View<char*, HostSpace> large("large", 3 << 20);
    char* const first_page = large.data() - reinterpret_cast<std::uintptr_t>(large.data()) % page;
    unsigned char is_resident = 0;
    EXPECT_EQ(mincore(first_page, page, &is_resident), 0);
    large = {};
    impl::host_memory().empty();
    EXPECT_EQ(mincore(first_page, page, &is_resident), -1);
  }
}

std::size_t resident_bytes(const void* data, std::size_t bytes) {
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  const std::size_t before = reinterpret_cast<std::uintptr_t>(data) % page;
  std::vector<unsigned char> pages((before + bytes + page - 1) / page);
  if (mincore(const_cast<char*>(static_cast<const char*>(data)) - before, before + bytes, pages.data()) != 0) return 0;
  return page * std::ranges::count_if(pages, [](unsigned char flags) { return (flags & 1) != 0; });
}

// Of each View, and of what follows it up to the end of a huge page, unless that is another View.
WEFT_DEFAULT_TEST(HostMemory, PadsFewBlocksToAHugePage) {
  constexpr std::size_t huge_page = 2 << 20, bytes = 3 << 20, count = 40;
  std::vector<View<char*, HostSpace>> views(count);
  std::size_t padding = 0;
  for (auto& view : views) {
    view = View<char*, HostSpace>("view", bytes);
    padding += resident_bytes(view.data() + bytes, -reinterpret_cast<std::uintptr_t>(view.data() + bytes) % huge_page);
  }
  EXPECT_LE(padding, 7U << 20);
}

long mapping_count() {
  std::ifstream maps("/proc/self/maps");
  return std::count(std::istreambuf_iterator<char>(maps), {}, '\n');
}

// A mapping or two for each would pass Linux's limit.
template <class Memory>
void expect_room_for_views(int count, std::size_t bytes) {
  std::vector<View<char*, Memory>> views(count);
  for (auto& view : views) view = View<char*, Memory>(view_alloc("one of many", WithoutInitializing), bytes);
  for (int k = 0; k < count; k += 2) views[k] = {};
  EXPECT_LT(mapping_count(), 50000);
  deep_copy(views.back(), 'x');
  EXPECT_EQ(to_vector(views.back()), std::vector<char>(bytes, 'x'));
}

WEFT_TEST(ManyViews, OfAFewBytesExhaustNoTable) { expect_room_for_views<typename Space::memory_space>(70000, 12); }

// A sanitizer's allocator would touch an eighth of this.
#ifndef WEFT_TEST_IS_SANITIZED
WEFT_DEFAULT_TEST(ManyViews, OfMegabytesExhaustNoTable) { expect_room_for_views<HostSpace>(36000, 2 << 20); }
#endif

}  // namespace weft::test
