// deep_copy into elements that have a destructor, where Weft has constructed none.
#include <cstring>

#include "Support.hpp"

namespace weft::test {

using LentView = View<int*, HostSpace>;

// Twice, since the second copy meets what the first left.
void expect_lent(const View<LentView*, HostSpace>& to) {
  const View<LentView*, HostSpace> from("from", to.size());
  for (std::size_t i = 0; i < to.size(); ++i) from(i) = LentView("inner", i + 1);
  const auto spoil = [&] { std::memset(static_cast<void*>(to.data()), 0x11, to.size() * sizeof(LentView)); };
  spoil();
  for (int round = 0; round < 2; ++round) deep_copy(to, from);
  for (std::size_t i = 0; i < to.size(); ++i) {
    EXPECT_EQ(to(i), from(i));
    EXPECT_EQ(from(i).use_count(), 1);
  }
  spoil();
  deep_copy(to, from(0));
  EXPECT_EQ(to(to.size() - 1), from(0));
  EXPECT_EQ(from(0).use_count(), 1);
}

WEFT_DEFAULT_TEST(UnconstructedCopy, LendsToAViewWithoutInitializing) {
  expect_lent(View<LentView*, HostSpace>(view_alloc("to", WithoutInitializing), 5));
}

WEFT_DEFAULT_TEST(UnconstructedCopy, LendsToAnyPartOfAnAllocation) {
  auto* const memory = static_cast<LentView*>(allocate<HostSpace>("raw", 5 * sizeof(LentView)));
  expect_lent(View<LentView*, HostSpace>(memory, 5));
  expect_lent(View<LentView*, HostSpace>(memory + 4, 1));
  deallocate<HostSpace>(memory);
}

WEFT_DEFAULT_TEST(UnconstructedCopy, StillAssignsToTheProgramsOwnObjects) {
  const LentView replaced("replaced", 1), value("value", 1);
  std::vector<LentView> objects(3, replaced);
  deep_copy(View<LentView*, HostSpace>(objects.data(), objects.size()), value);
  EXPECT_EQ(replaced.use_count(), 1);
  EXPECT_EQ(value.use_count(), 4);
}

}  // namespace weft::test
