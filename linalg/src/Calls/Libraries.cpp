#include <atomic>
#include <ostream>
#include <weft/Linalg/Calls/Bindings.hpp>

namespace weft::impl::linalg {
namespace {

struct InstanceSettings : Attachment {
  explicit InstanceSettings(Internal& /*instance*/) {}
  bool serves_forked_children() const override { return true; }

  std::atomic<MathMode> mode = MathMode::standard;
  std::atomic<bool> uses_libraries = true;
};

}  // namespace

// Such an instance has none of the program's settings, and no handle or plan can be made during a capture.
void throw_captured(const char* call) {
  fail(call, " cannot be given the instance of then_capture; call it in then_record, with the graph's own instance");
}

void set_math_mode(Internal& instance, MathMode mode) {
  if constexpr (has(Library::cublas))
    if (instance.is_gpu()) set_cublas_math_mode(instance, mode);
  instance.attachment<InstanceSettings>().mode = mode;
}

MathMode math_mode(Internal& instance) { return instance.attachment<InstanceSettings>().mode; }

void use_libraries(Internal& instance, bool uses) { instance.attachment<InstanceSettings>().uses_libraries = uses; }

bool uses_libraries(Internal& instance) { return instance.attachment<InstanceSettings>().uses_libraries; }

}  // namespace weft::impl::linalg

namespace weft::linalg {

const char* name(Library library) {
  constexpr const char* names[] = {"OpenBLAS", "FFTW", "oneDNN", "cuBLAS", "cuFFT", "cuDNN"};
  return names[static_cast<int>(library)];
}

std::string version([[maybe_unused]] Library library) {
  if constexpr (has(Library::openblas))
    if (library == Library::openblas) return impl::linalg::openblas_version();
  if constexpr (has(Library::fftw))
    if (library == Library::fftw) return impl::linalg::fftw_library_version();
  if constexpr (has(Library::onednn))
    if (library == Library::onednn) return impl::linalg::onednn_version();
  if constexpr (has(Library::cublas))
    if (library == Library::cublas) return impl::linalg::cublas_version();
  if constexpr (has(Library::cufft))
    if (library == Library::cufft) return impl::linalg::cufft_version();
  if constexpr (has(Library::cudnn))
    if (library == Library::cudnn) return impl::linalg::cudnn_version();
  return {};
}

void print_configuration(std::ostream& out) {
  out << "linalg:\n";
  for (const Library library : all_libraries)
    out << "  " << name(library) << ": " << (has(library) ? version(library) : "not in this build") << '\n';
}

}  // namespace weft::linalg
