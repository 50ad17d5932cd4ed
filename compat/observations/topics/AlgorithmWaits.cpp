// The host reads shared memory straight after each call, which is wrong on a GPU unless the call has waited.
#include <Kokkos_Random.hpp>
#include <Kokkos_Sort.hpp>

#include "../Positions.hpp"

namespace observations::algorithm_waits {

using Space = Kokkos::DefaultExecutionSpace;
using Shared = Kokkos::View<int*, Kokkos::Device<Space, Kokkos::SharedSpace>>;

#define SEE_AFTER(...)                               \
  {                                                  \
    const Shared v("v", 5), out("out", 5);           \
    for (int i = 0; i < 5; ++i) v(i) = i * 3 % 5;    \
    __VA_ARGS__;                                     \
    see(#__VA_ARGS__, in_memory(v), in_memory(out)); \
  }

OBSERVE(StandardAlgorithms) {
  const Space space = Kokkos::Experimental::partition_space(Space(), 1, 1)[0];
  SEE_AFTER(KE::fill(Space(), v, 7))
  SEE_AFTER(KE::fill("label", space, v, 7))
  SEE_AFTER(KE::for_each(space, v, Doubles()))
  SEE_AFTER(KE::copy(space, v, out))
  SEE_AFTER(KE::transform(space, v, out, Negated()))
  SEE_AFTER(KE::rotate(space, v, 2))
  SEE_AFTER(KE::shift_left(space, v, 2))
  SEE_AFTER(KE::copy_if(space, v, out, IsEven()))
  SEE_AFTER(KE::remove(space, v, 2))
  SEE_AFTER(KE::inclusive_scan(space, v, out))
  SEE_AFTER(KE::adjacent_difference(space, v, out))
  SEE_AFTER(KE::iter_swap(KE::begin(v), KE::begin(v) + 1))
}

OBSERVE(Sorts) {
  using Sorter = Kokkos::BinSort<Shared, Kokkos::BinOp1D<Shared>>;
  const Kokkos::BinOp1D<Shared> bins(4, 0, 4);
  SEE_AFTER(Kokkos::sort(v))
  SEE_AFTER(Kokkos::sort(Space(), v))
  SEE_AFTER(Kokkos::sort(Space(), v, 1, 4))
  SEE_AFTER(out(1) = 1, KE::sort_by_key(Space(), v, out))
  SEE_AFTER(Sorter sorter(v, bins); sorter.create_permute_vector(Space()); sorter.sort(Space(), v))
}

OBSERVE(FillsWithoutAnInstance) {
  const Kokkos::Random_XorShift64_Pool<> pool(1);
  SEE_AFTER(Kokkos::fill_random(v, pool, 8, 9))
}

#undef SEE_AFTER

}  // namespace observations::algorithm_waits
