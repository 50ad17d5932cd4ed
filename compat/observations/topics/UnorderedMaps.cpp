#include <Kokkos_UnorderedMap.hpp>

#include "../Samples.hpp"

namespace observations::unordered_maps {

using Host = Kokkos::DefaultHostExecutionSpace;
using Map = Kokkos::UnorderedMap<int, int>;
using HostMap = Kokkos::UnorderedMap<int, int, Host>;

void insert_below(int n, const Map& map) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { map.insert(i, 2 * i); });
  Kokkos::fence();
}

HostMap squares(int n, unsigned hint = 100) {
  HostMap map(hint);
  for (int i = 0; i < n; ++i) map.insert(i, i * i);
  return map;
}

void see_result(const std::string& what, const Kokkos::UnorderedMapInsertResult& result) {
  see(what, result.success(), result.existing(), result.failed());
}

OBSERVE(Capacities) {
  for (const unsigned hint : {0U, 1U, 109U, 110U, 111U, 128U, 219U, 220U, 221U, 256U, 1000U, 10000U, 123456U})
    see(text(hint), HostMap(hint).capacity());
  const HostMap none;
  SEE(none.capacity(), none.size(), none.is_allocated(), none.failed_insert(), none.exists(1), none.erasable());
  see_result("in a default map", none.insert(1, 1));
  SEE(HostMap(Kokkos::view_alloc("map"), 500).capacity(), Kokkos::UnorderedMapInvalidIndex);
}

OBSERVE(Headroom) {
  const Map map(10000);
  insert_below(11000, map);
  SEE(map.size(), map.failed_insert());
}

OBSERVE(GrowingByItsOwnCapacity) {
  Map map(1000);
  int rounds = 0;
  for (insert_below(3000, map); map.failed_insert() && rounds < 50; ++rounds) {
    map.rehash(map.capacity());
    insert_below(3000, map);
  }
  SEE(rounds < 50, map.size());
}

OBSERVE(Rehash) {
  HostMap map = squares(300, 1000);
  const HostMap copy = map;
  SEE(map.rehash(map.capacity()));
  SEE(map.capacity(), map.size(), map.value_at(map.find(17)), copy.capacity());
  map.insert(-1, 0);
  SEE(copy.exists(-1));
  map.rehash(10);
  SEE(map.capacity(), map.size());
  map = squares(250, 1000);
  map.rehash();
  SEE(map.capacity(), map.size());
  HostMap none(1000);
  none.rehash();
  SEE(none.capacity());
}

OBSERVE(Insertions) {
  const HostMap map(10);
  const auto first = map.insert(5, 50), second = map.insert(5, 60);
  see_result("new", first);
  see_result("again", second);
  see_result("default", Kokkos::UnorderedMapInsertResult());
  SEE(first.index() == second.index(), first.index() == map.find(5), map.value_at(first.index()));
  SEE(map.key_at(first.index()), map.valid_at(first.index()), map.find(6), map.valid_at(map.find(6)));
  SEE(map.value_at(map.insert(7).index()));
  using Operations = Kokkos::UnorderedMapInsertOpTypes<Kokkos::View<int*, Host>, std::uint32_t>;
  see_result("added", map.insert(5, 3, Operations::AtomicAdd()));
  see_result("added to nothing", map.insert(8, 3, Operations::AtomicAdd()));
  SEE(map.value_at(map.find(5)), map.value_at(map.find(8)));
  map.value_at(map.find(5)) = 1;
  const HostMap::const_map_type constant = map;
  SEE(constant.value_at(constant.find(5)), constant.size());
}

OBSERVE(Full) {
  HostMap map = squares(200);
  SEE(map.size(), map.failed_insert());
  const auto refused = map.insert(-1, 0);
  see_result("new", refused);
  see_result("old", map.insert(0, 0));
  SEE(refused.index());
  map.reset_failed_insert_flag();
  SEE(map.failed_insert());
  map.insert(-1, 0);
  map.rehash(500);
  SEE(map.failed_insert(), map.size());
  map = squares(200);
  const HostMap copy = map;
  map.clear();
  SEE(map.failed_insert(), map.size(), map.capacity(), copy.exists(1), copy.size());
}

OBSERVE(Erasing) {
  HostMap map = squares(10);
  const auto index = map.find(7);
  SEE(map.erase(3), map.erasable());
  SEE(map.end_erase());
  SEE(map.begin_erase());
  SEE(map.begin_erase());
  SEE(map.erasable(), HostMap(map).erasable());
  SEE(map.erase(3));
  SEE(map.erase(3), map.erase(99));
  SEE(map.size());
  see_result("while erasing", map.insert(20, 0));
  see_result("an old key while erasing", map.insert(1, 0));
  SEE(map.failed_insert());
  SEE(map.end_erase());
  SEE(map.size(), map.exists(3), map.find(7) == index, map.erasable(), map.failed_insert());
  see_result("back again", map.insert(3, 1));
  map.begin_erase();
  map.clear();
  SEE(map.erasable());
}

OBSERVE(AnErasedKeyBeforeTheEnd) {
  HostMap map = squares(10);
  const auto index = map.find(3);
  map.begin_erase();
  map.erase(3);
  SEE(map.exists(3), map.valid_at(index));
}

OBSERVE(RehashWhileErasing) {
  HostMap map = squares(2);
  map.begin_erase();
  map.erase(1);
  map.rehash(300);
  SEE(map.size(), map.erasable());
}

OBSERVE(Sets) {
  Kokkos::UnorderedMap<long, void, Host> set(10);
  see_result("new", set.insert(4));
  see_result("again", set.insert(4));
  set.rehash(200);
  SEE(set.size(), set.exists(4), set.key_at(set.find(4)), set.is_allocated(), set.capacity());
}

OBSERVE(Copies) {
  const Map map(1000);
  insert_below(50, map);
  auto host = Kokkos::create_mirror(map);
  SEE(host.capacity() == map.capacity(), host.size());
  Kokkos::deep_copy(host, map);
  SEE(host.size(), host.value_at(host.find(20)));
  const HostMap from = squares(20, 1000);
  HostMap to;
  to.create_copy_view(from);
  SEE(to.capacity(), to.size(), to.find(9) == from.find(9));
  to.insert(-1, 0);
  SEE(from.exists(-1));
  to.allocate_view(from);
  SEE(to.capacity(), to.size());
  const HostMap sharing = to;
  to.deep_copy_view(from);
  SEE(to.size(), sharing.exists(9));
}

OBSERVE_DIFFERENCE(CopyOfAnotherCapacity, "`deep_copy`") {
  HostMap to(10);
  Kokkos::deep_copy(to, squares(20, 1000));
  SEE(to.capacity(), to.size());
}

OBSERVE_DIFFERENCE(FloatingPointKeys, "Containers and sorts") {
  const Kokkos::UnorderedMap<double, void, Host> set(10);
  set.insert(0.0);
  set.insert(Kokkos::Experimental::quiet_NaN_v<double>);
  SEE(set.exists(-0.0), set.exists(Kokkos::Experimental::quiet_NaN_v<double>));
  SEE(Kokkos::pod_equal_to<double>()(0.0, -0.0), Kokkos::pod_equal_to<int>()(1, 1), Kokkos::pod_equal_to<int>()(1, 2));
}

struct LastDigit {
  KOKKOS_FUNCTION std::uint32_t operator()(int key) const { return key % 10; }
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a % 10 == b % 10; }
};

OBSERVE(OwnHashAndEquality) {
  Kokkos::UnorderedMap<int, int, Host, LastDigit, LastDigit> map(100);
  for (int i = 0; i < 50; ++i) map.insert(i, i);
  map.rehash(300);
  SEE(map.size(), map.key_at(map.find(43)));
}

}  // namespace observations::unordered_maps
