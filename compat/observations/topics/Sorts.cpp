#include <Kokkos_Sort.hpp>

#include "../Samples.hpp"

namespace observations::sorts {

namespace KE = Kokkos::Experimental;
using Space = Kokkos::DefaultExecutionSpace;
using Array = Kokkos::View<int*>;
using Reals = Kokkos::View<double*>;
using Team = Kokkos::TeamPolicy<>::member_type;

struct Falling {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

OBSERVE(Sorting) {
  for (const auto& values : std::vector<std::vector<int>>{{}, {4}, {2, 2, 2}, {3, -1, 2147483647, 3, -2147483647, 0}}) {
    const Array v = sample(values);
    const int* const data = v.data();
    Kokkos::sort(v);
    see("rising", elements(v), v.data() == data, v.use_count());
    Kokkos::sort(Space(), v, Falling());
    see("falling", elements(v));
  }
  const double infinity = KE::infinity_v<double>;
  const Reals reals = sample<double>({0.5, infinity, -1e300, -infinity, 1e-310});
  Kokkos::sort(reals);
  SEE(elements(reals));
}

OBSERVE(PartOfAView) {
  const Array v = sample({9, 7, 8, 5, 6, 1});
  Kokkos::sort(v, 1, 5);
  SEE(elements(v));
  Kokkos::sort(Space(), v, 4, 6);
  SEE(elements(v));
  Kokkos::sort(v, 0, 1);
  SEE(elements(v));
  const Kokkos::View<int**, Kokkos::LayoutRight> m(v.data(), 3, 2);
  Kokkos::sort(Kokkos::subview(m, Kokkos::ALL, 0));
  SEE(elements(v));
}

OBSERVE(AnEmptyPart) {
  const Array v = sample({9, 7, 8});
  Kokkos::sort(v, 1, 1);
  SEE(elements(v));
}

OBSERVE(ByKey) {
  const Array keys = sample({3, 1, 2, 0});
  const Reals values = sample<double>({0.3, 0.1, 0.2, 0});
  KE::sort_by_key(Space(), keys, values);
  SEE(elements(keys), elements(values));
  KE::sort_by_key(Space(), keys, values, Falling());
  SEE(elements(keys), elements(values));
  KE::sort_by_key(Space(), sample({}), sample<double>({}));
}

OBSERVE(ByKeysOfAnotherLength) { KE::sort_by_key(Space(), sample({1, 2}), sample<double>({1, 2, 3})); }

template <class T>
void see_bins(int bins, T min, T max, const std::vector<T>& values) {
  using Keys = Kokkos::View<T*, Kokkos::HostSpace>;
  std::vector<T> copy = values;
  const Keys keys(copy.data(), copy.size());
  const Kokkos::BinOp1D<Keys> op(bins, min, max);
  std::vector<int> chosen(values.size());
  for (int i = 0; i < keys.extent_int(0); ++i) chosen[i] = op.bin(keys, i);
  int first = 0, second = 1;
  see(text(bins) + " bins for " + text(values), op.max_bins(), chosen, op(keys, first, second));
}

OBSERVE(BinsInOneDimension) {
  see_bins<double>(4, 0, 1, {0, 0.24, 0.25, 0.99, 1});
  see_bins<float>(3, -3, 3, {-3, -1, 0.5, 3});
  see_bins<int>(4, 0, 100, {0, 24, 25, 99, 100});
  see_bins<int>(3, -5, 5, {-5, -2, -1, 1, 2, 5});
  see_bins<int>(10, 0, 4, {0, 1, 3, 4});
  see_bins<int>(4, 0, 4, {0, 1, 3, 4});
  see_bins<unsigned>(2, 10, 20, {10, 15, 20});
}

using LineSort = Kokkos::BinSort<Reals, Kokkos::BinOp1D<Reals>>;

OBSERVE(BinSorting) {
  const Reals keys = sample<double>({0.9, 0.15, 0.6, 0.1, 1, 0.55});
  LineSort sorter(keys, Kokkos::BinOp1D<Reals>(4, 0, 1), true);
  SEE(elements(sorter.get_bin_count()), sorter.get_permute_vector().size(), sorter.get_bin_offsets().size());
  sorter.create_permute_vector();
  SEE(elements(sorter.get_permute_vector()), elements(sorter.get_bin_offsets()), elements(sorter.get_bin_count()));
  const Array values = sample({0, 1, 2, 3, 4, 5});
  sorter.sort(values);
  SEE(elements(values), elements(keys));
  const Array longer = sample({0, 1, 2, 3, 4, 5, 6, 7});
  sorter.sort(Space(), longer, 0, 6);
  SEE(elements(longer));
  const Array flat = sample({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
  sorter.sort(Kokkos::View<int**, Kokkos::LayoutRight>(flat.data(), 6, 2));
  SEE(elements(flat));
  sorter.sort(sample({}));
}

OBSERVE_DIFFERENCE(BinSortingAgain, "Containers and sorts") {
  const Reals keys = sample<double>({0.9, 0.1, 0.6});
  LineSort sorter(Space(), keys, Kokkos::BinOp1D<Reals>(4, 0, 1));
  sorter.create_permute_vector(Space());
  sorter.sort(Space(), keys);
  sorter.create_permute_vector(Space());
  SEE(elements(keys), elements(sorter.get_permute_vector()), elements(sorter.get_bin_count()));
}

OBSERVE(BinSortingAPart) {
  const Reals keys = sample<double>({0.5, 0.9, 0.1, 0.6, 0});
  LineSort sorter(keys, 1, 4, Kokkos::BinOp1D<Reals>(4, 0, 1), true);
  sorter.create_permute_vector();
  const Array whole = sample({0, 1, 2, 3, 4});
  sorter.sort(whole, 1, 4);
  SEE(elements(sorter.get_permute_vector()), elements(whole));
}

OBSERVE_DIFFERENCE(BinSortingOtherRowsThanTheKeys, "Containers and sorts") {
  LineSort sorter(sample<double>({0.5, 0.9, 0.1, 0.6, 0}), 1, 4, Kokkos::BinOp1D<Reals>(4, 0, 1), true);
  sorter.create_permute_vector();
  const Array whole = sample({0, 1, 2, 3, 4});
  const Array part = sample({1, 2, 3}), shifted = sample({0, 1, 2, 3, 4});
  sorter.sort(whole);
  sorter.sort(part);
  sorter.sort(shifted, 2, 5);
  SEE(elements(whole), elements(part), elements(shifted));
}

OBSERVE(BinSortingTheWrongNumber) {
  LineSort sorter(sample<double>({0.5, 0.9, 0.1}), Kokkos::BinOp1D<Reals>(4, 0, 1));
  sorter.create_permute_vector();
  sorter.sort(sample({0, 1, 2}), 0, 2);
}

OBSERVE(BinsInThreeDimensions) {
  using Points = Kokkos::View<double* [3], Kokkos::LayoutRight>;
  const Reals flat =
      sample<double>({0.9, 0.9, 0.9, 0.1, 0.1, 0.2, 0.1, 0.6, 0.1, 0.1, 0.1, 0.1, 0.2, 0, 0, 0.1, 0.1, 0.4});
  int bins[3] = {2, 2, 3};
  double min[3] = {0, 0, 0}, max[3] = {1, 1, 1};
  const Kokkos::BinOp3D<Points> op(bins, min, max);
  Kokkos::BinSort<Points, Kokkos::BinOp3D<Points>> sorter(Points(flat.data(), 6), op, true);
  sorter.create_permute_vector();
  SEE(op.max_bins(), elements(sorter.get_permute_vector()), elements(sorter.get_bin_count()));
}

OBSERVE(InTeams) {
  for (const auto& values : std::vector<std::vector<int>>{{}, {4}, {3, -1, 9, 4, 0, 7, 2}}) {
    const Array a = sample(values), b = sample(values), c = sample(values), d = sample(values);
    const Array carried = sample(values), also_carried = sample(values);
    Kokkos::parallel_for(
        Kokkos::TeamPolicy<>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
          KE::sort_team(team, a);
          KE::sort_by_key_team(team, b, carried, Falling());
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 1), [&](int) {
            KE::sort_thread(team, c, Falling());
            KE::sort_by_key_thread(team, d, also_carried);
          });
        });
    SEE(elements(a), elements(b), elements(carried), elements(c), elements(d), elements(also_carried));
  }
}

}  // namespace observations::sorts
