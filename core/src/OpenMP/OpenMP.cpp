#include <omp.h>

#include <weft/Host/HostInternal.hpp>
#include <weft/OpenMP/OpenMP.hpp>

namespace weft::impl {
namespace {

class OpenMPInternal final : public HostInternal {
 public:
  explicit OpenMPInternal(int threads) : HostInternal(OpenMP::name(), threads) {}

 private:
  bool in_foreign_region() const override { return omp_in_parallel() != 0; }

  void run_on_threads(HostJob& job) override {
    // A captured variable would cost each thread one more cache miss, a tenth of an empty launch. This slot stays in
    // their caches as long as jobs keep one address. The instance's lock guards it.
    static struct alignas(cache_line) {
      HostJob* job;
    } posted;
    if (posted.job != &job) posted.job = &job;
#pragma omp parallel num_threads(concurrency())
    run_share(*posted.job, omp_get_thread_num(), omp_get_num_threads());
  }
};

class OpenMPBackend final : public HostBackend {
  std::unique_ptr<HostInternal> make_internal(const InitializationSettings& settings) override {
    // The program's own regions get the same count, so that the two share one pool of threads.
    if (settings.has_num_threads()) omp_set_num_threads(settings.get_num_threads());
    return std::make_unique<OpenMPInternal>(omp_get_max_threads());
  }
};

}  // namespace

Backend& openmp_backend() {
  static Backend& backend = *new OpenMPBackend;
  return backend;
}

}  // namespace weft::impl
