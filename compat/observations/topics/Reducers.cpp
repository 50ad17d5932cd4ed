// The built-in reducers and their identities.
#include <cstdint>
#include <initializer_list>
#include <limits>

#include "../Observe.hpp"

namespace observations::reducers {

using Kokkos::HostSpace, Kokkos::reduction_identity;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class T>
void see_identities(const char* type) {
  using Identity = reduction_identity<T>;
  see(type, Identity::sum(), Identity::prod(), Identity::min(), Identity::max());
  if constexpr (std::is_integral_v<T>) see(type, Identity::land(), Identity::lor(), Identity::bor());
}

OBSERVE(Identities) {
  see_identities<char>("char");
  see_identities<signed char>("signed char");
  see_identities<unsigned char>("unsigned char");
  see_identities<short>("short");
  see_identities<unsigned short>("unsigned short");
  see_identities<int>("int");
  see_identities<unsigned>("unsigned");
  see_identities<long>("long");
  see_identities<unsigned long long>("unsigned long long");
  see_identities<float>("float");
  see_identities<double>("double");
  SEE(reduction_identity<bool>::land(), reduction_identity<bool>::lor());
  using Complex = reduction_identity<Kokkos::complex<float>>;
  SEE(Complex::sum().real(), Complex::sum().imag(), Complex::prod().real(), Complex::prod().imag());
}

OBSERVE(HalfIdentities) {
  using Half = reduction_identity<Kokkos::Experimental::half_t>;
  SEE(static_cast<float>(Half::sum()), static_cast<float>(Half::prod()));
  SEE(static_cast<float>(Half::min()) >= 65504, static_cast<float>(Half::max()) <= -65504);
}

// The identity, joined with each of `values` in turn.
template <class Reducer>
auto joined(std::initializer_list<typename Reducer::value_type> values) {
  typename Reducer::value_type result{};
  const Reducer reducer(result);
  reducer.init(result);
  for (const auto& value : values) reducer.join(result, value);
  return result;
}

OBSERVE(PlainJoins) {
  SEE(joined<Kokkos::Sum<int>>({}), joined<Kokkos::Sum<int>>({2, 3}));
  SEE(joined<Kokkos::Prod<int>>({}), joined<Kokkos::Prod<int>>({2, -3}));
  SEE(joined<Kokkos::Min<int>>({}), joined<Kokkos::Min<int>>({2, -3}));
  SEE(joined<Kokkos::Max<int>>({}), joined<Kokkos::Max<int>>({-2, -3}));
  SEE(joined<Kokkos::LAnd<int>>({}), joined<Kokkos::LAnd<int>>({2, 4}), joined<Kokkos::LAnd<int>>({2, 0}));
  SEE(joined<Kokkos::LOr<int>>({}), joined<Kokkos::LOr<int>>({0, 4}), joined<Kokkos::LOr<int>>({0, 0}));
  SEE(joined<Kokkos::BOr<int>>({}), joined<Kokkos::BOr<int>>({6, 12}));
  SEE(joined<Kokkos::Min<double>>({1, not_a_number}), joined<Kokkos::Min<double>>({not_a_number, 1}));
  SEE(joined<Kokkos::Max<double>>({1, not_a_number}), joined<Kokkos::Max<double>>({not_a_number, 1}));
  SEE(joined<Kokkos::Min<double>>({0.0, -0.0}), joined<Kokkos::Max<double>>({-0.0, 0.0}));
  SEE(joined<Kokkos::Min<double>>({infinity}), joined<Kokkos::Max<double>>({-infinity}));
  const auto none = joined<Kokkos::MinMax<int>>({});
  const auto some = joined<Kokkos::MinMax<int>>({{3, 4}, {1, 2}});
  SEE(none.min_val, none.max_val, some.min_val, some.max_val);
}

// Kokkos 5.0.2 starts from 0, and so always ends there. 4.6 does not.
OBSERVE_DIFFERENCE(BitwiseAnd, "Kokkos' own faults") {
  SEE(reduction_identity<short>::band(), reduction_identity<unsigned>::band());
  SEE(joined<Kokkos::BAnd<int>>({}), joined<Kokkos::BAnd<int>>({6, 12}));
}

using Located = Kokkos::ValLocScalar<double, int>;

template <class Reducer>
void see_located(const std::string& what, std::initializer_list<Located> values) {
  const Located result = joined<Reducer>(values);
  see(what, result.val, result.loc);
}

template <class Reducer>
void see_both_ends(const std::string& what, std::initializer_list<Located> values) {
  typename Reducer::value_type result{};
  const Reducer reducer(result);
  reducer.init(result);
  for (const auto& [value, index] : values) reducer.join(result, {value, value, index, index});
  see(what, result.min_val, result.min_loc, result.max_val, result.max_loc);
}

void see_locations(const std::string& what, std::initializer_list<Located> values) {
  see_located<Kokkos::MinLoc<double, int>>(what + ", MinLoc", values);
  see_located<Kokkos::MaxLoc<double, int>>(what + ", MaxLoc", values);
  see_located<Kokkos::MinFirstLoc<double, int>>(what + ", MinFirstLoc", values);
  see_located<Kokkos::MaxFirstLoc<double, int>>(what + ", MaxFirstLoc", values);
  see_both_ends<Kokkos::MinMaxLoc<double, int>>(what + ", MinMaxLoc", values);
  see_both_ends<Kokkos::MinMaxFirstLastLoc<double, int>>(what + ", MinMaxFirstLastLoc", values);
}

OBSERVE(Locations) {
  see_locations("none", {});
  see_locations("distinct", {{2, 0}, {-1, 1}, {5, 2}, {3, 3}});
  see_locations("ties", {{1, 4}, {1, 5}, {1, 6}});
  see_locations("infinite", {{infinity, 4}, {infinity, 5}});
  see_locations("negatively infinite", {{-infinity, 4}, {-infinity, 5}});
  see_locations("a NaN first", {{not_a_number, 0}, {2, 1}, {1, 2}});
}

OBSERVE_DIFFERENCE(TiesOutOfOrder, "NaNs and ties") { see_locations("ties", {{1, 5}, {1, 4}, {1, 6}}); }

OBSERVE_DIFFERENCE(NaNs, "NaNs and ties") {
  see_locations("a NaN last", {{2, 0}, {1, 1}, {not_a_number, 2}});
  see_locations("only NaNs", {{not_a_number, 4}, {not_a_number, 5}});
}

OBSERVE(FirstAndLast) {
  SEE(joined<Kokkos::FirstLoc<int>>({}).min_loc_true, joined<Kokkos::FirstLoc<int>>({{5}, {3}, {4}}).min_loc_true);
  SEE(joined<Kokkos::LastLoc<int>>({}).max_loc_true, joined<Kokkos::LastLoc<int>>({{3}, {5}, {4}}).max_loc_true);
  SEE(joined<Kokkos::LastLoc<unsigned>>({}).max_loc_true);
}

OBSERVE(WhereTheResultGoes) {
  int variable = 4;
  const Kokkos::Sum<int> of_variable(variable);
  SEE(&of_variable.reference() == &variable, of_variable.view().data() == &variable, variable);
  SEE(of_variable.references_scalar(), of_variable.view().use_count(), of_variable.view().label());
  const Kokkos::View<int, HostSpace> view("result");
  const Kokkos::Max<int, HostSpace> of_view(view);
  SEE(view.use_count(), of_view.references_scalar(), &of_view.reference() == view.data());
  SEE(of_view.view().label());
}

OBSERVE(Types) {
  using std::is_same_v;
  SEE(is_same_v<Kokkos::Sum<int>::reducer, Kokkos::Sum<int, HostSpace>>);
  SEE(is_same_v<Kokkos::Sum<int>::result_view_type, Kokkos::View<int, HostSpace>>);
  SEE(is_same_v<Kokkos::MinLoc<float, long>::value_type, Kokkos::ValLocScalar<float, long>>);
  SEE(is_same_v<Kokkos::MinMax<float>::value_type, Kokkos::MinMaxScalar<float>>);
  SEE(is_same_v<Kokkos::MinMaxLoc<float, long>::value_type, Kokkos::MinMaxLocScalar<float, long>>);
  SEE(sizeof(Located), sizeof(Kokkos::MinMaxLocScalar<double, int>), sizeof(Kokkos::FirstLocScalar<short>));
  SEE(std::is_trivially_copyable_v<Located>, std::is_aggregate_v<Kokkos::MinMaxScalar<int>>);
  SEE(Kokkos::is_reducer_v<Kokkos::LastLoc<int>>, Kokkos::is_reducer_v<Located>);
}

// The least value first stands at 37, and the greatest first at 36 and last at 936.
OBSERVE(InKernels) {
  Located least{};
  Kokkos::MinMaxLocScalar<int, int> ends{};
  const Kokkos::MinMaxFirstLastLoc<int, int> outermost(ends);
  for (const int n : {1000, 0}) {
    Kokkos::parallel_reduce(
        n,
        KOKKOS_LAMBDA(int i, Located& best) {
          const Located mine{static_cast<double>((i + 63) % 100), i};
          if (mine.val < best.val) best = mine;
        },
        Kokkos::MinFirstLoc<double, int>(least));
    SEE(least.val, least.loc);
    Kokkos::parallel_reduce(
        n,
        KOKKOS_LAMBDA(int i, decltype(ends)& partial) {
          outermost.join(partial, {(i + 63) % 100, (i + 63) % 100, i, i});
        },
        outermost);
    SEE(ends.min_val, ends.min_loc, ends.max_val, ends.max_loc);
  }
}

struct Scale {
  int factor;
  KOKKOS_FUNCTION Scale& operator*=(const Scale& other) {
    factor *= other.factor;
    return *this;
  }
};

}  // namespace observations::reducers

template <>
struct Kokkos::reduction_identity<observations::reducers::Scale> {
  KOKKOS_FUNCTION static observations::reducers::Scale prod() { return {1}; }
};

namespace observations::reducers {

OBSERVE(OwnIdentity) {
  Scale scale{0};
  Kokkos::parallel_reduce(5, KOKKOS_LAMBDA(int i, Scale& partial) { partial *= {i + 1}; }, Kokkos::Prod<Scale>(scale));
  SEE(scale.factor);
}

}  // namespace observations::reducers
