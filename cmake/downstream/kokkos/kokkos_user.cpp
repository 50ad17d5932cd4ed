#include <Kokkos_Core.hpp>
#include <weft/Base/KokkosRules.hpp>

#ifdef REPORTED_MINOR
static_assert(KOKKOS_VERSION_MINOR == REPORTED_MINOR && KOKKOS_VERSION / 100 % 100 == REPORTED_MINOR);
static_assert(weft::impl::follows_kokkos_4 == (KOKKOS_VERSION_MAJOR < 5));
#endif

#if defined(LINKS_A_TARGET) && !defined(ADDED_TO_CORE)
#error "What the project adds to kokkoscore does not reach those that link kokkos."
#endif

#if !defined(WEFT_IMPL_DEVICE_COMPILER) || defined(KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE) || \
    defined(KOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE)
KOKKOS_RELOCATABLE_FUNCTION int one_from_elsewhere();
#define ONE one_from_elsewhere()
#else
#define ONE 1
#endif

// Host kernels, and OpenMP of the program's own, in a file that a device compiler may be reading.
int count_on_host() {
  const Kokkos::View<int*, Kokkos::HostSpace> ones("ones", 50);
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 50), [=](int i) { ones(i) = 1; });
  int count = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 50), [=](int i, int& sum) { sum += ones(i); }, count);
#ifdef KOKKOS_ENABLE_OPENMP
#pragma omp parallel for reduction(+ : count)
#endif
  for (int i = 0; i < 50; ++i) count += ones(i);
  return count;
}

// On an APU a View is its own mirror, and the host uses it once the kernels are done.
#ifdef HAS_UNIFIED_MEMORY
static_assert(Kokkos::SpaceAccessibility<Kokkos::HostSpace, Kokkos::DefaultExecutionSpace::memory_space>::accessible);

bool host_uses_device_memory() {
  const Kokkos::View<int*> values("values", 3);
  values(2) = 5;
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { values(i) += i; });
  const auto mirror = Kokkos::create_mirror_view(values);
  Kokkos::deep_copy(mirror, values);
  return mirror.data() == values.data() && values(2) == 7;
}
#endif

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
#ifdef WRITTEN_FOR_KOKKOS_3
  if (Kokkos::DefaultExecutionSpace::concurrency() != Kokkos::DefaultExecutionSpace().concurrency()) return 1;
#endif
#ifdef HAS_UNIFIED_MEMORY
  if (!host_uses_device_memory()) return 1;
#endif
  int total = 0;
  Kokkos::parallel_scan(100, KOKKOS_LAMBDA(int, int& sum, bool) { sum += ONE; }, total);
  return total == count_on_host() ? 0 : 1;
}
