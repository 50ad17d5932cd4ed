#include "ToySupport.hpp"

namespace weft::test::plugins {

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

WEFT_PROCESS_TEST(Plugin, GathersFromEveryRank) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream first(platform.device(0)), second(platform.device(1)), third(platform.device(2));
  const Buffer own = buffer_with(first.device(), std::vector{1, 2}), apart(first.device(), 24);
  const Buffer whole = buffer_with(second.device(), std::vector{0, 0, 3, 4, 0, 0, 9});
  const Buffer sliced = buffer_with(third.device(), std::vector{0, 0, 0, 0, 5, 6});
  const auto gather = [&](const Rank& last, std::size_t bytes) {
    runtime::all_gather({{first, own, apart}, {second, whole}, last}, bytes);
  };
  EXPECT_ERROR(runtime::all_gather({}, 1), "at least one rank");
  EXPECT_ERROR(gather({third, sliced.slice(16, 8), sliced.slice(0, 16)}, 8), "rank 2's all_gather result of 24 bytes");
  EXPECT_ERROR(gather({third, sliced.slice(0, 20)}, 8), "rank 2's all_gather in place of 24 bytes goes beyond");
  EXPECT_ERROR(gather({third, sliced.slice(0, 8), sliced}, 8), "rank 2's all_gather result overlaps");
  EXPECT_ERROR(gather({third, sliced}, std::size_t{1} << 63), "larger than any memory");
  gather({third, sliced}, 0);
  EXPECT_EQ(contents<int>(whole), (std::vector{0, 0, 3, 4, 0, 0, 9}));

  gather({third, sliced.slice(16, 8), sliced}, 8);
  EXPECT_EQ(contents<int>(apart), (std::vector{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(contents<int>(whole), (std::vector{1, 2, 3, 4, 5, 6, 9}));
  EXPECT_EQ(contents<int>(sliced), (std::vector{1, 2, 3, 4, 5, 6}));
}

template <class T>
void check_reduce_scatter(const Platform& platform, runtime::Combine combine, T (*join)(T, T)) {
  constexpr std::size_t count = 5, part = count * sizeof(T);
  std::vector<T> expected = some_values<T>(3 * count, 0);
  std::vector<Buffer> from;
  for (int id = 0; id < 3; ++id) {
    const std::vector<T> own = some_values<T>(3 * count, id);
    for (std::size_t i = 0; id > 0 && i < own.size(); ++i) expected[i] = join(expected[i], own[i]);
    from.push_back(buffer_with(platform.device(id), own));
  }
  const Buffer to[] = {Buffer(platform.device(0), part), from[1].slice(part, part), from[2].slice(2 * part, part)};
  runtime::reduce_scatter<T>({{Stream(platform.device(0)), from[0], to[0]},
                              {Stream(platform.device(1)), from[1]},
                              {Stream(platform.device(2)), from[2], to[2]}},
                             count, combine);
  for (int id = 0; id < 3; ++id)
    EXPECT_EQ(contents<T>(to[id]), tabulate(count, [&](int i) { return expected[id * count + i]; })) << id;
}

WEFT_PROCESS_TEST(Plugin, ReducesAndScatters) {
  using runtime::Combine;
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream first(platform.device(0)), second(platform.device(1));
  const Buffer x = buffer_with(first.device(), std::vector{1, 2}), y = buffer_with(second.device(), std::vector{3, 4});
  const Buffer z(first.device(), 8);
  EXPECT_ERROR(runtime::reduce_scatter<int>({{first, x, z}, {second, y}}, 2), "rank 0's reduce_scatter source of 16");
  EXPECT_ERROR(runtime::reduce_scatter<int>({{first, x}, {second, y, y.slice(0, 4)}}, 1), "rank 1's", "overlaps");
  EXPECT_ERROR(runtime::reduce_scatter<int>({{first, x}, {first, z}}, 1), "share a stream");
  EXPECT_EQ(contents<int>(x), (std::vector{1, 2}));

  check_reduce_scatter<float>(platform, Combine::max, [](auto a, auto b) { return std::max(a, b); });
  check_reduce_scatter<double>(platform, Combine::min, [](auto a, auto b) { return std::min(a, b); });
  check_reduce_scatter<std::int32_t>(platform, Combine::product, [](auto a, auto b) { return a * b; });
  check_reduce_scatter<std::int64_t>(platform, Combine::sum, [](auto a, auto b) { return a + b; });
}

WEFT_PROCESS_TEST(Plugin, SendsAndReceivesRoundARing) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  std::vector<Stream> streams;
  std::vector<Buffer> out, in;
  for (int id = 0; id < 3; ++id) {
    streams.emplace_back(platform.device(id));
    out.push_back(buffer_with(platform.device(id), std::vector{id + 1, id + 11}));
    in.push_back(buffer_with(platform.device(id), std::vector{0, 0}));
  }
  const runtime::Transfer sound{streams[0], out[0], streams[1], in[1]};
  const auto after_sound = [&](const runtime::Transfer& transfer) { runtime::send_receive({sound, transfer}); };
  EXPECT_ERROR(runtime::send_receive({}), "at least one transfer");
  EXPECT_ERROR(after_sound({streams[1], out[1], streams[2], in[2], 9}), "transfer 1's send of 9 bytes goes beyond");
  EXPECT_ERROR(after_sound({streams[1], out[1], streams[2], in[2].slice(0, 4)}), "transfer 1's receive of 8 bytes");
  EXPECT_ERROR(after_sound({streams[1], out[1], streams[2], in[0]}), "Toy device 2 cannot use");
  EXPECT_ERROR(after_sound({streams[1], out[1], Stream(device_of("Host")), in[2]}), "receive is on Host");
  EXPECT_ERROR(after_sound({streams[1], in[1], streams[2], in[2]}), "0's receive overlaps a Buffer of transfer 1");
  EXPECT_ERROR(after_sound({streams[2], out[2], streams[1], in[1]}), "overlaps");
  EXPECT_EQ(contents<int>(in[1]), (std::vector{0, 0}));

  runtime::send_receive({sound,
                         {streams[1], out[1], streams[2], in[2], 4},
                         {streams[1], out[1], streams[0], in[0], 0},
                         {streams[2], out[2], streams[0], in[0]}});
  EXPECT_EQ(contents<int>(in[0]), (std::vector{3, 13}));
  EXPECT_EQ(contents<int>(in[1]), (std::vector{1, 11}));
  EXPECT_EQ(contents<int>(in[2]), (std::vector{2, 0}));
  EXPECT_EQ(notes_of(platform), " 0>1 1>2 2>0");
}

}  // namespace weft::test::plugins
