#include "ViewText.hpp"

namespace observations::mirrors {
using namespace view_text;
using Kokkos::create_mirror, Kokkos::create_mirror_view, Kokkos::create_mirror_view_and_copy;
using Kokkos::view_alloc, Kokkos::WithoutInitializing;

template <class Mirror, class Source>
void see_mirror(const std::string& what, const Mirror& mirror, const Source& source) {
  see(what + ": is the source, is const", mirror.data() == source.data(), std::is_const_v<typename Mirror::value_type>);
  see(what + ": managed, atomic", !Mirror::memory_traits::is_unmanaged, Mirror::memory_traits::is_atomic);
  see_owner(what, mirror);
}

template <class Source>
void see_every_form(const Source& a) {
  const Kokkos::DefaultHostExecutionSpace host;
#define SEE_MIRROR(...) see_mirror(#__VA_ARGS__, __VA_ARGS__, a)
  SEE_MIRROR(create_mirror(a));
  SEE_MIRROR(create_mirror(host, a));
  SEE_MIRROR(create_mirror(WithoutInitializing, HostSpace(), a));
  SEE_MIRROR(create_mirror(view_alloc(host, HostSpace()), a));
  SEE_MIRROR(create_mirror_view(a));
  SEE_MIRROR(create_mirror_view(WithoutInitializing, a));
  SEE_MIRROR(create_mirror_view(HostSpace(), a));
  SEE_MIRROR(create_mirror_view(host, a));
  SEE_MIRROR(create_mirror_view(view_alloc(HostSpace()), a));
  SEE_MIRROR(create_mirror_view_and_copy(HostSpace(), a));
  SEE_MIRROR(create_mirror_view_and_copy(HostSpace(), a, "named"));
  SEE_MIRROR(create_mirror_view_and_copy(view_alloc(host, HostSpace()), a));
#undef SEE_MIRROR
}

OBSERVE(Plain) { see_every_form(Right<int*>("a", 3)); }
OBSERVE(Const) { see_every_form(Right<const int*>(Right<int*>("a", 3))); }
OBSERVE(Unallocated) { see_every_form(Right<int*>()); }

OBSERVE(WithTraits) {
  int memory[3] = {};
  see_every_form(View<int*, HostSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>>(memory, 3));
}

OBSERVE(Types) {
  using Mirror = decltype(create_mirror(Right<int*>()));
  SEE(std::is_same_v<decltype(create_mirror_view(Right<int*>())), Mirror>);
  SEE(std::is_same_v<decltype(create_mirror_view(HostSpace(), Right<int*>())), Right<int*>>);
  SEE(std::is_same_v<decltype(create_mirror_view_and_copy(HostSpace(), Right<int*>())), Right<int*>>);
}

OBSERVE(Contents) {
  const auto a = numbered(View<int*>("a", 3));
  SEE(elements(create_mirror(a)), elements(create_mirror_view_and_copy(HostSpace(), a)));
  const auto host = numbered(Right<int*>("host", 3));
  SEE(elements(create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace(), host)));
}

OBSERVE(Shapes) {
  const View<int**, LayoutRight> a("a", 4, 6);
  see_shape("whole", create_mirror(a));
  see_shape("block", create_mirror(Kokkos::subview(a, Pair(1, 3), Pair(1, 4))));
  see_shape("column", create_mirror(Kokkos::subview(a, ALL, 1)));
  see_shape("rank 0", create_mirror(Kokkos::subview(a, 1, 1)));
  see_shape("unallocated", create_mirror(Right<int* [3]>()));
  see_owner("unallocated, rank 0", create_mirror(Right<int>()));
  SEE(create_mirror(create_mirror(a)).label());
}

}  // namespace observations::mirrors
