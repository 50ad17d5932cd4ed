// A DualView that is given two buffers in memory that the host reaches.
#include <weft/Containers/DualView.hpp>

#include "Support.hpp"

namespace weft::test {

template <class Memory>
void check_split_dual_view() {
  using Dual = DualView<int*, Memory>;
  Dual dual(typename Dual::t_dev("device", 3), typename Dual::t_host("host", 3));
  const Dual copy = dual;
  dual.h_view(1) = 5;
  dual.modify_host();
  EXPECT_TRUE(copy.need_sync_device());
  EXPECT_ERROR(dual.modify_device(), "both sides");
  copy.sync_device();
  EXPECT_EQ(to_vector(dual.d_view), (std::vector{0, 5, 0}));

  auto tail = subview(dual, make_pair(2, 3));
  tail.d_view(0) = 7;
  tail.modify_device();
  dual.sync_host();
  EXPECT_EQ(to_vector(dual.h_view), (std::vector{0, 5, 7}));

  dual.realloc(3);
  EXPECT_EQ(to_vector(copy.h_view), (std::vector{0, 0, 0}));
  EXPECT_EQ(to_vector(copy.d_view), (std::vector{0, 0, 0}));

  dual.h_view(0) = 9;
  dual.modify_host();
  dual.resize(4);
  EXPECT_EQ(to_vector(dual.d_view), (std::vector{9, 0, 0, 0}));
  EXPECT_EQ(dual.d_view.data(), dual.h_view.data());
}

WEFT_DEFAULT_TEST(DualView, SyncsTwoBuffersThatTheHostReaches) {
  check_split_dual_view<HostSpace>();
  check_split_dual_view<SharedSpace>();
  using Dual = DualView<int*, Space>;
  static_assert(std::is_same_v<decltype(Dual().template view<Space>()), typename Dual::t_dev>);
}

}  // namespace weft::test
