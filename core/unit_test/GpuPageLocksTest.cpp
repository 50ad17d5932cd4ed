#include <future>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/DeviceRuntime.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>

#include "FaultyDriver.hpp"
#include "ForkSupport.hpp"
#include "Support.hpp"

namespace weft::test {

std::size_t bytes_locked() { return impl::host_page_locks().bytes_locked(); }

constexpr std::size_t mebibyte = std::size_t{1} << 20;

struct Mirrored {
  View<unsigned char*> on_device;
  View<unsigned char*, HostSpace> mirror;

  explicit Mirrored(std::size_t bytes) : on_device("on the device", bytes), mirror("mirror", bytes) {}

  // Up and down again. The upload is done on return, so the mirror may be overwritten at once.
  bool survives_trip(unsigned char value) const {
    const DefaultExecutionSpace space;
    std::fill_n(mirror.data(), mirror.size(), value);
    deep_copy(space, on_device, mirror);
    std::fill_n(mirror.data(), mirror.size(), 0);
    deep_copy(space, mirror, on_device);
    return mirror(0) == value && mirror(mirror.size() / 2) == value && mirror(mirror.size() - 1) == value;
  }

  void make_trips(int count) const {
    for (int trip = 1; trip <= count; ++trip) EXPECT_TRUE(survives_trip(static_cast<unsigned char>(trip)));
  }
};

WEFT_PROCESS_TEST(PageLocks, LocksABlockOnceItsCopiesRepayIt) {
  {
    const ScopeGuard guard;
    const Mirrored small(mebibyte / 32), medium(mebibyte), large(16 * mebibyte);
    small.make_trips(40);
    medium.make_trips(1);
    EXPECT_EQ(bytes_locked(), 0);
    medium.make_trips(1);
    EXPECT_EQ(bytes_locked(), mebibyte);
    deep_copy(large.on_device, large.mirror);
    EXPECT_EQ(bytes_locked(), 17 * mebibyte);
    large.make_trips(1);
  }
  EXPECT_EQ(bytes_locked(), 0);
}

WEFT_PROCESS_TEST(PageLocks, LocksNeighboursAndLeavesTheProgramsMemory) {
  const ScopeGuard guard;
  constexpr std::size_t bytes = 70'144;
  const Mirrored first(bytes), second(bytes);
  std::vector<unsigned char> own(bytes, 9);
  first.make_trips(8);
  second.make_trips(8);
  for (int copy = 0; copy < 20; ++copy) deep_copy(first.on_device, View<unsigned char*, HostSpace>(own.data(), bytes));
  EXPECT_EQ(to_vector(first.on_device), own);
  EXPECT_EQ(bytes_locked(), 2 * bytes);
}

WEFT_PROCESS_TEST(PageLocks, StaysUnderItsLimitAndUnlocksWhatIsFreed) {
  const ScopeGuard guard(InitializationSettings().set_page_lock_limit(mebibyte + 1).set_allocation_cache(false));
  const Mirrored second(mebibyte);
  {
    const Mirrored first(mebibyte);
    first.make_trips(3);
    second.make_trips(3);
    EXPECT_EQ(bytes_locked(), mebibyte);
  }
  EXPECT_EQ(bytes_locked(), 0);
  second.make_trips(1);
  EXPECT_EQ(bytes_locked(), mebibyte);
}

WEFT_PROCESS_TEST(PageLocks, FreesWithoutWaitingForABusyStream) {
  const ScopeGuard guard(InitializationSettings().set_allocation_cache(false));
  Mirrored data(mebibyte);
  data.make_trips(3);
  std::promise<void> gate;
  const runtime::Stream stream;
  stream.call_back([&] { gate.get_future().wait(); });
  data.mirror = {};
  EXPECT_EQ(bytes_locked(), mebibyte);
  gate.set_value();
  fence();
  EXPECT_EQ(bytes_locked(), 0);
}

WEFT_PROCESS_TEST(PageLocks, IsDoneWithABlockWhenAStreamsCopyReturns) {
  const ScopeGuard guard;
  const Mirrored data(mebibyte);
  data.make_trips(3);
  const runtime::Stream stream;
  const runtime::Buffer target(stream.device(), mebibyte);
  stream.copy(target, runtime::Buffer::borrow(data.mirror.data(), mebibyte), mebibyte);
  std::fill_n(data.mirror.data(), mebibyte, 0);
  stream.copy(runtime::Buffer::borrow(data.mirror.data(), mebibyte), target, mebibyte);
  EXPECT_EQ(data.mirror(mebibyte - 1), 3);
  EXPECT_EQ(bytes_locked(), mebibyte);
}

WEFT_PROCESS_TEST(PageLocks, GivesUpABlockThatTheProgramRegisters) {
  const ScopeGuard guard;
  const Mirrored data(mebibyte);
  data.make_trips(3);
  const auto pinned = runtime::Buffer::register_memory(runtime::Device::current(), data.mirror.data(), mebibyte);
  data.make_trips(3);
  EXPECT_EQ(bytes_locked(), 0);
}

WEFT_PROCESS_TEST(PageLocks, GivesAForkedChildItsData) {
  const ScopeGuard guard;
  const Mirrored data(mebibyte);
  data.make_trips(3);
  EXPECT_EQ(status_of_child([&] { return data.mirror(mebibyte / 2) == 3; }), 0);
  EXPECT_EQ(bytes_locked(), 0);
  data.make_trips(3);
  EXPECT_EQ(bytes_locked(), mebibyte);
}

WEFT_PROCESS_TEST(PageLocks, CopiesPageableMemoryIfLockingFails) {
  const ScopeGuard guard;
  FaultyDriver driver(impl::gpu_driver());
  impl::DeviceContext device(driver, device_id(), {}, std::make_shared<impl::StreamSet>(driver));
  impl::host_page_locks().start(device, {});
  driver.fault = FaultyDriver::Fault::null_once;
  driver.calls_until_fault = 0;
  Mirrored(mebibyte).make_trips(5);
  EXPECT_EQ(driver.failed_call, "lock_pages");
  EXPECT_EQ(driver.call_after_failure, "");
  EXPECT_EQ(bytes_locked(), 0);
  impl::host_page_locks().stop();
}

}  // namespace weft::test
