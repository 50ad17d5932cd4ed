// When the elements of a View are constructed, assigned and destroyed; and Views of Views.
#include <atomic>

#include "ViewText.hpp"

namespace observations::elements_of_views {
using namespace view_text;
using Kokkos::view_alloc, Kokkos::WithoutInitializing;
using Host = Kokkos::DefaultHostExecutionSpace;

std::atomic<int> alive{0};

struct Counted {
  int value = 42;
  KOKKOS_FUNCTION Counted() { KOKKOS_IF_ON_HOST((++alive;)) }
  KOKKOS_FUNCTION Counted(const Counted& other) : value(other.value) { KOKKOS_IF_ON_HOST((++alive;)) }
  Counted& operator=(const Counted&) = default;
  KOKKOS_FUNCTION ~Counted() { KOKKOS_IF_ON_HOST((--alive;)) }
};

OBSERVE(Lifetimes) {
  {
    Right<Counted*> a("a", 3);
    see("made", alive.load(), a(2).value);
    a(1).value = 7;
    Kokkos::resize(a, 5);
    see("resized", alive.load(), a(1).value, a(4).value);
    const auto other = a;
    Kokkos::realloc(a, 5);
    see("reallocated alike", alive.load(), a(1).value, a.data() == other.data());
    Kokkos::realloc(a, 2);
    see("reallocated", alive.load());
    const auto mirror = Kokkos::create_mirror(a);
    see("mirrored", alive.load());
  }
  see("gone", alive.load());
}

OBSERVE(Options) {
  {
    const Right<Counted*> a(view_alloc("a", WithoutInitializing), 3);
    see("without initializing", alive.load());
  }
  see("gone", alive.load());
  {
    const Right<Counted*> a(view_alloc("a", Kokkos::SequentialHostInit), 3);
    see("sequential", alive.load());
  }
  see("gone", alive.load());
  const Strided<Counted*> gaps("a", LayoutStride(3, 2));
  see("with gaps", alive.load());
}

struct Preset {
  int first = 5;
  int second;
};

OBSERVE(ValueInitialized) {
  View<Preset*> a("a", 2);
  auto host = Kokkos::create_mirror_view_and_copy(HostSpace(), a);
  SEE(host(1).first, host(1).second);
  Kokkos::deep_copy(a, Preset{1, 2});
  const auto other = a;
  Kokkos::realloc(a, 2);
  host = Kokkos::create_mirror_view_and_copy(HostSpace(), other);
  see("the other, after realloc", host(1).first, host(1).second);
}

using Inner = Right<int*>;

OBSERVE(ViewsOnTheHost) {
  const Inner inner("inner", 3);
  {
    Right<Inner*> outer(view_alloc("outer", Kokkos::SequentialHostInit), 4);
    for (int i = 0; i < 4; ++i) outer(i) = inner;
    see("stored", inner.use_count());
    Kokkos::resize(view_alloc(Kokkos::SequentialHostInit), outer, 2);
    see("resized", inner.use_count(), outer(1).label());
  }
  see("gone", inner.use_count());
}

OBSERVE_DIFFERENCE(ViewsCopiedOnTheHost, "`deep_copy`") {
  const Inner inner("inner", 3);
  const Right<Inner*> from(view_alloc("from", Kokkos::SequentialHostInit), 1);
  const Right<Inner*> to(view_alloc("to", Kokkos::SequentialHostInit), 1);
  from(0) = inner;
  Kokkos::deep_copy(to, from);
  see("copied", inner.use_count());
}

OBSERVE(ViewsInSharedMemory) {
  const Inner inner("inner", 3);
  {
    const View<Inner*, Kokkos::SharedSpace> outer(view_alloc("outer", Kokkos::SequentialHostInit), 4);
    for (int i = 0; i < 4; ++i) outer(i) = inner;
    see("stored", inner.use_count());
  }
  see("gone", inner.use_count());
}

OBSERVE(ViewsOnTheDevice) {
  using Row = View<int*>;
  const Row row = numbered(Row("row", 3));
  {
    const View<Row*> outer(view_alloc("outer", WithoutInitializing), 1);
    const auto host = Kokkos::create_mirror_view(WithoutInitializing, outer);
    new (&host(0)) Row(row);
    Kokkos::deep_copy(outer, host);
    int last = 0;
    Kokkos::parallel_reduce(1, KOKKOS_LAMBDA(int, int& sum) { sum += outer(0)(2); }, last);
    see("read in a kernel", last, row.use_count());
    host(0).~Row();
  }
  see("gone", row.use_count());
}

OBSERVE(ViewsStoredByAKernel) {
  const Inner all = numbered(Inner("all", 8));
  const Right<Inner*> outer(view_alloc("outer", Kokkos::SequentialHostInit), 4);
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 4),
                       [=](int i) { outer(i) = Kokkos::subview(all, Pair(2 * i, 2 * i + 2)); });
  Kokkos::fence();
  SEE(outer(3)(1), all.use_count());
  SEE(outer(3).use_count(), outer(3).label());
}

OBSERVE(ViewsStoredByAKernelThroughAReference) {
  const Inner all = numbered(Inner("all", 8));
  const Right<Inner*> outer(view_alloc("outer", Kokkos::SequentialHostInit), 4);
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 4), [&](int i) { outer(i) = all; });
  Kokkos::fence();
  SEE(outer(3)(1), all.use_count());
}

OBSERVE(ViewsMadeByAKernel) {
  const Right<Inner*> outer(view_alloc("outer", Kokkos::SequentialHostInit), 4);
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 4),
                       [=](int i) { outer(i) = Inner(view_alloc("made", WithoutInitializing), 2); });
  Kokkos::fence();
  SEE(outer(3).use_count(), outer(3).label());
}

}  // namespace observations::elements_of_views
