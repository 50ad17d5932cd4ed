// A platform stays once it is loaded, so each test has a process of its own.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <weft/Runtime/Plugin/PluginAddresses.hpp>

#include "RuntimeSupport.hpp"

namespace weft::test::plugins {

using runtime::Matrix;
using runtime::Rank;

std::string toy(const std::string& variant) { return WEFT_TOY_PLUGINS "/" + variant + ".so"; }

// Small whole numbers, so that sums are exact in any order.
template <class T>
std::vector<T> some_values(std::size_t count, int seed) {
  return tabulate(count, [=](int i) { return static_cast<T>(static_cast<int>(scramble(seed * 1000 + i) % 19) - 9); });
}

void expect_it_works(const Platform& platform) {
  const Buffer words = buffer_with(platform.default_device(), std::vector{1, 2, 3, 4});
  Stream(platform.default_device()).fill32(words.slice(4, 8), 7);
  EXPECT_EQ(contents<int>(words), (std::vector{1, 7, 7, 4}));
}

WEFT_PROCESS_TEST(Plugin, BecomesAPlatformOnce) {
  const Platform platform = Platform::load(toy("whole"));
  EXPECT_EQ(platform, Platform::named("toy"));
  EXPECT_EQ(platform, Platform::all().back());
  EXPECT_EQ(platform.priority(), -5);
  EXPECT_EQ(platform.device_count(), 3);
  EXPECT_EQ(platform.device(2).description().name, "Toy 2");

  const ScopeGuard guard;
  EXPECT_EQ(Platform::load(toy("./whole")), platform);
  EXPECT_ERROR(platform.device(0).memory_use(), "Toy", "the toy keeps no accounts");
  EXPECT_ERROR(Buffer(platform.device(0), 1, Memory::unified), "no unified memory");
  EXPECT_THROW(Buffer(platform.device(0), 1 << 25), OutOfMemory);
  expect_it_works(platform);
}

WEFT_PROCESS_TEST(Plugin, ThatIsFlawedIsRefusedAndChangesNothing) {
  namespace fs = std::filesystem;
  const ScopeGuard guard;
  const std::vector<Platform> before = Platform::all();
  std::string folder = testing::TempDir() + "weft-plugin-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const std::string text = folder + "/text.so", half = folder + "/half.so", mended = folder + "/mended.so";
  std::ofstream(text) << "not a library\n";
  fs::copy_file(toy("whole"), half);
  fs::resize_file(half, fs::file_size(half) / 2);
  fs::copy_file(toy("future"), mended);

  EXPECT_ERROR(Platform::load(""), "empty");
  EXPECT_ERROR(Platform::load(toy("absent")), toy("absent"), "No such file");
  EXPECT_ERROR(Platform::load("libm.so.6"), "No such file");
  EXPECT_ERROR(Platform::load(folder), folder, "directory");
  EXPECT_ERROR(Platform::load(text), text, "not an ELF file");
  EXPECT_ERROR(Platform::load(half), half, "cut short");
  EXPECT_ERROR(Platform::load(toy("no_entry")), toy("no_entry"), "does not define the function weft_plugin");
  EXPECT_ERROR(Platform::load(toy("no_table")), "no table for version 1");
  EXPECT_ERROR(Platform::load(mended), mended, "built for version 2", "has version 1");
  EXPECT_ERROR(Platform::load(toy("cut_short")), "size of its WeftPlugin");
  EXPECT_ERROR(Platform::load(toy("incomplete")), "lacks required functions: fill, unregister_memory");
  EXPECT_ERROR(Platform::load(toy("nameless")), "no name");
  EXPECT_ERROR(Platform::load(toy("named_host")), "\"host\"", "already there");
  EXPECT_EQ(Platform::all(), before);
  expect_it_works(Platform::preferred());

  fs::remove(mended);
  fs::copy_file(toy("whole"), mended);
  expect_it_works(Platform::load(mended));
  EXPECT_ERROR(Platform::load(toy("whole")), "\"Toy\"", "already there");
  fs::remove_all(folder);
}

WEFT_PROCESS_TEST(Plugin, IsLoadedByTheSetting) {
  setenv("WEFT_PLUGINS", (toy("whole") + ";" + toy("future")).c_str(), 1);
  EXPECT_ERROR(initialize(), toy("future"), "version 2");
  EXPECT_FALSE(is_initialized());

  setenv("WEFT_PLUGINS", (" " + toy("whole") + " ; " + toy("bare") + ";").c_str(), 1);
  const ScopeGuard guard;
  expect_it_works(Platform::named("Toy"));
  expect_it_works(Platform::named("Bare"));
}

WEFT_PROCESS_TEST(Plugin, MayLackEveryOptionalPart) {
  const ScopeGuard guard;
  EXPECT_EQ(extensions_of(Platform::load(toy("whole"))), (runtime::Extensions{true, true, true, true, true}));
  const Platform bare = Platform::load(toy("bare"));
  EXPECT_ERROR(Module::from_image(bare.device(0), "any"), "Bare loads no modules");
  for (const Platform& platform : {bare, Platform::named("Host")}) {
    EXPECT_EQ(extensions_of(platform), runtime::Extensions());
    const Stream stream(platform.device(0));
    const Buffer x(platform.device(0), 8);
    EXPECT_ERROR(runtime::axpby<float>(stream, 1, 1, x, 1, x), platform.name(), "no axpby");
    EXPECT_ERROR(runtime::gemm<float>(stream, 1, {}, {}, 0, {}), platform.name(), "no gemm");
    EXPECT_ERROR(runtime::all_reduce<float>({{stream, x}}, 1), platform.name(), "no all_reduce");
    EXPECT_ERROR(runtime::broadcast({{stream, x}}, 0, 1), platform.name(), "no broadcast");
    EXPECT_ERROR(const runtime::Tracing tracing(platform), platform.name(), "no tracing");
    expect_it_works(platform);
  }
}

WEFT_PROCESS_TEST(Plugin, GetsPointersAsHandlesAndOffsets) {
  const ScopeGuard guard;
  const runtime::Device device = Platform::load(toy("whole")).device(1);
  const Stream stream(device);
  const Module module = Module::from_image(device, "any");
  const runtime::Kernel store = module.kernel("store");
  EXPECT_ERROR(module.kernel("load"), "no kernel");
  EXPECT_ERROR(module.symbol("count"), "no variable");

  std::vector<int> own(3);
  const Buffer mapped(device, 12, Memory::mapped);
  stream.fill8(mapped, 0);
  for (const Buffer& words : {buffer_with(device, own), mapped, Buffer::register_memory(device, own.data(), 12)}) {
    store.launch(stream, {}, words.slice(4, 4), 5);
    store.launch(stream, {}, static_cast<int*>(words.data()) + 2, 6);
    EXPECT_EQ(contents<int>(words), (std::vector{0, 5, 6}));
  }
  EXPECT_ERROR(store.launch(stream, {}, own.data(), 1), "does not know that memory");
}

WEFT_PROCESS_TEST(Plugin, RefusesOverlappingRegistrations) {
  const ScopeGuard guard;
  const runtime::Device device = Platform::load(toy("whole")).device(0);
  char own[32] = {};
  const Buffer middle = Buffer::register_memory(device, own + 8, 8);
  for (const auto& [first, bytes] : std::vector<std::pair<int, int>>{{8, 8}, {0, 9}, {15, 4}, {10, 2}, {0, 32}})
    EXPECT_ERROR(Buffer::register_memory(device, own + first, bytes), "already");
  EXPECT_NO_THROW(Buffer::register_memory(device, own, 8));
  EXPECT_NO_THROW(Buffer::register_memory(device, own + 16, 8));
}

TEST(Plugin, RangeThatLeavesABlockIsPlainHostMemory) {
  char own[32] = {};
  auto* const handle = reinterpret_cast<WeftMemory*>(own);
  impl::PluginAddresses addresses;
  ASSERT_EQ(addresses.add(handle, own, 16), own);
  EXPECT_EQ(addresses.locate(own + 4, 12).memory, handle);
  EXPECT_EQ(addresses.locate(own + 4, 13).memory, nullptr);
  EXPECT_EQ(addresses.locate(own + 4, 13).host, own + 4);
  EXPECT_EQ(addresses.locate(own + 16).memory, handle);
  EXPECT_EQ(addresses.locate(own + 16, 1).memory, nullptr);
}

template <class T>
void check_axpby(const Stream& stream) {
  const std::vector<T> x = some_values<T>(40, 1), y = some_values<T>(40, 2);
  const Buffer x_there = buffer_with(stream.device(), x), y_there = buffer_with(stream.device(), y);
  runtime::axpby<T>(stream, 30, 0.5, x_there.slice(3 * sizeof(T), 30 * sizeof(T)), -2, y_there);
  EXPECT_EQ(contents<T>(y_there), tabulate(40, [&](int i) { return i < 30 ? x[i + 3] / 2 - 2 * y[i] : y[i]; }));
}

// Each bit of `transposes` is one matrix's.
template <class T>
void check_gemm(const Stream& stream, int transposes) {
  constexpr std::size_t m = 3, n = 4, k = 5, stride = 6;
  const auto is_transposed = [=](int which) { return (transposes >> which & 1) != 0; };
  const auto at = [&](int which, std::size_t i, std::size_t j) {
    return is_transposed(which) ? i * stride + j : j * stride + i;
  };
  const auto matrix = [&](int which, const std::vector<T>& values, std::size_t rows, std::size_t columns) {
    const Buffer buffer = buffer_with(stream.device(), values);
    return is_transposed(which) ? Matrix{buffer, columns, rows, stride}.transposed()
                                : Matrix{buffer, rows, columns, stride};
  };
  const std::vector<T> a = some_values<T>(30, 1), b = some_values<T>(30, 2);
  std::vector<T> c = some_values<T>(30, 3);
  const Matrix result = matrix(2, c, m, n);
  runtime::gemm<T>(stream, 2, matrix(0, a, m, k), matrix(1, b, k, n), 3, result);
  for (std::size_t i = 0; i < m; ++i)
    for (std::size_t j = 0; j < n; ++j) {
      c[at(2, i, j)] *= 3;
      for (std::size_t l = 0; l < k; ++l) c[at(2, i, j)] += 2 * a[at(0, i, l)] * b[at(1, l, j)];
    }
  EXPECT_EQ(contents<T>(result.buffer), c) << transposes;
}

WEFT_PROCESS_TEST(Plugin, RunsBlas) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream stream(platform.device(0));
  const std::vector<float> values{1, 2, 3, 4, 5, 6};
  const Buffer x = buffer_with(platform.device(0), values), y = buffer_with(platform.device(0), values);
  const auto axpby = [&](std::size_t count, const Buffer& from, const Buffer& to) {
    runtime::axpby<float>(stream, count, 1, from, 1, to);
  };
  const auto gemm = [&](const Matrix& a, const Matrix& b, const Matrix& c) {
    runtime::gemm<float>(stream, 1, a, b, 0, c);
  };
  EXPECT_ERROR(axpby(7, x, y), "axpby's x of 28 bytes goes beyond");
  EXPECT_ERROR(axpby(6, x, y.slice(0, 20)), "axpby's y of 24 bytes goes beyond");
  EXPECT_ERROR(axpby(std::size_t{1} << 62, x, y), "larger than any memory");
  EXPECT_ERROR(axpby(1, x.slice(2, 4), y), "not aligned");
  EXPECT_ERROR(axpby(2, y.slice(4, 8), y), "overlap");
  EXPECT_ERROR(axpby(1, Buffer::borrow(values), y), "cannot use", "host memory");
  EXPECT_ERROR(axpby(1, Buffer(platform.device(1), 4), y), "cannot use", "Toy device 1");
  EXPECT_ERROR(gemm({x, 2, 3}, {x, 2, 3}, {y, 2, 2}), "b, which is 2 by 3");
  EXPECT_ERROR(gemm({x, 2, 2}, {x, 2, 2}, {y, 2, 2, 5}), "gemm's c of 28 bytes goes beyond");
  EXPECT_ERROR(gemm({x, 2, 2, 1}, {x, 2, 2}, {y, 2, 2}), "column stride of 1");
  EXPECT_ERROR(gemm({x, 2, 2}, {y.slice(8, 16), 2, 2}, {y, 2, 2}), "overlaps");
  EXPECT_EQ(contents<float>(y), values);

  // Rows of one matrix interleave, and do not overlap.
  gemm({y.slice(4, 20), 1, 2, 2}, {x, 2, 2}, {y, 1, 2, 2});
  EXPECT_EQ(contents<float>(y), (std::vector<float>{2 * 1 + 4 * 2, 2, 2 * 3 + 4 * 4, 4, 5, 6}));
  check_axpby<float>(stream);
  check_axpby<double>(stream);
  check_gemm<float>(stream, 0);
  for (int transposes = 0; transposes < 8; ++transposes) check_gemm<double>(stream, transposes);
}

template <class T>
void check_all_reduce(const Platform& platform, runtime::Combine combine, T (*join)(T, T)) {
  std::vector<Rank> ranks;
  std::vector<T> expected = some_values<T>(20, 0);
  for (int id = 0; id < 3; ++id) {
    const std::vector<T> own = some_values<T>(20, id);
    for (std::size_t i = 0; id > 0 && i < own.size(); ++i) expected[i] = join(expected[i], own[i]);
    const Buffer from = buffer_with(platform.device(id), own);
    ranks.push_back({Stream(from.device()), from, id == 1 ? from : Buffer(from.device(), from.bytes())});
  }
  runtime::all_reduce<T>(ranks, 20, combine);
  for (const Rank& rank : ranks) EXPECT_EQ(contents<T>(rank.to), expected);
}

WEFT_PROCESS_TEST(Plugin, RunsCollectives) {
  using runtime::Combine;
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream first(platform.device(0)), second(platform.device(1));
  const Buffer x = buffer_with(first.device(), std::vector{1, 2, 3}),
               y = buffer_with(second.device(), std::vector{4, 5, 6});
  EXPECT_ERROR(runtime::all_reduce<int>({}, 1), "at least one rank");
  EXPECT_ERROR(runtime::all_reduce<int>({{first, x}, {second, y.slice(0, 8)}}, 3), "rank 1's", "goes beyond");
  EXPECT_ERROR(runtime::all_reduce<int>({{first, x}, {second, x}}, 3), "Toy device 1 cannot use");
  EXPECT_ERROR(runtime::all_reduce<int>({{first, x}, {first, x.slice(4, 4)}}, 1), "share a stream");
  EXPECT_ERROR(runtime::all_reduce<int>({{first, x}, {Stream(first.device()), x}}, 1), "overlaps");
  EXPECT_ERROR(runtime::all_reduce<int>({{first, x, x.slice(4, 8)}}, 2), "overlaps");
  EXPECT_ERROR(runtime::all_reduce<int>({{first, x}, {Stream(Platform::named("Host").device(0)), y}}, 1), "on Host");
  EXPECT_ERROR(runtime::broadcast({{first, x}, {second, y}}, 2, 4), "root of a broadcast is 2");

  runtime::broadcast({{first, Buffer(), x}, {second, y}}, 1, 8);
  EXPECT_EQ(contents<int>(x), (std::vector{4, 5, 3}));
  EXPECT_EQ(contents<int>(y), (std::vector{4, 5, 6}));
  check_all_reduce<float>(platform, Combine::sum, [](auto a, auto b) { return a + b; });
  check_all_reduce<double>(platform, Combine::product, [](auto a, auto b) { return a * b; });
  check_all_reduce<std::int32_t>(platform, Combine::min, [](auto a, auto b) { return std::min(a, b); });
  check_all_reduce<std::int64_t>(platform, Combine::max, [](auto a, auto b) { return std::max(a, b); });
}

WEFT_PROCESS_TEST(Plugin, TracesWhileAsked) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream stream(platform.device(0));
  const Buffer word(stream.device(), 4);
  const Module loaded = Module::from_image(stream.device(), "any");
  push_region("earlier");
  {
    const runtime::Tracing tracing(platform);
    EXPECT_ERROR(const runtime::Tracing again(platform), "already");
    pop_region();
    const ScopedRegion region("step");
    loaded.kernel("store").launch(stream, {}, word, 1);
    mark_event("stored");
  }
  mark_event("later");
  EXPECT_FALSE(has_tool());
  EXPECT_STREQ(contents<char>(loaded.symbol("trace")).data(), "[(step(store)!stored)]");
}

}  // namespace weft::test::plugins
