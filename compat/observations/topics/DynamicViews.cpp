#include <Kokkos_DynamicView.hpp>

#include "../Samples.hpp"

namespace observations::dynamic_views {

using List = Kokkos::Experimental::DynamicView<int*>;
using HostList = Kokkos::Experimental::DynamicView<int*, Kokkos::HostSpace>;

std::vector<int> contents(const HostList& list) {
  std::vector<int> values(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) values[i] = list(i);
  return values;
}

HostList numbered(unsigned chunk, int n) {
  HostList list("list", chunk, 64);
  list.resize_serial(n);
  for (int i = 0; i < n; ++i) list(i) = i + 1;
  return list;
}

OBSERVE(Empty) {
  const List none{};
  SEE(none.is_allocated(), none.use_count(), none.label());
  const List fresh("fresh", 8, 100);
  SEE(fresh.is_allocated(), fresh.size(), fresh.allocation_extent());
  SEE(fresh.span(), fresh.span_is_contiguous(), fresh.data() == nullptr, fresh.extent(1), fresh.extent_int(0));
  SEE(Kokkos::is_dynamic_view<List>::value, Kokkos::is_dynamic_view_v<int>);
}

OBSERVE(ChunkSizes) {
  for (const unsigned asked : {2U, 3U, 8U, 9U, 1000U}) see(text(asked), HostList("list", asked, 5000).chunk_size());
}

OBSERVE(Growth) {
  HostList list = numbered(4, 6);
  const int* const first = &list(0);
  SEE(list.size(), list.extent(0), list.allocation_extent(), list.is_allocated());
  list.resize_serial(17);
  SEE(list.size(), list.allocation_extent(), first == &list(0), list(5));
  list.resize_serial(4);
  SEE(contents(list), list.allocation_extent());
  list.resize_serial(0);
  SEE(list.size(), list.allocation_extent(), list.is_allocated());
}

OBSERVE(TheLimitIsWholeChunks) {
  HostList list("list", 8, 10);
  list.resize_serial(16);
  SEE(list.size());
  list.resize_serial(17);
  SEE(list.size());
}

OBSERVE(Sharing) {
  HostList list = numbered(4, 3);
  const HostList copy = list;
  const HostList::const_type constant = list;
  list.resize_serial(9);
  list(8) = 5;
  SEE(copy.size(), copy(8), constant.size(), constant(8), copy.allocation_extent());
  list = HostList();
  SEE(copy(2));
}

OBSERVE_DIFFERENCE(LabelsAndOwners, "Containers and sorts") {
  const HostList list = numbered(4, 3);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const HostList copy = list;
  SEE(copy.label(), list.use_count(), Kokkos::create_mirror(list).label(), HostList("list", 1, 9).chunk_size());
}

OBSERVE(InKernels) {
  List list("list", 16, 1000);
  list.resize_serial(40);
  Kokkos::parallel_for(40, KOKKOS_LAMBDA(int i) { list(i) = i + static_cast<int>(list.size()); });
  list.resize_serial(100);
  int sum = 0;
  Kokkos::parallel_reduce(40, KOKKOS_LAMBDA(int i, int& partial) { partial += list(i); }, sum);
  SEE(sum);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), list);
  SEE(host.size(), host.chunk_size(), host(39));
}

OBSERVE(Mirrors) {
  const HostList list = numbered(4, 6);
  const auto mirror = Kokkos::create_mirror(list);
  SEE(mirror.size(), mirror.chunk_size(), &mirror(0) == &list(0));
  SEE(&Kokkos::create_mirror_view(list)(0) == &list(0));
  Kokkos::deep_copy(mirror, list);
  SEE(mirror(5));
}

OBSERVE(CopiesWithViews) {
  const HostList list = numbered(4, 6);
  const Kokkos::View<int*, Kokkos::HostSpace> view("view", 6);
  Kokkos::deep_copy(view, list);
  SEE(elements(view));
  view(4) = 0;
  Kokkos::deep_copy(list, view);
  SEE(contents(list));
}

OBSERVE(CopyFromAShorterView) {
  const HostList list = numbered(4, 6);
  Kokkos::deep_copy(list, Kokkos::View<int*, Kokkos::HostSpace>("view", 5));
  SEE(contents(list));
}

OBSERVE(CopyToALongerView) {
  const Kokkos::View<int*, Kokkos::HostSpace> view("view", 8);
  Kokkos::deep_copy(view, numbered(4, 6));
  SEE(elements(view));
}

OBSERVE(CopyToAShorterView) {
  const Kokkos::View<int*, Kokkos::HostSpace> view("view", 3);
  Kokkos::deep_copy(view, numbered(4, 6));
  SEE(elements(view));
}

}  // namespace observations::dynamic_views
