#include "../Positions.hpp"

namespace observations::algorithms_that_read {

using Space = Kokkos::DefaultExecutionSpace;

// Calls `look(name, view)` for ranges that are empty, short, uniform, ordered and mixed.
template <class Look>
void for_each_sample(const Look& look) {
  for (const auto& values :
       std::vector<std::vector<int>>{{}, {12}, {11, 11, 11}, {12, 14, 21, 33}, {21, 12, 13, 35, 12, 13, 31, 10, 35}})
    look(text(values), sample(values));
}

OBSERVE(Iterators) {
  const Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace> m("m", 4, 3);
  number_from_one(m);
  const auto column = Kokkos::subview(m, Kokkos::ALL, 1);
  auto it = KE::begin(column);
  SEE(*it, it[2], *(it + 1), *(KE::end(column) - 1), *(KE::cend(column) - 4), it == KE::begin(column));
  SEE(KE::distance(it, KE::end(column)), KE::distance(KE::end(column), it), it < KE::end(column));
  SEE(*++it);
  SEE(*it++);
  SEE(*(it -= 2));
  SEE(std::is_const_v<std::remove_reference_t<decltype(*KE::cbegin(column))>>);
  const auto row = Kokkos::subview(m, 1, Kokkos::ALL);
  const auto tail = Kokkos::subview(row, Kokkos::make_pair(1, 3));
  SEE(KE::begin(row) + 1 == KE::begin(tail), KE::end(row) == KE::end(tail));
  SEE(KE::begin(tail) - KE::begin(row), KE::begin(row) < KE::begin(tail), KE::end(tail) >= KE::end(row));
  const auto lower = Kokkos::subview(column, Kokkos::make_pair(2, 4));
  SEE(KE::begin(lower) - KE::begin(column), KE::end(lower) == KE::end(column));
  const auto device = sample({1, 2, 3});
  KE::iter_swap(KE::begin(device), KE::begin(device) + 2);
  SEE(elements(device));
}

OBSERVE(Finding) {
  for_each_sample([](const std::string& name, const auto& v) {
    see(name + " find", position(v, KE::find(Space(), v, 12)), position(v, KE::find_if(Space(), v, IsEven())),
        position(v, KE::find_if_not("label", Space(), KE::begin(v), KE::end(v), IsEven())));
    see(name + " adjacent_find", position(v, KE::adjacent_find(Space(), v)),
        position(v, KE::adjacent_find(Space(), v, IsOneBelow())));
    see(name + " count", KE::count(Space(), v, 12), KE::count_if(Space(), v, IsEven()));
    see(name + " all, any, none", KE::all_of(Space(), v, IsEven()), KE::any_of(Space(), v, IsEven()),
        KE::none_of(Space(), v, IsEven()));
  });
}

OBSERVE(Order) {
  for_each_sample([](const std::string& name, const auto& v) {
    see(name + " sorted", KE::is_sorted(Space(), v), position(v, KE::is_sorted_until(Space(), v)),
        KE::is_sorted(Space(), v, FewerTens()), position(v, KE::is_sorted_until(Space(), v, FewerTens())));
    see(name + " partitioned", KE::is_partitioned(Space(), v, IsEven()));
  });
  for (const auto& values : std::vector<std::vector<int>>{{}, {2, 4}, {1, 3}, {2, 4, 1}, {2, 1, 4, 3}, {1, 2}}) {
    const auto v = sample(values);
    see(text(values) + " partition_point", position(v, KE::partition_point(Space(), v, IsEven())));
  }
}

OBSERVE(Extremes) {
  for_each_sample([](const std::string& name, const auto& v) {
    const auto both = KE::minmax_element(Space(), v);
    see(name, position(v, KE::min_element(Space(), v)), position(v, KE::max_element(Space(), v)),
        position(v, both.first), position(v, both.second));
  });
}

OBSERVE(ExtremesByAComparator) {
  for_each_sample([](const std::string& name, const auto& v) {
    const auto both = KE::minmax_element(Space(), v, FewerTens());
    see(name, position(v, KE::min_element(Space(), v, FewerTens())),
        position(v, KE::max_element(Space(), v, FewerTens())), position(v, both.first), position(v, both.second));
  });
}

OBSERVE(Patterns) {
  for_each_sample([](const std::string& name, const auto& v) {
    for (const auto& values : std::vector<std::vector<int>>{{}, {12}, {12, 13}, {13, 14}, {11, 11, 11}}) {
      if (values.size() > v.size()) continue;
      const auto p = sample(values);
      see(name + " has " + text(values), position(v, KE::search(Space(), v, p)),
          position(v, KE::find_end(Space(), v, p)), position(v, KE::find_first_of(Space(), v, p)),
          position(v, KE::search(Space(), v, p, IsOneBelow())), position(v, KE::find_end(Space(), v, p, IsOneBelow())),
          position(v, KE::find_first_of(Space(), v, p, IsOneBelow())));
    }
  });
}

OBSERVE(Runs) {
  for_each_sample([](const std::string& name, const auto& v) {
    for (int length = 0; length < Kokkos::min(4, v.extent_int(0)); ++length)
      see(name + " has a run of " + text(length), position(v, KE::search_n(Space(), v, length, 11)),
          position(v, KE::search_n(Space(), v, length, 10, SameTens())),
          position(v, KE::search_n(Space(), v, length, 12, IsOneBelow())));
  });
}

OBSERVE_DIFFERENCE(RunsThatFillTheRange, "Standard algorithms") {
  const auto v = sample({11, 11});
  SEE(position(v, KE::search_n(Space(), v, 2, 11)), position(v, KE::search_n(Space(), v, 2, 12)),
      position(v, KE::search_n(Space(), v, 2, 10, SameTens())),
      position(v, KE::search_n(Space(), v, 2, 20, SameTens())));
}

OBSERVE_DIFFERENCE(PatternsLongerThanTheRange, "Standard algorithms") {
  const auto v = sample({12}), p = sample({12, 12, 12});
  SEE(position(v, KE::search(Space(), v, p)), position(v, KE::find_end(Space(), v, p)),
      position(v, KE::search_n(Space(), v, 3, 12)));
}

OBSERVE(Comparing) {
  const std::vector<std::vector<int>> all = {{}, {1, 2}, {1, 2, 3}, {2, 3, 4}, {1, 30, 0}};
  for (const auto& first : all)
    for (const auto& second : all) {
      const auto a = sample(first), b = sample(second);
      const auto apart = KE::mismatch(Space(), a, b);
      const auto unrelated = KE::mismatch(Space(), a, b, IsOneBelow());
      see(text(first) + " and " + text(second), position(a, apart.first), position(b, apart.second),
          position(a, unrelated.first), KE::equal(Space(), KE::begin(a), KE::end(a), KE::begin(b), KE::end(b)),
          KE::lexicographical_compare(Space(), a, b), KE::lexicographical_compare(Space(), a, b, FewerTens()));
    }
  SEE(KE::equal(Space(), sample({1, 2}), sample({2, 3}), IsOneBelow()), KE::equal(Space(), sample({}), sample({})));
  const auto shorter = sample({1, 2}), longer = sample({1, 2, 3});
  SEE(KE::equal(Space(), KE::begin(shorter), KE::end(shorter), KE::begin(longer)));
}

OBSERVE_DIFFERENCE(EqualViewsOfUnequalLength, "Standard algorithms") {
  SEE(KE::equal(Space(), sample({1, 2}), sample({1, 2, 3})));
}

OBSERVE(ValuesOfAnotherType) {
  const auto v = sample({1, 2, 3});
  SEE(position(v, KE::find(Space(), v, 2.5)), KE::count(Space(), v, 2.5),
      position(v, KE::search_n(Space(), v, 1, 2.5)));
}

}  // namespace observations::algorithms_that_read
