#include "../Samples.hpp"

// Kokkos 5 refuses this header unless its deprecated code is on.
#ifndef KOKKOS_ENABLE_DEPRECATED_CODE_4
#define KOKKOS_ENABLE_DEPRECATED_CODE_4
#endif
#include <Kokkos_Vector.hpp>

namespace observations::vectors {

using Vector = Kokkos::vector<int>;

std::vector<int> contents(const Vector& v) { return {v.begin(), v.end()}; }

OBSERVE(Sizes) {
  Vector v;
  SEE(v.size(), v.empty(), v.span(), v.is_allocated(), v.max_size());
  v = Vector(20, 7);
  SEE(v.size(), v.span(), v.front(), v.back());
  v.resize(21);
  SEE(v.size(), v.span());
  v.resize(3, 5);
  SEE(contents(v), v.span());
  v.reserve(100);
  SEE(v.size(), v.span());
  v.set_overallocation(1);
  v.resize(200);
  SEE(v.size(), v.span(), v[2]);
  v.clear();
  SEE(v.size(), v.span(), v.empty());
}

OBSERVE(Elements) {
  Vector v;
  for (const int x : {10, 20, 30, 40}) v.push_back(x);
  v.pop_back();
  SEE(contents(v), v(1), v.is_sorted());
  SEE(*v.insert(v.begin() + 1, 15));
  SEE(*v.insert(v.end(), 2, 50));
  const std::vector<int> more = {1, 2};
  SEE(*v.insert(v.begin(), more.begin(), more.end()));
  SEE(contents(v));
  std::vector<std::size_t> bounds, places;
  for (const int x : {0, 1, 10, 12, 20, 50, 60}) {
    bounds.push_back(v.lower_bound(0, v.size(), x));
    places.push_back(v.find(x) - v.begin());
  }
  SEE(bounds, places, v.lower_bound(0, 3, 60), v.lower_bound(2, 5, 0), v.lower_bound(0, 99, 20));
  v.host_to_device();
  v.assign(2, 9);
  SEE(contents(v), elements(Kokkos::subview(v.view_device(), Kokkos::make_pair(0, 2))));
}

}  // namespace observations::vectors
