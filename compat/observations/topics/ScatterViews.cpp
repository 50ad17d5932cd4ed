#include <Kokkos_ScatterView.hpp>

#include "../Samples.hpp"

namespace observations::scatter_views {

namespace KE = Kokkos::Experimental;
using Host = Kokkos::DefaultHostExecutionSpace;
using HostView = Kokkos::View<int*, Kokkos::LayoutRight, Host>;
template <class Operation>
using Copies = KE::ScatterView<int*, Kokkos::LayoutRight, Host, Operation, KE::ScatterDuplicated, KE::ScatterNonAtomic>;
template <class Operation>
using InPlace =
    KE::ScatterView<int*, Kokkos::LayoutRight, Host, Operation, KE::ScatterNonDuplicated, KE::ScatterAtomic>;

HostView numbered(int n) {
  const HostView view("view", n);
  number_from_one(view);
  return view;
}

// Gives 2 to each of the first n elements, three times.
template <class Scatter>
struct GiveTwos {
  Scatter scatter;
  int n;
  KOKKOS_FUNCTION void operator()(int i) const { scatter.access()(i % n).update(2); }
};

template <class Scatter>
void give_twos(const Scatter& scatter, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 3 * n), GiveTwos<Scatter>{scatter, n});
  Kokkos::fence();
}

template <class Scatter>
std::string joined_to_numbers(const Scatter& scatter, int n) {
  HostView view = numbered(n);
  KE::contribute(view, scatter);
  return elements(view);
}

// The contributions, however they are kept.
template <class Operation>
std::string totals(const Copies<Operation>& scatter, int n) {
  return joined_to_numbers(scatter, n);
}
template <class Operation>
std::string totals(const InPlace<Operation>& scatter, int /*n*/) {
  return elements(scatter.subview());
}

template <class Scatter>
void see_life(const std::string& what) {
  HostView view = numbered(3);
  Scatter scatter(view);
  see(what + ": made", elements(view), view.use_count(), scatter.is_allocated());
  give_twos(scatter, 3);
  see(what + ": given", elements(view));
  KE::contribute(view, scatter);
  see(what + ": joined", elements(view));
  scatter.contribute_into(view);
  see(what + ": joined again", elements(view));
  scatter.reset_except(view);
  see(what + ": reset but for the View", elements(view), totals(scatter, 3));
  scatter.reset();
  see(what + ": reset", elements(view), totals(scatter, 3));
}

template <class Scatter>
void see_sizes(const std::string& what) {
  Scatter a("a", 3);
  const Scatter b = a;
  see(what + ": new", totals(a, 3), a.subview().label(), a.subview().extent(0));
  a.reset();
  give_twos(a, 3);
  Kokkos::resize(a, 3);
  see(what + ": resized to the same", a.subview().data() == b.subview().data(), totals(a, 3));
  Kokkos::realloc(Kokkos::WithoutInitializing, a, 3);
  see(what + ": left alone", a.subview().data() == b.subview().data());
  Kokkos::realloc(a, 3);
  see(what + ": reallocated to the same", a.subview().data() == b.subview().data(), totals(b, 3));
  a.reset();
  give_twos(a, 3);
  a.resize(4);
  see(what + ": grown", a.subview().data() == b.subview().data(), totals(a, 4), a.subview().label());
  a.realloc(2);
  see(what + ": reallocated", totals(a, 2), a.subview().label());
}

OBSERVE(Sums) {
  see_life<Copies<KE::ScatterSum>>("copies");
  see_life<InPlace<KE::ScatterSum>>("in place");
}

OBSERVE(OtherOperations) {
  see_life<Copies<KE::ScatterProd>>("product of copies");
  see_life<InPlace<KE::ScatterMin>>("least in place");
  see_life<Copies<KE::ScatterMax>>("greatest of copies");
}

OBSERVE(SizesOfSums) {
  see_sizes<Copies<KE::ScatterSum>>("copies");
  see_sizes<InPlace<KE::ScatterSum>>("in place");
}

OBSERVE_DIFFERENCE(SizesOfOtherOperations, "Containers and sorts") {
  see_sizes<Copies<KE::ScatterProd>>("product of copies");
  see_sizes<InPlace<KE::ScatterMin>>("least in place");
}

OBSERVE_DIFFERENCE(InPlaceIntoAnotherView, "Containers and sorts") {
  const InPlace<KE::ScatterSum> scatter("scatter", 3);
  give_twos(scatter, 3);
  SEE(joined_to_numbers(scatter, 3));
}

OBSERVE(Empty) {
  SEE(Copies<KE::ScatterSum>().is_allocated(), InPlace<KE::ScatterSum>().is_allocated());
  SEE(joined_to_numbers(Copies<KE::ScatterSum>("zero", 0), 0));
  SEE(Copies<KE::ScatterSum>(numbered(2)).subview().label());
}

OBSERVE(IntoALongerView) {
  const Copies<KE::ScatterSum> scatter("scatter", 3);
  give_twos(scatter, 3);
  SEE(joined_to_numbers(scatter, 5));
}

OBSERVE(IntoTheFirstCopy) {
  Copies<KE::ScatterSum> scatter("scatter", 3);
  give_twos(scatter, 3);
  auto first = scatter.subview();
  KE::contribute(first, scatter);
  SEE(elements(first));
  scatter.reset_except(first);
  SEE(joined_to_numbers(scatter, 3));
}

OBSERVE(Operators) {
  Kokkos::View<double* [2]> sums("sums", 3);
  auto scatter = KE::create_scatter_view(sums);
  auto products = sample<double>({1, 64});
  auto factors = KE::create_scatter_view(KE::ScatterProd(), products);
  Kokkos::parallel_for(
      4, KOKKOS_LAMBDA(int i) {
        auto sum = scatter.access();
        sum(0, 0) += i;
        sum(0, 1) -= i;
        ++sum(1, 0);
        sum(1, 1)++;
        --sum(2, 0);
        sum(2, 1)--;
        auto product = factors.access<KE::ScatterAtomic>();
        product[0] *= 3;
        product(1) /= 2;
      });
  KE::contribute(sums, scatter);
  KE::contribute(Kokkos::DefaultExecutionSpace(), products, factors);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sums);
  SEE(host(0, 0), host(0, 1), host(1, 0), host(1, 1), host(2, 0), host(2, 1), elements(products));
}

}  // namespace observations::scatter_views
