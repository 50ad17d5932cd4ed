// What production programs take for granted, beyond the documentation.
#include <Kokkos_Core.hpp>

// Before any other include: these come with Kokkos.
namespace app {
static_assert(INT_MAX > 0 && FLT_MAX > 0 && requires(int* to) {
  std::map<int, std::function<void()>>();
  std::make_unique<std::complex<float>>();
  std::iota(to, to, 0);
  std::generate_n(to, 1, std::rand);
  std::cout << std::chrono::seconds(*to).count();
});
#ifdef KOKKOS_ENABLE_OPENMP
static_assert(std::is_same_v<decltype(omp_get_thread_num()), int>);
#endif
#if !defined(assert) || !(defined(KOKKOS_COMPILER_GNU) || defined(KOKKOS_COMPILER_CLANG))
#error "Kokkos_Core.hpp must bring assert, and name the compiler"
#endif
}  // namespace app

#include <Kokkos_Core_fwd.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_Random.hpp>
#include <impl/Kokkos_QuadPrecisionMath.hpp>
#include <std_algorithms/Kokkos_IsSorted.hpp>

#include "Support.hpp"

namespace app {

static_assert(KOKKOS_VERSION == KOKKOS_VERSION_MAJOR * 10000 + KOKKOS_VERSION_MINOR * 100 + KOKKOS_VERSION_PATCH);
static_assert(Kokkos::Impl::layout_iterate_type_selector<Kokkos::LayoutLeft>::inner_iteration_pattern ==
              Kokkos::Iterate::Left);

template <class T>
using element_of = typename T::value_type;
static_assert(Kokkos::is_detected_exact_v<int, element_of, std::vector<int>> &&
              Kokkos::is_detected_convertible_v<long, element_of, std::vector<int>> &&
              !Kokkos::is_detected<element_of, int>{} &&
              std::is_same_v<Kokkos::detected_t<element_of, int>, Kokkos::nonesuch> &&
              std::is_same_v<Kokkos::detected_or_t<char, element_of, int>, char>);

WEFT_TEST(Compat, TakesHintsOnPolicies) {
  namespace KE = Kokkos::Experimental;
  using Hinted = Kokkos::RangePolicy<Space, KE::WorkItemProperty::HintLightWeight_t>;
  static_assert(std::is_void_v<typename Hinted::work_tag>);
  const auto policy =
      KE::prefer(KE::require(Hinted(0, 8), KE::WorkItemProperty::HintLightWeight | KE::WorkItemProperty::HintRegular),
                 KE::DesiredOccupancy(50));
  int bits = 0;
  Kokkos::parallel_reduce(policy, KOKKOS_LAMBDA(int i, int& sum) { sum += Kokkos::Impl::bit_count(i); }, bits);
  EXPECT_EQ(bits, 12);
}

struct Constants {
  static constexpr int none = 0, second = 1, lanes = 4;
};

// nvcc refuses this wherever a parameter is a reference.
WEFT_TEST(Compat, TakesConstantsAsIndicesInKernels) {
  using Policy = Kokkos::TeamPolicy<Space>;
  const Kokkos::View<int*, Space> counts("counts", 3);
  Kokkos::parallel_for(
      Policy(1, 1), KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        const Kokkos::Array<long, 2> where{0, 2};
        Kokkos::atomic_compare_exchange(&counts[Constants::none], Constants::none, Constants::lanes);
        Kokkos::atomic_store(&counts(where[Constants::second]), Constants::second);
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, Constants::second, Constants::lanes),
                             [&](int) { Kokkos::atomic_add(&counts(Constants::second), Constants::lanes); });
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Constants::lanes),
                             [&](int) { ++counts.access(2, Constants::none); });
      });
  EXPECT_EQ(weft::test::to_vector(counts), (std::vector{4, 12, 5}));
}

WEFT_HOST_TEST(Compat, NumbersTheThreadsOfAKernel) {
  const int threads = Space::impl_max_hardware_threads();
  std::vector<int> visits(threads);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, threads * 100), [&](int) {
    ++visits.at(Space::impl_hardware_thread_id() + Kokkos::Serial::impl_hardware_thread_id());
  });
  EXPECT_EQ(visits, std::vector<int>(Space().concurrency(), 100));
  EXPECT_EQ(Space::impl_hardware_thread_id(), 0);
}

WEFT_DEFAULT_TEST(Compat, HasTheSmallPrivateNames) {
  EXPECT_NE(Kokkos::Serial(Kokkos::NewInstance()), Kokkos::Serial());
  EXPECT_ERROR(Kokkos::Impl::throw_runtime_exception("of the program"), "of the program");
  const auto start = Kokkos::Impl::clock_tic();

  const Kokkos::DynRankView<double> numbers("numbers", 5, 4);
  Kokkos::fill_random(numbers, Kokkos::Random_XorShift64_Pool<>(7), 2.0, 3.0);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), numbers);
  EXPECT_TRUE(std::all_of(host.data(), host.data() + 20, [](double x) { return x >= 2 && x < 3; }));
  EXPECT_GT(Kokkos::Impl::clock_tic(), start);
}

}  // namespace app
