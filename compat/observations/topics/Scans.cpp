// parallel_scan at the top level.
#include "../Observe.hpp"

namespace observations::scans {

using Kokkos::RangePolicy;
using Ints = Kokkos::View<int*>;

struct Doubled {};

struct Outputs {
  using value_type = int;
  Ints before{"before", 6};
  Ints final_calls{"final calls", 6};
};

struct Offsets : Outputs {
  KOKKOS_FUNCTION void operator()(int i, int& partial, bool is_final) const {
    if (is_final) {
      before(i) = partial;
      ++final_calls(i);
    }
    partial += i + 1;
  }
  KOKKOS_FUNCTION void operator()(Doubled /*tag*/, int i, int& partial, bool is_final) const {
    partial += 2 * i;
    if (is_final) before(i) = partial;
  }
};

template <class Functor, class Work>
void see_scan(const char* what, const Work& work) {
  const Functor functor;
  int total = -99;
  Kokkos::parallel_scan("scan", work, functor, total);
  see(what, total, elements(functor.before), elements(functor.final_calls));
}

OBSERVE(Prefixes) {
  see_scan<Offsets>("count", 6);
  see_scan<Offsets>("one", 1);
  see_scan<Offsets>("from 2", RangePolicy<>(2, 5));
  see_scan<Offsets>("dynamic", RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>>(0, 6, Kokkos::ChunkSize(1)));
  see_scan<Offsets>("tagged", RangePolicy<Doubled>(0, 6));
  const Offsets offsets;
  Kokkos::parallel_scan(4, offsets);
  see("no total", elements(offsets.before));
}

OBSERVE(Empty) {
  see_scan<Offsets>("count", 0);
  see_scan<Offsets>("range", RangePolicy<>(3, 3));
}

OBSERVE(TotalInAView) {
  const Kokkos::View<int> on_device("on device");
  const Kokkos::View<int, Kokkos::HostSpace> on_host("on host");
  for (const int n : {5, 0}) {
    Kokkos::parallel_scan(n, Offsets(), on_device);
    Kokkos::parallel_scan(n, Offsets(), on_host);
    Kokkos::fence();
    int total = -1;
    Kokkos::deep_copy(total, on_device);
    SEE(total, on_host(), on_device.use_count());
  }
}

struct Products : Outputs {
  KOKKOS_FUNCTION void operator()(int i, int& partial, bool is_final) const {
    if (is_final) before(i) = partial;
    partial *= i + 2;
  }
  KOKKOS_FUNCTION void init(int& value) const { value = 1; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into *= from; }
};
struct WithFinal : Offsets {
  KOKKOS_FUNCTION void final(int& total) const { total = -total; }
};

struct ProductsOrTaggedSums : Products {
  using Products::operator();
  KOKKOS_FUNCTION void operator()(Doubled /*tag*/, int i, int& partial, bool is_final) const {
    partial += 2 * i;
    if (is_final) before(i) = partial;
  }
};

OBSERVE(Hooks) {
  see_scan<ProductsOrTaggedSums>("untagged hooks under a tag", RangePolicy<Doubled>(0, 6));
  see_scan<Products>("products", 6);
  see_scan<Products>("no products", 0);
  see_scan<WithFinal>("final", 4);
}

// The latest mark so far: a join that does not commute.
struct Latest : Outputs {
  KOKKOS_FUNCTION void operator()(int i, int& partial, bool is_final) const {
    if (i % 2 == 0) partial = 10 + i;
    if (is_final) before(i) = partial;
  }
  KOKKOS_FUNCTION void init(int& value) const { value = -1; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into = from >= 0 ? from : into; }
};

OBSERVE(JoinsInOrder) { see_scan<Latest>("latest", 6); }

OBSERVE(InPlace) {
  const Kokkos::View<double*> values("values", 5000);
  Kokkos::deep_copy(values, 0.5);
  double total = 0;
  Kokkos::parallel_scan(
      values.size(),
      KOKKOS_LAMBDA(int i, double& partial, bool is_final) {
        const double value = values(i);
        if (is_final) values(i) = partial;
        partial += value;
      },
      total);
  SEE(total, elements(Kokkos::subview(values, Kokkos::make_pair(4997, 5000))));
}

}  // namespace observations::scans
