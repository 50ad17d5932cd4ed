// The forms of parallel_reduce: where results go, and whose init, join and final count.
#include "../Observe.hpp"

namespace observations::reductions {

using Kokkos::HostSpace, Kokkos::MDRangePolicy, Kokkos::RangePolicy, Kokkos::Rank, Kokkos::TeamPolicy;
using Memory = Kokkos::DefaultExecutionSpace::memory_space;
using Team = TeamPolicy<>::member_type;

template <class AnyView>
auto value_of(const AnyView& view) {
  return Kokkos::create_mirror_view_and_copy(HostSpace(), view)();
}

struct Adds {
  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += i + 1; }
  KOKKOS_FUNCTION void operator()(int i, int j, int& sum) const { sum += 10 * i + j; }
  KOKKOS_FUNCTION void operator()(const Team& team, int& sum) const { sum += team.league_rank() + 1; }
};

template <class Work, class Functor>
int reduced(const Work& work, const Functor& functor) {
  int result = -99;
  Kokkos::parallel_reduce("reduce", work, functor, result);
  return result;
}

OBSERVE(ResultIsOverwritten) {
  for (const int n : {0, 1, 100}) {
    see("range", reduced(n, Adds()));
    see("box", reduced(MDRangePolicy<Rank<2>>({0, 0}, {n, 3}), Adds()));
    see("teams", reduced(TeamPolicy<>(n, 1), Adds()));
  }
  SEE(reduced(RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>>(5, 50, Kokkos::ChunkSize(4)), Adds()));
}

OBSERVE(ResultsInViews) {
  const Kokkos::View<int> on_device("on device");
  const Kokkos::View<int, HostSpace> on_host("on host");
  const Kokkos::View<int*> row("row", 3);
  for (const int n : {10, 0}) {
    Kokkos::parallel_reduce(n, Adds(), on_device);
    Kokkos::parallel_reduce(n, Adds(), on_host);
    Kokkos::parallel_reduce(n, Adds(), Kokkos::subview(row, 1));
    Kokkos::fence();
    SEE(value_of(on_device), on_host(), elements(row));
  }
  SEE(on_device.use_count(), on_host.use_count(), row.use_count());
  int plain = -1;
  Kokkos::parallel_reduce(4, Adds(), Kokkos::View<int, HostSpace, Kokkos::MemoryUnmanaged>(&plain));
  Kokkos::fence();
  SEE(plain);
}

OBSERVE(ResultIsAlsoRead) {
  const Kokkos::View<int> total("total");
  Kokkos::deep_copy(total, 5);
  Kokkos::parallel_reduce(RangePolicy<>(0, 100), KOKKOS_LAMBDA(int, int& sum) { sum += total(); }, total);
  SEE(value_of(total));
}

struct Greatest {
  KOKKOS_FUNCTION void operator()(int i, int& most) const { join(most, -5 - i); }
  KOKKOS_FUNCTION void operator()(int i, int j, int& most) const { join(most, -5 - i - j); }
  KOKKOS_FUNCTION void operator()(const Team& team, int& most) const { join(most, -5 - team.league_rank()); }
  KOKKOS_FUNCTION void init(int& most) const { most = -1000; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into = from > into ? from : into; }
  KOKKOS_FUNCTION void final(int& most) const { most *= 2; }
};

OBSERVE(InitJoinAndFinal) {
  for (const int n : {0, 100}) {
    see("range", reduced(n, Greatest()));
    see("box", reduced(MDRangePolicy<Rank<2>>({0, 0}, {n, 3}), Greatest()));
    see("teams", reduced(TeamPolicy<>(n, 1), Greatest()));
  }
  const Kokkos::View<int> result("result");
  Kokkos::parallel_reduce(100, Greatest(), result);
  SEE(value_of(result));
}

struct OnlyJoin {
  KOKKOS_FUNCTION void operator()(int i, int& bits) const { bits |= 1 << i % 4; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into |= from; }
};
struct OnlyFinal {
  Kokkos::View<int> seen{"seen"};
  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += i; }
  KOKKOS_FUNCTION void final(int& sum) const {
    seen() += sum;
    sum = -sum;
  }
};

OBSERVE(SomeHooks) {
  SEE(reduced(100, OnlyJoin()), reduced(0, OnlyJoin()));
  const OnlyFinal finishes;
  SEE(reduced(10, finishes));
  SEE(value_of(finishes.seen));
  Kokkos::parallel_reduce(5, finishes);
  Kokkos::fence();
  see("with no result", value_of(finishes.seen));
}

OBSERVE(ReducerBesideHooks) {
  int result = 0;
  Kokkos::parallel_reduce(100, Greatest(), Kokkos::Max<int>(result));
  see("some", result);
  Kokkos::parallel_reduce(0, Greatest(), Kokkos::Max<int>(result));
  see("none", result);
}

struct Low {};
struct Plain {};
struct Tagged {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(Low tag, int i, int& least) const { join(tag, least, i + 3); }
  KOKKOS_FUNCTION void init(Low /*tag*/, int& least) const { least = 1000; }
  KOKKOS_FUNCTION void join(Low /*tag*/, int& into, const int& from) const { into = from < into ? from : into; }
  KOKKOS_FUNCTION void final(Low /*tag*/, int& least) const { least += 100; }
  KOKKOS_FUNCTION void operator()(Plain /*tag*/, int i, int& sum) const { sum += i; }
  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += 2 * i; }
};
struct UntaggedHooks {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(Plain /*tag*/, int i, int& sum) const { sum += i; }
  KOKKOS_FUNCTION void operator()(int i, int& most) const { join(most, i); }
  KOKKOS_FUNCTION void init(int& most) const { most = -7; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into = from > into ? from : into; }
  KOKKOS_FUNCTION void final(int& most) const { most += 1000; }
};

OBSERVE(Tags) {
  SEE(reduced(RangePolicy<Low>(0, 50), Tagged()), reduced(RangePolicy<Low>(0, 0), Tagged()));
  SEE(reduced(RangePolicy<Plain>(0, 50), Tagged()), reduced(50, Tagged()));
}

OBSERVE(UntaggedHooksUnderATag) {
  SEE(reduced(50, UntaggedHooks()));
  SEE(reduced(RangePolicy<Plain>(0, 50), UntaggedHooks()), reduced(RangePolicy<Plain>(0, 0), UntaggedHooks()));
}

struct OnlyTagged {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(Plain /*tag*/, int i, int& sum) const { sum += i; }
  KOKKOS_FUNCTION void final(int& sum) const { sum = -sum; }
};

OBSERVE_DIFFERENCE(UntaggedHooksWithNoOtherUse, "Kokkos' own faults") {
  SEE(reduced(RangePolicy<Plain>(0, 5), OnlyTagged()));
}

struct Moments {
  int count = 0;
  double sum = 0;
  KOKKOS_FUNCTION Moments& operator+=(const Moments& other) {
    count += other.count;
    sum += other.sum;
    return *this;
  }
};

OBSERVE(OtherValueTypes) {
  Moments moments{9, 9};
  Kokkos::parallel_reduce(10, KOKKOS_LAMBDA(int i, Moments& partial) { partial += {1, 0.5 * i}; }, moments);
  SEE(moments.count, moments.sum);
  Kokkos::complex<double> z(9, 9);
  Kokkos::parallel_reduce(
      10, KOKKOS_LAMBDA(int i, Kokkos::complex<double>& partial) { partial += Kokkos::complex<double>(i, -1); }, z);
  SEE(z.real(), z.imag());
  unsigned char wrapped = 9;
  Kokkos::parallel_reduce(1000, KOKKOS_LAMBDA(int, unsigned char& partial) { ++partial; }, wrapped);
  SEE(wrapped);
  bool any = false;
  Kokkos::parallel_reduce(1000, KOKKOS_LAMBDA(int i, bool& partial) { partial = partial || i % 100 == 1; }, any);
  SEE(any);
}

struct Histogram {
  using value_type = int[];
  unsigned value_count = 3;
  KOKKOS_FUNCTION void operator()(int i, value_type counts) const { counts[i % 3] += i; }
  KOKKOS_FUNCTION void operator()(const Team& team, value_type counts) const { ++counts[team.league_rank() % 3]; }
};
struct ColumnMaxima {
  using value_type = int[];
  int value_count = 2;
  KOKKOS_FUNCTION void operator()(int i, value_type most) const {
    const int row[] = {-i - 1, i};
    join(most, row);
  }
  KOKKOS_FUNCTION void init(value_type most) const { most[0] = most[1] = -50; }
  KOKKOS_FUNCTION void join(value_type into, const value_type from) const {
    for (int k = 0; k < 2; ++k) into[k] = from[k] > into[k] ? from[k] : into[k];
  }
  KOKKOS_FUNCTION void final(value_type most) const { most[1] += 1000; }
};

OBSERVE(Arrays) {
  for (const int n : {10, 0}) {
    int counts[4] = {-1, -1, -1, -1};
    Kokkos::parallel_reduce(n, Histogram(), counts);
    see("array", counts);
    Kokkos::parallel_reduce(TeamPolicy<>(n, 1), Histogram(), counts);
    see("teams", counts);
    const Kokkos::View<int*> view("view", 4);
    Kokkos::deep_copy(view, -1);
    Kokkos::parallel_reduce(n, Histogram(), view);
    see("longer View", elements(view));
    int most[2] = {};
    Kokkos::parallel_reduce(n, ColumnMaxima(), most);
    see("hooks", most);
  }
}

struct Three {
  KOKKOS_FUNCTION void operator()(int i, int& sum, double& least, long& product) const {
    sum += i;
    least = 3.5 - i < least ? 3.5 - i : least;
    product *= i + 1;
  }
  KOKKOS_FUNCTION void operator()(int i, int j, int& sum, double& least, long& product) const {
    (*this)(i + j, sum, least, product);
  }
  KOKKOS_FUNCTION void operator()(const Team& team, int& sum, double& least, long& product) const {
    (*this)(team.league_rank(), sum, least, product);
  }
};

template <class Work>
void see_three(const char* what, const Work& work) {
  int sum = -1;
  double least = -1;
  const Kokkos::View<long> product("product");
  Kokkos::parallel_reduce(work, Three(), sum, Kokkos::Min<double>(least), Kokkos::Prod<long, Memory>(product));
  see(what, sum, least < 1e300 ? least : 1e300, value_of(product), product.use_count());
}

OBSERVE(SeveralResults) {
  for (const int n : {5, 0}) {
    see_three("range", RangePolicy<>(0, n));
    see_three("box", MDRangePolicy<Rank<2>>({0, 0}, {n, 2}));
    see_three("teams", TeamPolicy<>(n, 1));
  }
}

// A reducer of the program's own, with a state and a final.
struct Modular {
  using reducer = Modular;
  using value_type = int;
  using result_view_type = Kokkos::View<int, HostSpace, Kokkos::MemoryUnmanaged>;
  int* result;
  int modulus;
  KOKKOS_FUNCTION void init(int& value) const { value = 0; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into = (into + from) % modulus; }
  KOKKOS_FUNCTION void final(int& value) const { value = 100 + value % modulus; }
  KOKKOS_FUNCTION int& reference() const { return *result; }
  KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result); }
  KOKKOS_FUNCTION bool references_scalar() const { return true; }
};

OBSERVE(OwnReducer) {
  int result = -1;
  Kokkos::parallel_reduce(100, Adds(), Modular{&result, 7});
  see("alone", result);
  Kokkos::parallel_reduce(0, Adds(), Modular{&result, 7});
  see("empty", result);
  SEE(Kokkos::is_reducer_v<Modular>, Kokkos::is_reducer_v<const Modular>, Kokkos::is_reducer_v<Adds>);
}

OBSERVE_DIFFERENCE(OwnReducerAmongSeveral, "Kokkos' own faults") {
  int result = -1;
  int count = -1;
  Kokkos::parallel_reduce(
      100,
      KOKKOS_LAMBDA(int i, int& sum, int& calls) {
        sum = (sum + i + 1) % 7;
        ++calls;
      },
      Modular{&result, 7}, count);
  SEE(result, count);
}

}  // namespace observations::reductions
