// Written as a Kokkos program is, with its own additions to the namespace.
#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace app {

struct Vector {
  double x = 99, y = 99;
  KOKKOS_INLINE_FUNCTION Vector& operator+=(const Vector& other) {
    x += other.x;
    y += other.y;
    return *this;
  }
};

struct Wrapper {
  Kokkos::View<int*> view;
};

}  // namespace app

namespace Kokkos {

template <>
struct reduction_identity<app::Vector> {
  KOKKOS_FORCEINLINE_FUNCTION static app::Vector sum() { return {0, 0}; }
};

inline void deep_copy(const app::Wrapper& to, int value) { deep_copy(to.view, value); }

template <class... Arguments>
std::size_t length_of(const View<Arguments...>& view) {
  return view.size();
}

inline int width_of(pair<int, int> range) { return range.second - range.first; }

}  // namespace Kokkos

namespace app {

static_assert(KOKKOS_VERSION_GREATER_EQUAL(4, 7, 2) && KOKKOS_VERSION_LESS(5, 1, 0));
static_assert(Kokkos::reduction_identity<int>::max() == INT32_MIN);
static_assert(Kokkos::Experimental::finite_max_v<int> == INT32_MAX && Kokkos::epsilon<float>::value > 0);
static_assert(Kokkos::numbers::pi_v<float> > 3 && Kokkos::popcount(7U) == 3);
enum : unsigned char { combined_traits = Kokkos::RandomAccess | Kokkos::Unmanaged };
static_assert(Kokkos::MemoryTraits<combined_traits>::is_unmanaged);
#ifdef WEFT_ENABLE_SIM
static_assert(std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::Experimental::OpenMPTarget>);
#endif

WEFT_TEST(Compat, BuiltInReducersUseAnIdentitySpecialisedInKokkos) {
  Vector sum;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1000),
      KOKKOS_LAMBDA(int i, Vector& partial) { partial += {Kokkos::sqrt(4), Kokkos::fabs(-i)}; },
      Kokkos::Sum<Vector>(sum));
  EXPECT_EQ(sum.x, 2000);
  EXPECT_EQ(sum.y, 499500);
}

WEFT_DEFAULT_TEST(Compat, LookupFindsWhatAProgramAddsToKokkos) {
  const Wrapper wrapper{Kokkos::View<int*>(Kokkos::ViewAllocateWithoutInitializing("view"), 4)};
  Kokkos::deep_copy(wrapper, 3);
  const Kokkos::View<int*>::HostMirror mirror = create_mirror_view(wrapper.view);
  deep_copy(mirror, wrapper.view);
  EXPECT_EQ(mirror(3), 3);
  EXPECT_EQ(length_of(mirror), 4U);
  EXPECT_EQ(width_of(Kokkos::make_pair(2, 7)), 5);
}

WEFT_TEST(Compat, BoxesAndAtomics) {
  const Kokkos::Timer timer;
  const Kokkos::View<int[2], Space> counts("counts");
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2, Kokkos::Iterate::Left>>({0, 0}, {10, 20}),
      KOKKOS_LAMBDA(int i, int j) {
        const Kokkos::Array<int, 2> point{{i, j}};
        Kokkos::atomic_increment(&counts(0));
        Kokkos::atomic_fetch_max(&counts(1), Kokkos::min(point[0], point[1]));
      });
  EXPECT_EQ(weft::test::to_vector(counts), (std::vector{200, 9}));
  EXPECT_GT(timer.seconds(), 0);
}

struct Solver {
  Kokkos::View<double*> values{"values", 10};
  double scale = 2;
  void run() const {
    Kokkos::parallel_for("run", 10, KOKKOS_CLASS_LAMBDA(const int i) { values(i) = scale * i; });
  }
};

WEFT_DEFAULT_TEST(Compat, ClassLambdasRegionsAndRawMemory) {
  using namespace Kokkos;
  const Profiling::ScopedRegion region("region");
  const Solver solver;
  solver.run();
  auto* const raw = static_cast<double*>(kokkos_realloc(kokkos_malloc("raw", 8), 80));
  deep_copy(View<double*>(raw, 10, KOKKOS_IMPL_CTOR_DEFAULT_ARG), solver.values);
  EXPECT_EQ(create_mirror_view_and_copy(HostSpace(), View<double*>(raw, 10))(9), sqrt(324.0));
  kokkos_free(raw);
  EXPECT_THROW(kokkos_malloc(1LL << 50), Experimental::RawMemoryAllocationFailure);
}

}  // namespace app
