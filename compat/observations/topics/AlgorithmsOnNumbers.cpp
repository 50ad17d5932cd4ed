#include "../Positions.hpp"

namespace observations::algorithms_on_numbers {

using Space = Kokkos::DefaultExecutionSpace;
using Array = Kokkos::View<int*>;

template <class Work>
void see_work(const std::string& what, const Work& work) {
  for (const auto& values : std::vector<std::vector<int>>{{}, {4}, {3, 1, 4, 1, 5}}) {
    const Array v = sample(values), out = sample(std::vector<int>(values.size() + 1, -1));
    const int result = work(v, out);
    see(what + ' ' + text(values), result, elements(v), elements(out));
  }
}

#define SEE_WORK(...) \
  see_work(#__VA_ARGS__, [](const Array& v, [[maybe_unused]] const Array& out) { return __VA_ARGS__; })

// Associative, and not commutative.
struct Later {
  KOKKOS_FUNCTION int operator()(int /*earlier*/, int later) const { return later; }
};
struct Total {
  KOKKOS_FUNCTION double operator()(double a, double b) const { return a + b; }
};
struct Half {
  KOKKOS_FUNCTION double operator()(int x) const { return x / 2.0; }
};

OBSERVE(Reductions) {
  SEE_WORK(KE::reduce(Space(), v));
  SEE_WORK(KE::reduce(Space(), v, 100));
  SEE_WORK(KE::reduce(Space(), v, 2, EitherBits()));
  SEE_WORK(KE::transform_reduce(Space(), v, v, 100));
  SEE_WORK(KE::transform_reduce(Space(), v, 2, EitherBits(), Negated()));
  SEE_WORK(KE::transform_reduce(Space(), KE::begin(v), KE::end(v), KE::begin(out), 1, EitherBits(), Difference()));
}

OBSERVE(Scans) {
  SEE_WORK(position(out, KE::exclusive_scan(Space(), v, out, 10)));
  SEE_WORK(position(out, KE::exclusive_scan(Space(), v, out, 2, EitherBits())));
  SEE_WORK(position(out, KE::inclusive_scan(Space(), v, out)));
  SEE_WORK(position(out, KE::inclusive_scan(Space(), v, out, EitherBits())));
  SEE_WORK(position(out, KE::inclusive_scan(Space(), v, out, EitherBits(), 2)));
  SEE_WORK(position(out, KE::transform_exclusive_scan(Space(), v, out, 2, EitherBits(), Negated())));
  SEE_WORK(position(out, KE::transform_inclusive_scan(Space(), v, out, EitherBits(), Negated())));
  SEE_WORK(position(out, KE::transform_inclusive_scan(Space(), v, out, EitherBits(), Negated(), 2)));
}

OBSERVE(ScansInPlace) {
  SEE_WORK(position(v, KE::exclusive_scan(Space(), v, v, 10)));
  SEE_WORK(position(v, KE::inclusive_scan(Space(), v, v)));
  SEE_WORK(position(v, KE::transform_exclusive_scan(Space(), v, v, 2, EitherBits(), Negated())));
}

OBSERVE_DIFFERENCE(OperationsThatDoNotStartFromZero, "Standard algorithms") {
  SEE_WORK(KE::reduce(Space(), v, 2, Product()));
  SEE_WORK(KE::transform_reduce(Space(), v, 2, Product(), Negated()));
  SEE_WORK(position(out, KE::transform_exclusive_scan(Space(), v, out, 2, Product(), Negated())));
}

OBSERVE_DIFFERENCE(ScansThatDoNotCommute, "Standard algorithms") {
  SEE_WORK(position(out, KE::exclusive_scan(Space(), v, out, 10, Later())));
  SEE_WORK(position(out, KE::inclusive_scan(Space(), v, out, Later())));
  SEE_WORK(position(out, KE::inclusive_scan(Space(), v, out, Later(), 10)));
}

OBSERVE(Differences) {
  SEE_WORK(position(out, KE::adjacent_difference(Space(), v, out)));
  SEE_WORK(position(out, KE::adjacent_difference(Space(), v, out, Later())));
}

OBSERVE(ALongerSecondInput) {
  const Array shorter = sample({1, 2}), longer = sample({3, 5, 7});
  SEE(KE::transform_reduce(Space(), shorter, longer, 0));
  SEE(position(longer, KE::transform(Space(), shorter, longer, longer, Difference())));
  SEE(elements(longer));
}

OBSERVE(MixedTypes) {
  const auto halves = sample<double>({0.5, 1.5, 2.5}), reals = sample<double>({0, 0, 0});
  const Array odd = sample({1, 3, 5});
  SEE(KE::reduce(Space(), halves, 0), KE::reduce(Space(), odd, 0.5));
  SEE(KE::reduce(Space(), sample({2000000000, 2000000000}), 0L));
  SEE(KE::transform_reduce(Space(), odd, 0.0, Total(), Half()));
  SEE(KE::transform_reduce(Space(), odd, halves, 0.0));
  KE::exclusive_scan(Space(), halves, reals, 0);
  see("from an integer", elements(reals));
  KE::inclusive_scan(Space(), sample({1, 2, 3}), reals);
  see("into a wider type", elements(reals));
  KE::transform_exclusive_scan(Space(), odd, reals, 0.0, Total(), Half());
  see("of wider terms, from a wider start", elements(reals));
}

OBSERVE_DIFFERENCE(AScanOfWiderTerms, "Standard algorithms") {
  const auto reals = sample<double>({0, 0, 0});
  KE::transform_inclusive_scan(Space(), sample({1, 3, 5}), reals, Total(), Half());
  SEE(elements(reals));
}

#undef SEE_WORK

}  // namespace observations::algorithms_on_numbers
