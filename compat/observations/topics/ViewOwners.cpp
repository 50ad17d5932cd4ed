// Who owns a View's elements after each way of making, copying and converting it.
#include <cstdint>
#include <thread>
#include <utility>

#include "ViewText.hpp"

namespace observations::view_owners {
using namespace view_text;

using Vector = View<int*>;
using Unmanaged = View<int*, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

OBSERVE(Constructors) {
  see_owner("default", Vector());
  see_owner("label", Vector("a", 3));
  see_owner("string", Vector(std::string("a b"), 3));
  see_owner("empty label", Vector("", 3));
  see_owner("rank 0", View<int>("a"));
  see_owner("view_alloc", Vector(Kokkos::view_alloc("a"), 3));
  see_owner("no label", Vector(Kokkos::view_alloc(Kokkos::WithoutInitializing), 3));
  see_owner("old spelling", Vector(Kokkos::ViewAllocateWithoutInitializing("a"), 3));
  see_owner("spaces", Vector(Kokkos::view_alloc(Kokkos::DefaultExecutionSpace(), Vector::memory_space(), "a"), 3));
  SEE(Vector(std::string(300, 'x'), 1).label().size());
  SEE(elements(Vector("a", 3)));
  const Vector a("a", 3);
  see_owner("pointer", Vector(a.data(), 3));
  see_owner("view_wrap", Vector(Kokkos::view_wrap(a.data()), 3));
  see_owner("the wrapped", a);
}

OBSERVE(NoElements) {
  const Vector a("a", 0), b("b", 0);
  see_owner("empty", a);
  SEE(a.data() == nullptr);
  const Vector unallocated;
  SEE(a == b, a == unallocated);
}

OBSERVE(Alignment) {
  for (const int n : {1, 3, 1000, 100001}) SEE(reinterpret_cast<std::uintptr_t>(View<char*>("a", n).data()) % 64);
}

OBSERVE(CopiesAndMoves) {
  Vector a("a", 3), b = a;
  see_owner("copy", b);
  const Vector& same = b;
  b = same;
  see_owner("assigned to itself", b);
  Vector c = std::move(b);
  see_owner("moved to", c);
  // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  see_owner("moved from", b);
  see("moved from: size", b.size());
  Vector d("d", 5);
  d = std::move(c);
  see_owner("move-assigned to", d);
  // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  Vector e("e", 7);
  std::swap(a, e);
  see("swapped", a.label(), a.size(), e.label(), e.size());
  a = {};
  see_owner("reset", a);
}

OBSERVE(MovedFromKeepsItsElements) {
  Right<int*> a = numbered(Right<int*>("a", 3));
  {
    const Right<int*> b = std::move(a);
  }
  see_owner("after the other has gone", a);  // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

OBSERVE(Conversions) {
  const Vector a("a", 3);
  see_owner("const", View<const int*>(a));
  see_owner("fixed", View<int[3]>(a));
  see_owner("strided", View<int*, LayoutStride>(a));
  see_owner("atomic", View<int*, Kokkos::MemoryTraits<Kokkos::Atomic>>(a));
  see_owner("random access", View<const int*, Kokkos::MemoryTraits<Kokkos::RandomAccess>>(a));
  see_owner("anonymous", View<int*, Kokkos::AnonymousSpace>(a));
  see_owner("at last", a);
}

OBSERVE(ThroughUnmanaged) {
  const Vector a("a", 3);
  const Unmanaged u = a;
  see_owner("unmanaged", u);
  const Vector back = u;
  see_owner("managed again", back);
  see_owner("slice of unmanaged", Kokkos::subview(u, Pair(0, 1)));
  see_owner("source", a);
}

OBSERVE(AssignData) {
  const Vector a("a", 3), other("other", 3);
  Vector b = a;
  b.assign_data(other.data());
  see_owner("assigned", b);
  SEE(a.use_count(), other.use_count(), b.size(), b.data() == other.data());
  b.assign_data(nullptr);
  SEE(b.is_allocated(), b.size());
}

OBSERVE(Equality) {
  const Right<int**> a("a", 4, 6);
  SEE(a == Right<int**>(a), a != Right<int**>("a", 4, 6), a == Right<int**>(a.data(), 4, 6));
  SEE(a == Right<const int**>(a));
  SEE(a == Right<int* [6]>(a));
  SEE(a == Right<int**>(a.data(), 6, 4), a == Left<int**>(a.data(), 4, 6), a == Strided<int**>(a));
  const Right<int*> unallocated, another;
  SEE(a == Right<int*>(a.data(), 24), unallocated == another);
  SEE(Right<int*>(a.data(), 4) == Left<int*>(a.data(), 4));
  SEE(Strided<int*>(a.data(), LayoutStride(4, 1)) == Strided<int*>(a.data(), LayoutStride(4, 2)));
  SEE(Strided<int**>(a.data(), LayoutStride(2, 1, 2, 2)) == Strided<int**>(a.data(), LayoutStride(2, 2, 2, 1)));
  SEE(Kokkos::subview(a, ALL, Pair(0, 3)) == Right<int**>(a.data(), 4, 3));
}

OBSERVE(IsAssignable) {
  const Right<int**> a("a", 4, 6);
  using Kokkos::is_assignable;
  SEE(is_assignable(Right<int* [6]>(), a), is_assignable(Right<int* [5]>(), a), is_assignable(Right<int[4][6]>(), a));
  SEE(is_assignable(Right<const int**>(), a), is_assignable(a, Right<const int**>()));
  SEE(is_assignable(Left<int**>(), a), is_assignable(Strided<int**>(), a), is_assignable(Right<long**>(), a));
  SEE(is_assignable(Left<int*>(), Right<int*>()), is_assignable(a, Strided<int**>(a)));
  SEE(is_assignable(Right<int* [6]>(), Right<int**>()));
}

OBSERVE_DIFFERENCE(IsAssignableWithWrongStrides, "Corners of Views") {
  SEE(Kokkos::is_assignable(Left<int**>(), Strided<int**>(Right<int**>("a", 4, 6))));
}

OBSERVE(ConvertedShapes) {
  const Right<int**> a("a", 4, 6);
  see_shape("to strided", Strided<int**>(a));
  see_shape("and back", Right<int**>(Strided<int**>(a)));
  see_shape("to fixed", Right<int[4][6]>(a));
  see_shape("rank 1", Left<int*>(Right<int*>("b", 3)));
  see_shape("unallocated, from fixed", Right<int**>(Right<int* [6]>()));
  see("unallocated, to strided", strides(Strided<int**>(Right<int**>())));
}

OBSERVE(UnallocatedToFixed) { see("to fixed", extents(Right<int* [6]>(Right<int**>()))); }
OBSERVE_DIFFERENCE(WrongFixedExtent, "Extents") { see_shape("5 for 6", Right<int* [5]>(Right<int**>("a", 4, 6))); }
OBSERVE(WrongStrides) { see_shape("left", Left<int**>(Strided<int**>(Right<int**>("a", 4, 6)))); }
OBSERVE(StridedToPadded) { see_shape("right", Right<int**>(Strided<int**>("a", LayoutStride(4, 8, 6, 1)))); }
OBSERVE(ColumnToContiguous) { see_shape("right", Right<int*>(Strided<int*>("a", LayoutStride(4, 8)))); }

OBSERVE(InAKernel) {
  const Vector a("a", 3);
  Kokkos::parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        const Vector copy = a;  // NOLINT(performance-unnecessary-copy-initialization)
        Kokkos::subview(copy, i)() = static_cast<int>(copy.size()) + i;
      });
  Kokkos::fence();
  SEE(elements(a), a.use_count());
}

OBSERVE(InAnotherThread) {
  const Right<int*> a("a", 3);
  std::thread([&] { see_owner("copy", Right<int*>(a)); }).join();
}

OBSERVE_BEFORE_INITIALIZE(OutsideTheLibrarysLife) {
  int memory[3] = {};
  see_owner("default", Right<int*>());
  see_owner("wrapped", Right<int*>(memory, 3));
  see_owner("allocated", Right<int*>("a", 3));
}

OBSERVE(AtomicElements) {
  const View<int*, HostSpace, Kokkos::MemoryTraits<Kokkos::Atomic>> a("a", 2);
  const auto now = [&] { return static_cast<int>(a(0)); };
  const auto step = [&](const char* what, int result) { see(what, result, now()); };
  step("=", a(0) = 6);
  step("+=", a(0) += 5);
  step("-=", a(0) -= 1);
  step("*=", a(0) *= 7);
  step("/=", a(0) /= 2);
  step("%=", a(0) %= 12);
  step("|=", a(0) |= 4);
  step("&=", a(0) &= 13);
  step("^=", a(0) ^= 3);
  step("<<=", a(0) <<= 2);
  step(">>=", a(0) >>= 1);
  step("++x", ++a(0));
  step("x++", a(0)++);
  step("--x", --a(0));
  step("x--", a(0)--);
  SEE(a(0) + 1, a(0) * 2, a(0) / 3, a(0) % 5, a(0) < 30, a(0) == 28, !a(0), ~a(0));
  SEE(a(0) * 0.5, a(0) < 28.5);
}

OBSERVE(Traits) {
  using V = Right<const int* [3]>;
  SEE(std::is_same_v<V::non_const_data_type, int* [3]>, std::is_same_v<V::value_type, const int>);
  SEE(std::is_same_v<V::pointer_type, const int*>, std::is_same_v<V::reference_type, const int&>);
  SEE(std::is_same_v<V::size_type, std::size_t>, V::reference_type_is_lvalue_reference);
  SEE(std::is_same_v<decltype(Kokkos::create_mirror(V()))::data_type, int* [3]>,
      std::is_same_v<V::const_type::data_type, V::data_type>);
  SEE(V::memory_traits::is_unmanaged, Unmanaged::memory_traits::is_unmanaged);
  SEE(Kokkos::is_view_v<V>, Kokkos::is_view_v<const V>, Kokkos::is_view_v<V&>, Kokkos::is_view_v<int>);
  SEE(+Kokkos::Unmanaged, +Kokkos::RandomAccess, +Kokkos::Atomic, +Kokkos::Restrict, +Kokkos::Aligned);
  SEE(Kokkos::MemoryRandomAccess::is_unmanaged, Kokkos::MemoryRandomAccess::is_random_access);
  SEE(Kokkos::MemoryUnmanaged::is_unmanaged, Kokkos::MemoryUnmanaged::is_atomic);
  SEE(Kokkos::is_array_layout_v<LayoutLeft>, Kokkos::is_array_layout_v<V>, Kokkos::is_memory_traits_v<V>);
}

}  // namespace observations::view_owners
