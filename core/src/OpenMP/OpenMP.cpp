#include <omp.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Host/Internal/HostBackend.hpp>
#include <weft/OpenMP/OpenMP.hpp>
#include <weft/Settings/SettingsParser.hpp>

namespace weft {
namespace impl {
namespace {

int usable_threads(int asked) {
  const int threads = std::min(asked, omp_get_thread_limit());
  if (threads > most_host_threads)
    fail("OpenMP was asked for ", threads, " threads, by OMP_NUM_THREADS or by the program, but takes at most ",
         most_host_threads);
  return threads;
}

// libgomp takes its pool of threads from malloc in the first region, though it counts on whole cache lines. At one
// alignment in four the caller then writes to the line that the others spin on, and every launch of the process takes
// a tenth to a third longer. So that region is opened here, with a well-aligned block next in line. No thread starts.
void align_thread_pool() {
  constexpr std::size_t pool_bytes = 192;
  std::array<void*, 4> blocks{};
  for (void*& block : blocks) block = std::malloc(pool_bytes);
  void*& best = *std::ranges::min_element(
      blocks, {}, [](void* block) { return reinterpret_cast<std::uintptr_t>(block) % cache_line; });
  std::free(std::exchange(best, nullptr));
#pragma omp parallel num_threads(1)
  for (void* const block : blocks) std::free(block);
}

// An instance other than the default. Programs drive several at once from a region of their own.
class OpenMPInternal : public HostInternal {
 public:
  explicit OpenMPInternal(int threads) : HostInternal(InternalKind::openmp, OpenMP::name(), usable_threads(threads)) {}

  Internal* new_sibling(int threads) final { return new OpenMPInternal(threads); }

 private:
  bool in_foreign_region() const override { return omp_get_active_level() >= omp_get_max_active_levels(); }

  void run_on_threads(HostJob& job, HostJob& posted) override {
#pragma omp parallel num_threads(concurrency())
    {
      const int thread = omp_get_thread_num();
      run_share(thread == 0 ? job : posted, thread, omp_get_num_threads());
    }
  }
};

class DefaultInternal final : public OpenMPInternal {
 public:
  using OpenMPInternal::OpenMPInternal;

 private:
  bool in_foreign_region() const override { return omp_in_parallel() != 0; }

  void run_on_threads(HostJob& job, HostJob& posted) override {
    // A captured variable would cost each thread one more cache miss, a tenth of an empty launch. The others' slot
    // stays in their caches as long as posted jobs keep one address. The instance's lock guards both.
    static struct alignas(2 * cache_line) {
      HostJob* job;
    } slots[2];
    slots[0].job = &job;
    if (slots[1].job != &posted) slots[1].job = &posted;
#pragma omp parallel num_threads(concurrency())
    {
      const int thread = omp_get_thread_num();
      run_share(*slots[thread == 0 ? 0 : 1].job, thread, omp_get_num_threads());
    }
  }
};

class OpenMPBackend final : public HostBackend {
  std::unique_ptr<HostInternal> make_internal(const InitializationSettings& settings) override {
    // The program's own regions get the same count, so that the two share one pool of threads.
    if (settings.has_num_threads()) omp_set_num_threads(settings.get_num_threads());
    align_thread_pool();
    return std::make_unique<DefaultInternal>(omp_get_max_threads());
  }
};

SharedHandle new_instance(int threads) {
  require_running("the creation of an instance");
  if (threads < 1) fail("an OpenMP instance was asked for with ", threads, " threads");
  return SharedHandle(openmp_backend().default_instance().new_sibling(threads));
}

}  // namespace

Backend& openmp_backend() {
  static NeverDestroyed<OpenMPBackend> backend;
  return *backend;
}

}  // namespace impl

OpenMP::OpenMP(int threads) : OpenMP(impl::new_instance(threads)) {}

bool OpenMP::in_parallel(const OpenMP& /*instance*/) noexcept { return omp_in_parallel() != 0; }

int OpenMP::thread_number() { return omp_get_thread_num(); }

}  // namespace weft
