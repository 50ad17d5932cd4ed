// Copies between Views that share memory.
#include <random>
#include <set>

#include "Support.hpp"

namespace weft::test::overlaps {

std::vector<std::size_t> offsets_of(const impl::Shape& shape, std::size_t first) {
  std::vector<std::size_t> all{first};
  for (int d = 0; d < shape.rank; ++d) {
    std::vector<std::size_t> longer;
    for (const std::size_t offset : all)
      for (std::size_t i = 0; i < shape.extent[d]; ++i) longer.push_back(offset + i * shape.stride[d]);
    all = longer;
  }
  return all;
}

WEFT_DEFAULT_TEST(Overlap, IsFoundExactlyWhenAByteIsShared) {
  std::mt19937 random(5);
  std::vector<char> memory(4096);
  int overlapping = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    impl::RawArray arrays[2] = {};
    std::set<std::size_t> bytes[2];
    for (int k = 0; k < 2; ++k) {
      const std::size_t first = random() % 60, size = 1 + random() % 4;
      impl::Shape shape{static_cast<int>(random() % 4)};
      for (int d = 0; d < shape.rank; ++d) {
        shape.extent[d] = 1 + random() % 4;
        shape.stride[d] = random() % 25;
      }
      arrays[k] = {memory.data() + first, impl::MemoryKind::host, shape, size, {}};
      for (const std::size_t offset : offsets_of(shape, 0))
        for (std::size_t byte = 0; byte < size; ++byte) bytes[k].insert(first + offset * size + byte);
    }
    const bool expected = std::ranges::any_of(bytes[0], [&](std::size_t byte) { return bytes[1].contains(byte); });
    ASSERT_EQ(impl::may_overlap(arrays[0], arrays[1]), expected) << "trial " << trial;
    overlapping += expected ? 1 : 0;
  }
  EXPECT_GT(overlapping, 300);
}

WEFT_DEFAULT_TEST(Overlap, IsNotFoundBetweenInterleavedSlicesOfAnySize) {
  char memory[8];
  constexpr std::size_t n = 1'000'000;
  const auto overlap = [&](const impl::Shape& a, std::size_t apart, const impl::Shape& b) {
    return impl::may_overlap({memory, impl::MemoryKind::host, a, 1, {}},
                             {memory + apart, impl::MemoryKind::host, b, 1, {}});
  };
  const impl::Shape column{1, {n}, {8}}, sparser{1, {n}, {12}}, face{3, {n, n, 2}, {8 * n, 8, 1}};
  EXPECT_FALSE(overlap(column, 1, column));
  EXPECT_FALSE(overlap(column, 2, sparser));
  EXPECT_TRUE(overlap(column, 4, sparser));
  EXPECT_FALSE(overlap(face, 6, face));
  EXPECT_TRUE(overlap(face, 7, face));
}

WEFT_TEST(Overlap, ShiftsALargeViewExactly) {
  constexpr int size = 300'000, by = 100;
  const auto numbers = tabulate(size, [](int i) { return i; });
  const auto a = to_view<Space>(numbers), b = to_view<Space>(numbers);
  deep_copy(subview(a, pair(by, size)), subview(a, pair(0, size - by)));
  EXPECT_TRUE(to_vector(a) == tabulate(size, [](int i) { return i < by ? i : i - by; }));
  deep_copy(Space(), subview(b, pair(0, size - by)), subview(b, pair(by, size)));
  EXPECT_TRUE(to_vector(b) == tabulate(size, [](int i) { return i < size - by ? i + by : i; }));
}

template <class Memory, class Space>
void expect_moves_any_block() {
  using Block = View<int***, LayoutStride, Memory>;
  std::mt19937 random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const auto before = tabulate(1400, [](int i) { return i; });
    const auto all = to_view<Memory>(before);
    const std::size_t n0 = 1 + random() % 5, n1 = 1 + random() % 5, n2 = 1 + random() % 5;
    const auto any_block = [&] {
      std::size_t strides[] = {1, 10, 100};
      if (random() % 2 == 0) std::ranges::shuffle(strides, random);
      return Block(all.data() + random() % 120, LayoutStride(n0, strides[0], n1, strides[1], n2, strides[2]));
    };
    const Block to = any_block(), from = any_block();
    deep_copy(Space(), to, from);
    auto expected = before;
    const auto targets = offsets_of(to.impl_mapping().shape(), to.data() - all.data());
    const auto sources = offsets_of(from.impl_mapping().shape(), from.data() - all.data());
    for (std::size_t k = 0; k < targets.size(); ++k) expected[targets[k]] = before[sources[k]];
    ASSERT_TRUE(to_vector(all) == expected) << Memory::name() << ", trial " << trial;
  }
}

WEFT_TEST(Overlap, MovesBlocksOfAnyStridesInAnyMemory) {
  expect_moves_any_block<DefaultExecutionSpace::memory_space, Space>();
  expect_moves_any_block<SharedHostPinnedSpace, Space>();
  expect_moves_any_block<HostSpace, Space>();
}

WEFT_TEST(Overlap, ConvertsElementsInPlace) {
  constexpr int size = 5000;
  const auto numbers = to_view<Space>(tabulate(size, [](int i) { return -i; }));
  const View<float*, Space> reals(reinterpret_cast<float*>(numbers.data()), size);
  deep_copy(reals, numbers);
  EXPECT_TRUE(to_vector(reals) == tabulate(size, [](int i) { return static_cast<float>(-i); }));
}

WEFT_DEFAULT_TEST(Overlap, OfElementsThatManageSomethingIsAnError) {
  const View<View<int*>**, LayoutRight, HostSpace> outer("outer", 3, 2);
  outer(2, 0) = View<int*>("inner", 1);
  deep_copy(subview(outer, ALL, 1), subview(outer, ALL, 0));
  EXPECT_EQ(outer(2, 1).use_count(), 2);
  EXPECT_ERROR(deep_copy(subview(outer, pair(1, 3), ALL), subview(outer, pair(0, 2), ALL)), "\"outer\"", "overlap");
  EXPECT_EQ(outer(2, 1).use_count(), 2);
}

WEFT_TEST(Overlap, IsMovedExactlyInAKernel) {
  using Policy = TeamPolicy<Space>;
  constexpr int n = 40;
  auto expected = tabulate(n * n, [](int i) { return i; });
  const auto all = to_view<Space>(expected);
  const View<int**, LayoutRight, Space> a(all.data(), n, n);
  parallel_for(
      Policy(1, AUTO, 2), WEFT_LAMBDA(const typename Policy::member_type& team) {
        local_deep_copy(team, subview(a, pair(1, n), pair(0, n - 2)), subview(a, pair(0, n - 1), pair(2, n)));
        local_deep_copy(team, subview(a, ALL, pair(0, n - 1)), subview(a, ALL, pair(1, n)));
        local_deep_copy(team, subview(a, ALL, 5), subview(a, ALL, 6));
        single(PerTeam(team), [&] {
          local_deep_copy(subview(a, 3, ALL), subview(a, ALL, 9));
          local_deep_copy(subview(a, 20, ALL), subview(a, ALL, 2));
        });
      });

  const auto move = [&](int to, const impl::Shape& to_shape, int from, const impl::Shape& from_shape) {
    const auto before = expected;
    const auto targets = offsets_of(to_shape, to), sources = offsets_of(from_shape, from);
    for (std::size_t k = 0; k < targets.size(); ++k) expected[targets[k]] = before[sources[k]];
  };
  const impl::Shape block{2, {n - 1, n - 2}, {n, 1}}, wide{2, {n, n - 1}, {n, 1}}, row{1, {n}, {1}},
      column{1, {n}, {n}};
  move(n, block, 2, block);
  move(0, wide, 1, wide);
  move(5, column, 6, column);
  move(3 * n, row, 9, column);
  move(20 * n, row, 2, column);
  EXPECT_TRUE(to_vector(all) == expected);
}

}  // namespace weft::test::overlaps
