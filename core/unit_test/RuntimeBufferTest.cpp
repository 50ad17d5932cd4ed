#include <optional>

#include "RuntimeSupport.hpp"

namespace weft::test {
namespace {

// One of each kind that the device has. The last two are the halves of `own`.
std::vector<Buffer> buffers_of_each_kind(const runtime::Device& device, std::vector<std::uint32_t>& own) {
  const std::size_t bytes = own.size() * 2;
  std::vector buffers{Buffer(device, bytes), Buffer(device, bytes, Memory::pinned)};
  if (device.description().maps_pinned_memory) buffers.emplace_back(device, bytes, Memory::mapped);
  if (device.description().has_unified_memory) buffers.emplace_back(device, bytes, Memory::unified);
  buffers.push_back(Buffer::register_memory(device, own.data(), bytes));
  buffers.push_back(Buffer::borrow(own).slice(bytes, bytes));
  return buffers;
}

}  // namespace

WEFT_PLATFORM_TEST(RuntimeBuffer, IsCopiedBetweenEveryTwoKinds) {
  constexpr int n = 2049;
  std::vector<std::uint32_t> own_sources(2 * n), own_targets(2 * n);
  const Stream stream(device);
  const auto sources = buffers_of_each_kind(device, own_sources), targets = buffers_of_each_kind(device, own_targets);
  int round = 0;
  for (const Buffer& from : sources) {
    for (const Buffer& to : targets) {
      for (const bool is_blocking : {false, true}) {
        const auto values = tabulate(n, [start = ++round * n](int i) { return scramble(start + i); });
        stream.copy(from, Buffer::borrow(values));
        if (is_blocking) runtime::copy(to, from);
        else stream.copy(to, from);
        stream.synchronize();
        ASSERT_EQ(contents<std::uint32_t>(to), values) << from.name() << " to " << to.name();
      }
    }
  }
}

WEFT_PLATFORM_TEST(RuntimeBuffer, IsFilledAndCopiedInSlices) {
  std::vector<std::uint32_t> own(32);
  const Stream stream(device);
  for (const Buffer& buffer : buffers_of_each_kind(device, own)) {
    stream.fill8(buffer, 9);
    stream.fill32(buffer.slice(8, 48).slice(4, 8), 0x04030201);
    stream.fill8(buffer.slice(13, 2), 200);
    stream.copy(buffer.slice(41, 23), buffer.slice(11, 9), 7);
    stream.fill8(buffer.slice(64, 0), 1);
    stream.copy(buffer, Buffer());
    stream.synchronize();
    std::vector<std::uint8_t> expected(64, 9);
    std::ranges::copy(std::array{1, 200, 200, 4, 1, 2, 3, 4}, expected.begin() + 12);
    std::copy_n(expected.begin() + 11, 7, expected.begin() + 41);
    EXPECT_EQ(contents<std::uint8_t>(buffer), expected) << buffer.name();
  }
}

WEFT_PLATFORM_TEST(RuntimeBuffer, IsCopiedToEveryOtherPlatform) {
  const std::vector values{3.5, -1.0, 8.25};
  for (const Platform& platform : Platform::all()) {
    if (platform.device_count() == 0) continue;
    const Buffer there(platform.default_device(), sizeof(double) * 3), here = buffer_with(device, values);
    runtime::copy(there, here);
    EXPECT_EQ(contents<double>(there), values);
    if (platform != device.platform() && !there.is_on_host()) {
      EXPECT_ERROR(Stream(device).copy(there, here), "cannot copy", platform.name());
      EXPECT_ERROR(Stream(device).fill8(there, 0), "cannot fill", platform.name());
    }
  }
}

WEFT_PLATFORM_TEST(RuntimeBuffer, OutlivesItsHandleWhileWorkIsQueued) {
  const Stream stream(device), other(device);
  const Buffer result(device, 4096);
  for (const runtime::Device& owner : {device, device_of("Host")}) {
    std::optional<Buffer> source = buffer_with(owner, std::vector(1024, 6), Memory::pinned);
    const void* const address = source->data();
    // A vendor may wait for the stream before it pins memory, or copies what it has not pinned.
    static_cast<void>(Buffer(owner, 4096, Memory::pinned));
    Gate gate(stream);
    if (owner != device) gate.open();
    stream.copy(result, *source);
    source.reset();
    const Buffer next(owner, 4096, Memory::pinned);
    if (owner == device) {
      EXPECT_NE(next.data(), address);
    }
    std::fill_n(static_cast<int*>(next.data()), 1024, -1);
    if (owner == device) gate.open();
    EXPECT_EQ(contents<int>(result), std::vector(1024, 6));
  }
}

WEFT_PLATFORM_TEST(RuntimeBuffer, RefusesWhatGoesBeyondIt) {
  const Stream stream(device);
  const std::vector values{1, 2, 3, 4};
  const Buffer small = buffer_with(device, values), large(device, 20, Memory::device, "large");
  EXPECT_ERROR(stream.copy(small, large), "a copy of 20 bytes goes beyond", "\"values\" of 16 bytes");
  EXPECT_ERROR(stream.copy(large, small, 17), "a copy of 17 bytes goes beyond", "\"values\"");
  EXPECT_ERROR(runtime::copy(small, large), "goes beyond");
  EXPECT_ERROR(stream.copy(small.slice(4, 8), small.slice(0, 8)), "overlap");
  EXPECT_ERROR(stream.copy(Buffer::borrow(values), small), "const");
  EXPECT_ERROR(small.slice(12, 5), "5 bytes at offset 12", "\"values\"");
  EXPECT_ERROR(small.slice(8, SIZE_MAX), "goes beyond");
  EXPECT_ERROR(stream.fill32(small.slice(0, 6), 0), "multiples of 4");
  EXPECT_ERROR(stream.fill32(small.slice(2, 4), 0), "multiples of 4");
  EXPECT_ERROR(Buffer::borrow(static_cast<void*>(nullptr), 4), "null");
  EXPECT_ERROR(Buffer::register_memory(device, nullptr, 4), "null");
  EXPECT_EQ(contents<int>(small), values);
}

WEFT_TEST(RuntimeBuffer, SharesItsMemoryWithViews) {
  const runtime::Device device = Stream(Space()).device();
  using Matrix = View<int**, LayoutRight, Space>;
  Matrix matrix;
  {
    const Buffer buffer = buffer_with(device, tabulate(8, [](int i) { return i; }));
    matrix = runtime::view_of<Matrix>(buffer.slice(8, 24), 2, 3);
    EXPECT_ERROR(runtime::view_of<Matrix>(buffer, 3, 3), "a View of 36 bytes goes beyond");
    EXPECT_ERROR(runtime::view_of<Matrix>(buffer.slice(2, 8), 1, 1), "aligned to 4");
    if (Space::impl_is_gpu) {
      EXPECT_ERROR((runtime::view_of<View<int*, HostSpace>>(buffer, 1)), "a View in Host memory cannot refer to");
    }
  }
  EXPECT_EQ(matrix.label(), "values");
  EXPECT_EQ(matrix.use_count(), 1);
  EXPECT_EQ(on_host(matrix)(1, 2), 7);

  const Buffer row = runtime::buffer_of(subview(matrix, 1, ALL));
  EXPECT_ERROR(Stream(device).fill8(runtime::buffer_of(typename Matrix::const_type(matrix)), 0), "const");
  matrix = {};
  EXPECT_EQ(row.device(), device);
  EXPECT_EQ(contents<int>(row), (std::vector{5, 6, 7}));
  EXPECT_EQ(runtime::buffer_of(matrix).bytes(), 0U);
}

}  // namespace weft::test
