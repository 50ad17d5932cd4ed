#include <Kokkos_DualView.hpp>

#include "../Samples.hpp"

namespace observations::dual_views {

using Dual = Kokkos::DualView<int*>;
using HostDual = Kokkos::DualView<int*, Kokkos::HostSpace>;
using HostMatrix = Kokkos::DualView<int**, Kokkos::LayoutRight, Kokkos::HostSpace>;

Dual numbered(int n) {
  Dual dual("dual", n);
  number_from_one(dual.view_host());
  dual.modify_host();
  dual.sync_device();
  return dual;
}

void see_synced(const std::string& what, Dual dual) {
  dual.sync_host();
  dual.sync_device();
  see(what, elements(dual.view_host()), elements(dual.view_device()));
}

OBSERVE(Empty) {
  Dual none;
  SEE(none.is_allocated(), none.extent(0), none.span(), none.need_sync_host(), none.need_sync_device());
  none.modify_host();
  none.sync_device();
  none.clear_sync_state();
  SEE(none.need_sync_host(), none.need_sync_device(), none.view_host().label(), none.view_device().use_count());
  const HostDual zero("zero", 0);
  SEE(zero.is_allocated(), zero.extent(0), zero.view_host().label());
  none.resize(3);
  see_synced("resized", none);
  SEE(none.view_device().label());
  Dual other;
  other.realloc(2);
  see_synced("reallocated", other);
}

OBSERVE(Queries) {
  const HostMatrix m("m", 3, 4);
  std::size_t strides[3] = {};
  m.stride(strides);
  SEE(m.extent(0), m.extent_int(1), m.extent(2), m.span(), m.is_allocated(), strides);
  SEE(HostMatrix(m).span_is_contiguous(), m.view_host().label(), m.view_device().label());
  SEE(m.view_host().data() == m.view_device().data(), m.view<Kokkos::HostSpace>().data() == m.view_host().data());
  SEE(Kokkos::is_dual_view<HostMatrix>::value, Kokkos::is_dual_view_v<const HostMatrix>,
      Kokkos::is_dual_view_v<HostMatrix::t_dev>);
  SEE(HostMatrix::get_device_side<Kokkos::HostSpace>(),
      HostMatrix::get_device_side<Kokkos::DefaultHostExecutionSpace>(),
      HostMatrix::get_device_side<HostMatrix::t_dev::device_type>());
  const Dual options(Kokkos::view_alloc("options", Kokkos::WithoutInitializing), 5);
  SEE(options.view_device().label(), options.extent(0));
}

OBSERVE(Owners) {
  const HostDual a("a", 3);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const HostDual::t_dev view = a.view_device();
  SEE(view.use_count());
  {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const HostDual b = a;
    const Kokkos::DualView<const int*, Kokkos::HostSpace> constant = a;
    SEE(view.use_count(), b.view_host().data() == view.data(), constant.view_host().data() == view.data());
  }
  const HostDual around(view, view);
  SEE(view.use_count(), around.view_host().label());
}

OBSERVE(FlagsInHostSpace) {
  HostDual a("a", 3);
  a.modify_host();
  SEE(a.need_sync_host(), a.need_sync_device(), a.need_sync<Kokkos::HostSpace>());
  a.modify_device();
  SEE(a.need_sync_host(), a.need_sync_device(), a.need_sync<Kokkos::DefaultHostExecutionSpace>());
  a.modify<Kokkos::HostSpace>();
  a.resize(5);
  SEE(a.need_sync_host(), a.need_sync_device());
}

OBSERVE(RoundTrip) {
  Dual a = numbered(4);
  const auto device = a.view_device();
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { device(i) *= 10; });
  a.modify<Kokkos::DefaultExecutionSpace>();
  Dual copy = a;
  copy.sync<Dual::host_mirror_space>();
  SEE(a.view_host()(3), a.need_sync_host(), a.need_sync_device());
  a.view_host()(0) = 7;
  a.modify_host();
  a.sync_device(Kokkos::DefaultExecutionSpace());
  SEE(elements(device), copy.need_sync_device());
}

OBSERVE(Resize) {
  Dual a = numbered(4);
  const Dual b = a;
  a.resize(4);
  SEE(a.view_host().data() == b.view_host().data(), a.view_device().data() == b.view_device().data());
  a.view_host()(1) = 20;
  a.modify_host();
  Kokkos::resize(a, 6);
  see_synced("grown", a);
  SEE(b.extent(0), a.view_device().label(), a.view_host().data() == b.view_host().data());
  Kokkos::deep_copy(a.view_device(), 9);
  a.modify_device();
  Kokkos::resize(Kokkos::WithoutInitializing, a, 2);
  see_synced("shrunk", a);
  HostMatrix m("m", 2, 2);
  number_from_one(m.view_host());
  m.resize(3, 3);
  SEE(in_memory(m.view_host()), m.view_host().label(), m.view_host().data() == m.view_device().data());
}

OBSERVE(ReallocToTheSameExtents) {
  Dual a = numbered(4);
  Dual b = a;
  a.modify_host();
  Kokkos::realloc(a, 4);
  SEE(a.view_host().data() == b.view_host().data(), a.view_device().data() == b.view_device().data());
  SEE(a.need_sync_host(), a.need_sync_device(), b.need_sync_device(), a.view_device().label());
  see_synced("zeroed", b);
  a.view_host()(0) = 5;
  a.modify_host();
  see_synced("the flags are still shared", b);
  Kokkos::realloc(Kokkos::WithoutInitializing, a, 4);
  see_synced("left alone", b);
  a.realloc(Kokkos::view_alloc(Kokkos::DefaultExecutionSpace()), 4);
  Kokkos::fence();
  see_synced("zeroed on an instance", b);
}

OBSERVE(ReallocToOtherExtents) {
  Dual a = numbered(4);
  const Dual b = a;
  a.modify_host();
  a.realloc(2);
  SEE(a.need_sync_device(), a.view_device().label(), a.view_host().data() == b.view_host().data());
  see_synced("new", a);
  see_synced("old", b);
}

OBSERVE(Slices) {
  Dual whole = numbered(6);
  auto part = Kokkos::subview(whole, Kokkos::make_pair(2, 5));
  SEE(part.extent(0), part.view_host().data() - whole.view_host().data(), part.view_device().label());
  part.view_host()(0) = 30;
  part.modify_host();
  see_synced("after a slice changed", whole);
  const HostMatrix m("m", 3, 4);
  auto column = Kokkos::subview(m, Kokkos::ALL, 1);
  SEE(column.extent(0), column.span(), column.span_is_contiguous());
  const HostDual row(m, 1, Kokkos::ALL);
  SEE(row.extent(0), row.view_host().data() - m.view_host().data());
}

OBSERVE(Copies) {
  Dual from = numbered(3), to("to", 3);
  Kokkos::deep_copy(to, from);
  see_synced("in sync", to);
  from.view_host()(0) = 8;
  from.modify_host();
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), to, from);
  Kokkos::fence();
  see_synced("from the host", to);
  SEE(to.view_device().label(), to.view_host().data() == from.view_host().data());
}

OBSERVE(CopyOfAnotherSize) {
  Dual to("to", 4);
  Kokkos::deep_copy(to, numbered(3));
}

OBSERVE_DIFFERENCE(AroundTwoHostViews, "Containers and sorts") {
  see("made", HostDual(HostDual::t_dev("a", 3), HostDual::t_host("b", 3)).extent(0));
}

OBSERVE(AroundUnequalViews) { see("made", Dual(Dual::t_dev("a", 3), Dual::t_host("b", 4)).extent(0)); }

OBSERVE(OfViews) {
  using Inner = Kokkos::View<int*, Kokkos::HostSpace>;
  const Inner inner("inner", 2);
  const auto on_host = Kokkos::view_alloc(Kokkos::SequentialHostInit);
  {
    Kokkos::DualView<Inner*, Kokkos::HostSpace> outer(Kokkos::view_alloc("outer", Kokkos::SequentialHostInit), 2);
    outer.view_host()(0) = outer.view_host()(1) = inner;
    outer.modify_host();
    outer.sync_device();
    see("held twice", inner.use_count());
    outer.resize(on_host, 1);
    see("shrunk", inner.use_count(), outer.view_host()(0).label());
  }
  see("released", inner.use_count());
}

}  // namespace observations::dual_views
