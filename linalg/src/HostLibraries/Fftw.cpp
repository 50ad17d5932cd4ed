#include <fftw3.h>

#include <algorithm>
#include <mutex>
#include <weft/Base/Fork.hpp>
#include <weft/Config.hpp>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/HostLibraries/HostCall.hpp>

namespace weft::impl::linalg {
namespace {

// Only the execution of a plan is thread-safe.
std::mutex& fftw_planner_mutex() {
  static constinit std::mutex mutex;
  return mutex;
}
[[maybe_unused]] const bool fftw_planner_outlives_forks = hold_across_forks<fftw_planner_mutex>();

template <class Real>
struct Fftw;

// These are in a library of their own, which only a build with OpenMP links.
#ifdef WEFT_ENABLE_OPENMP
#define WEFT_FFTW_THREAD_NAMES(prefix)                         \
  static constexpr auto start_threads = prefix##_init_threads; \
  static constexpr auto threads = prefix##_planner_nthreads;   \
  static constexpr auto set_threads = prefix##_plan_with_nthreads;
#else
#define WEFT_FFTW_THREAD_NAMES(prefix)
#endif

#define WEFT_FFTW_NAMES(Real, prefix)                                    \
  template <>                                                            \
  struct Fftw<Real> {                                                    \
    using Plan = prefix##_plan;                                          \
    using Complex = prefix##_complex;                                    \
    static constexpr auto plan_complex = prefix##_plan_guru64_dft;       \
    static constexpr auto plan_from_real = prefix##_plan_guru64_dft_r2c; \
    static constexpr auto plan_to_real = prefix##_plan_guru64_dft_c2r;   \
    static constexpr auto execute_complex = prefix##_execute_dft;        \
    static constexpr auto execute_from_real = prefix##_execute_dft_r2c;  \
    static constexpr auto execute_to_real = prefix##_execute_dft_c2r;    \
    static constexpr auto destroy = prefix##_destroy_plan;               \
    WEFT_FFTW_THREAD_NAMES(prefix)                                       \
  };
WEFT_FFTW_NAMES(float, fftwf)
WEFT_FFTW_NAMES(double, fftw)
#undef WEFT_FFTW_NAMES
#undef WEFT_FFTW_THREAD_NAMES

template <class Real>
class FftwPlan final : public LibraryPlan {
 public:
  FftwPlan([[maybe_unused]] Internal& instance, const FftGeometry& transform) : LibraryPlan(Library::fftw, transform) {
    const std::lock_guard lock(fftw_planner_mutex());
#ifdef WEFT_ENABLE_OPENMP
    constexpr std::size_t least_points_per_thread = 8192;
    if (Api::start_threads() == 0) fail("FFTW could not start its threads");
    const int programs_threads = Api::threads();
    Api::set_threads(std::clamp<std::size_t>(geometry.size() / least_points_per_thread, 1, library_threads(instance)));
    plan = make();
    Api::set_threads(programs_threads);
#else
    plan = make();
#endif
    if (plan == nullptr) fail("FFTW could not plan a transform with the extents ", format_list(geometry.extent, 3));
  }

  ~FftwPlan() override {
    const std::lock_guard lock(fftw_planner_mutex());
    Api::destroy(plan);
  }

  void execute(Internal& on, void* from, void* to) override {
    const HostCall call(on);
    if (!geometry.is_real) Api::execute_complex(plan, static_cast<Complex*>(from), static_cast<Complex*>(to));
    else if (geometry.is_inverse) Api::execute_to_real(plan, static_cast<Complex*>(from), static_cast<Real*>(to));
    else Api::execute_from_real(plan, static_cast<Real*>(from), static_cast<Complex*>(to));
  }

  typename Fftw<Real>::Plan plan = nullptr;

 private:
  using Api = Fftw<Real>;
  using Complex = typename Api::Complex;

  // An estimated plan is the same in every run, and so gives the same bits. It looks only at the addresses.
  typename Api::Plan make() const {
    alignas(FftGeometry::alignment) char stand_in[2 * FftGeometry::alignment];
    void* const from = stand_in + geometry.from_offset;
    void* const to = geometry.is_in_place ? from : stand_in + FftGeometry::alignment + geometry.to_offset;
    fftw_iodim64 all[3];
    for (int d = 0; d < 3; ++d)
      all[d] = {static_cast<std::ptrdiff_t>(geometry.extent[d]), static_cast<std::ptrdiff_t>(geometry.from_stride[d]),
                static_cast<std::ptrdiff_t>(geometry.to_stride[d])};
    const int rank = geometry.rank();
    const fftw_iodim64* const used = all + 3 - rank;
    if (!geometry.is_real)
      return Api::plan_complex(rank, used, 0, nullptr, static_cast<Complex*>(from), static_cast<Complex*>(to),
                               geometry.is_inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
    if (geometry.is_inverse)
      return Api::plan_to_real(rank, used, 0, nullptr, static_cast<Complex*>(from), static_cast<Real*>(to),
                               FFTW_ESTIMATE);
    return Api::plan_from_real(rank, used, 0, nullptr, static_cast<Real*>(from), static_cast<Complex*>(to),
                               FFTW_ESTIMATE);
  }
};

template <class Real>
auto native_fftw_plan(const SharedHandle& handle) {
  auto& plan = plan_in(handle);
  if (plan.library != Library::fftw) fail("FFTW's plan was asked for, but this one is ", name(plan.library), "'s");
  if (plan.geometry.has_floats != std::is_same_v<Real, float>)
    fail("this plan is for ", plan.geometry.has_floats ? "float, so ask for fftwf()" : "double, so ask for fftw()");
  return static_cast<FftwPlan<Real>&>(plan).plan;
}

}  // namespace

LibraryPlan* new_fftw_plan(Internal& instance, const FftGeometry& geometry) {
  if (geometry.has_floats) return new FftwPlan<float>(instance, geometry);
  return new FftwPlan<double>(instance, geometry);
}

fftw_plan_s* fftw_plan_in(const SharedHandle& plan) { return native_fftw_plan<double>(plan); }
fftwf_plan_s* fftwf_plan_in(const SharedHandle& plan) { return native_fftw_plan<float>(plan); }

// The text is "fftw-3.3.10", and then its instruction sets.
std::string fftw_library_version() {
  const std::string text = fftw_version;
  const std::size_t first = text.find('-') + 1;
  return text.substr(first, text.find('-', first) - first);
}

}  // namespace weft::impl::linalg
