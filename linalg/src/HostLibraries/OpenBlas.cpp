#include <cblas.h>

#include <condition_variable>
#include <limits>
#include <memory>
#include <mutex>
#include <tuple>
#include <weft/Base/Fork.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/HostLibraries/HostCall.hpp>

namespace weft::impl::linalg {
namespace {

// OpenBLAS has one thread count for the whole process. Calls that want the same count run together, others take turns
// in the order of their arrival, and the program's own count is put back after the last.
class OpenblasCall {
 public:
  explicit OpenblasCall(Internal& instance) : call_(instance) {
    std::unique_lock lock(turns_.mutex);
    const std::uint64_t ticket = turns_.arrived++;
    turns_.changed.wait(
        lock, [&] { return turns_.admitted == ticket && (turns_.running == 0 || turns_.threads == call_.threads()); });
    ++turns_.admitted;
    if (turns_.running++ == 0) {
      turns_.programs_threads = openblas_get_num_threads();
      turns_.threads = call_.threads();
      if (turns_.threads != turns_.programs_threads) openblas_set_num_threads(turns_.threads);
    }
    turns_.changed.notify_all();
  }
  OpenblasCall(const OpenblasCall&) = delete;
  OpenblasCall& operator=(const OpenblasCall&) = delete;

  ~OpenblasCall() {
    const std::lock_guard lock(turns_.mutex);
    if (--turns_.running > 0) return;
    if (turns_.threads != turns_.programs_threads) openblas_set_num_threads(turns_.programs_threads);
    turns_.changed.notify_all();
  }

 private:
  struct Turns {
    std::mutex mutex;
    std::condition_variable changed;
    std::uint64_t arrived = 0, admitted = 0;
    int running = 0, threads = 0, programs_threads = 0;
  };

  static Turns& shared_turns() {
    static Turns turns;
    // The calls that were running or waiting are the parent's.
    [[maybe_unused]] static const bool outlives_forks =
        call_around_forks(nullptr, nullptr, [] { std::construct_at(&turns); });
    return turns;
  }

  HostCall call_;
  Turns& turns_ = shared_turns();
};

// Calls `work(routine, T())` with the one of four routines that is for the element type T.
template <class Routines, class Work>
void call_openblas(const Target& target, Element element, const Routines& routines, const Work& work) {
  const OpenblasCall call(target.on);
  with_element(element, [&]<class T>(T type) { work(std::get<static_cast<int>(element_of<T>)>(routines), type); });
}

// CBLAS takes a real factor by value, and a complex one by address.
template <class T>
auto cblas_factor(const T& factor) {
  if constexpr (is_complex<T>) return &factor;
  else return factor;
}

CBLAS_TRANSPOSE cblas_operation(const BlasMatrix& matrix) {
  if (matrix.is_transposed) return matrix.is_conjugated ? CblasConjTrans : CblasTrans;
  return matrix.is_conjugated ? CblasConjNoTrans : CblasNoTrans;
}

// Its routines return no status: they reject only arguments that the callers rule out.
class Openblas final : public BlasLibrary {
 public:
  Openblas() : BlasLibrary(std::numeric_limits<blasint>::max(), true) {}

  void axpy(const Target& target, Element element, std::size_t n, Factor alpha, BlasVector x,
            BlasVector y) const override {
    const auto routines = std::make_tuple(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy);
    call_openblas(target, element, routines, [&]<class T>(auto routine, T) {
      routine(n, cblas_factor(factor_as<T>(alpha)), static_cast<T*>(x.data), x.step, static_cast<T*>(y.data), y.step);
    });
  }

  void dot(const Target& target, Element element, bool conjugates, std::size_t n, BlasVector x, BlasVector y,
           void* result) const override {
    const auto routines = std::make_tuple(cblas_sdot, cblas_ddot, conjugates ? cblas_cdotc_sub : cblas_cdotu_sub,
                                          conjugates ? cblas_zdotc_sub : cblas_zdotu_sub);
    call_openblas(target, element, routines, [&]<class T>(auto routine, T) {
      if constexpr (is_complex<T>) routine(n, x.data, x.step, y.data, y.step, result);
      else *static_cast<T*>(result) = routine(n, static_cast<T*>(x.data), x.step, static_cast<T*>(y.data), y.step);
    });
  }

  void nrm2(const Target& target, Element element, std::size_t n, BlasVector x, void* result) const override {
    const auto routines = std::make_tuple(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2);
    call_openblas(target, element, routines, [&]<class T>(auto routine, T) {
      *static_cast<part_t<T>*>(result) = routine(n, static_cast<T*>(x.data), x.step);
    });
  }

  void gemv(const Target& target, Element element, std::size_t m, std::size_t n, Factor alpha, BlasMatrix a,
            BlasVector x, Factor beta, BlasVector y) const override {
    const auto routines = std::make_tuple(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv);
    call_openblas(target, element, routines, [&]<class T>(auto routine, T) {
      routine(CblasColMajor, cblas_operation(a), m, n, cblas_factor(factor_as<T>(alpha)), static_cast<T*>(a.data),
              a.leading, static_cast<T*>(x.data), x.step, cblas_factor(factor_as<T>(beta)), static_cast<T*>(y.data),
              y.step);
    });
  }

  void gemm(const Target& target, Element element, std::size_t m, std::size_t n, std::size_t k, Factor alpha,
            BlasMatrix a, BlasMatrix b, Factor beta, BlasMatrix c) const override {
    const auto routines = std::make_tuple(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm);
    call_openblas(target, element, routines, [&]<class T>(auto routine, T) {
      routine(CblasColMajor, cblas_operation(a), cblas_operation(b), m, n, k, cblas_factor(factor_as<T>(alpha)),
              static_cast<T*>(a.data), a.leading, static_cast<T*>(b.data), b.leading, cblas_factor(factor_as<T>(beta)),
              static_cast<T*>(c.data), c.leading);
    });
  }
};

}  // namespace

const BlasLibrary& openblas_library() {
  static weft::impl::NeverDestroyed<Openblas> library;
  return *library;
}

// The text is "OpenBLAS 0.3.21", and then the options of its build.
std::string openblas_version() {
  const std::string text = openblas_get_config();
  const std::size_t first = text.find(' ') + 1;
  return text.substr(first, text.find(' ', first) - first);
}

}  // namespace weft::impl::linalg
