// Checks a transform, puts its dimensions in the libraries' order, and finds its plan.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <mutex>
#include <tuple>
#include <vector>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Portable/Kernels.hpp>

namespace weft::impl::linalg {
namespace {

// An instance's most recently used plans. Each is shared with the graphs and FftPlans that use it, so it outlives its
// place here.
class PlanCache : public Attachment {
 public:
  explicit PlanCache(Internal& instance) : instance_(instance) {}

  SharedHandle find(const FftGeometry& geometry) {
    // A call from a host kernel must own its plan too.
    const CountingScope counting(Counting::on);
    SharedHandle evicted;  // destroyed without the lock, since that may wait
    const std::lock_guard lock(mutex_);
    auto found = std::ranges::find_if(plans_, [&](const auto& plan) { return plan_in(plan).geometry == geometry; });
    if (found == plans_.end()) {
      SharedHandle plan(new_plan(geometry));
      if (plans_.size() == capacity) {
        evicted = std::move(plans_.back());
        plans_.pop_back();
      }
      found = plans_.insert(plans_.end(), std::move(plan));
    }
    std::rotate(plans_.begin(), found, found + 1);
    keep_if_recording(plans_.front().get());
    return plans_.front();
  }

 private:
  static constexpr std::size_t capacity = 32;

  LibraryPlan* new_plan([[maybe_unused]] const FftGeometry& geometry) const {
    if constexpr (has(Library::fftw))
      if (!instance_.is_gpu()) return new_fftw_plan(instance_, geometry);
    if constexpr (has(Library::cufft))
      if (instance_.is_gpu()) return new_cufft_plan(instance_, geometry);
    fail("this build has no FFT library for ", instance_.space_name());
  }

  Internal& instance_;
  std::mutex mutex_;
  std::vector<SharedHandle> plans_;
};

bool is_inverse(const FftCall& call) { return call.direction == FftDirection::inverse; }
bool is_real(const FftCall& call) { return call.from.element_bytes != call.to.element_bytes; }
const RawArray& data_of(const FftCall& call) { return is_inverse(call) ? call.to : call.from; }
const RawArray& spectrum_of(const FftCall& call) { return is_inverse(call) ? call.from : call.to; }

// The dimension that a real transform halves, or -1 for a complex one. Throws if the extents do not fit.
int halved_dimension(const FftCall& call) {
  const Operand data{"the data", data_of(call)}, spectrum{"the spectrum", spectrum_of(call)};
  const Shape& full = data.array.shape;
  const auto fits = [&](int halved) {
    for (int d = 0; d < full.rank; ++d) {
      const std::size_t n = full.extent[d];
      if (spectrum.array.shape.extent[d] != (d == halved && n > 0 ? n / 2 + 1 : n)) return false;
    }
    return true;
  };
  if (!is_real(call)) {
    if (!fits(-1)) reject(call, data, " and ", spectrum, " must have equal extents");
    return -1;
  }
  // Halving leaves extents up to 2 as they are, so several may fit. They give the same result.
  int best = -1;
  for (int d = 0; d < full.rank; ++d)
    if (fits(d) && (best < 0 || full.extent[d] >= full.extent[best])) best = d;
  if (best < 0) reject(call, spectrum, " must have the extents of ", data, ", with n / 2 + 1 in place of one extent n");
  return best;
}

// Checks the call, and gives both arrays rank 3: the slowest dimension first, except that a halved one is last.
void normalize(FftCall& call) {
  const int halved = halved_dimension(call);
  check_memory(call, {"the output", call.to}, {{"the input", call.from}}, true);

  for (Shape* shape : {&call.from.shape, &call.to.shape})
    for (; shape->rank < 3; ++shape->rank) shape->extent[shape->rank] = 1;
  const Shape data = data_of(call).shape;
  std::array order{0, 1, 2};
  std::ranges::sort(order, {}, [&](int d) { return std::tuple(d == halved, data.extent[d] > 1, ~data.stride[d], d); });
  for (Shape* shape : {&call.from.shape, &call.to.shape}) {
    const Shape original = *shape;
    for (int k = 0; k < 3; ++k) {
      shape->extent[k] = original.extent[order[k]];
      shape->stride[k] = shape->extent[k] > 1 ? original.stride[order[k]] : 1;
    }
  }
}

// How a library gets one array of a normalized call.
struct FftArray {
  Shape shape;
  bool is_copy;
  std::size_t offset = 0;

  FftArray(bool on_gpu, const FftCall& call, const RawArray& array, bool must_copy)
      : shape(packed_in_order(array.shape, {0, 1, 2})), is_copy(must_copy) {
    const auto address = reinterpret_cast<std::uintptr_t>(array.data);
    if (on_gpu) {
      // cuFFT wants even real arrays aligned as complex numbers are.
      is_copy = is_copy || !have_same_strides(array.shape, shape) || address % spectrum_of(call).element_bytes != 0;
    } else if (!is_copy) {
      shape = array.shape;
      offset = address % FftGeometry::alignment;
    }
  }
};

struct FftArrays {
  FftArray from, to;

  FftArrays(const Internal& instance, const FftCall& call, bool keeps_input)
      : from(instance.is_gpu(), call, call.from, keeps_input && is_real(call) && is_inverse(call)),
        to(instance.is_gpu(), call, call.to, false) {}

  FftGeometry geometry(const FftCall& call, bool is_for_program) const {
    FftGeometry result{.extent = {},
                       .from_stride = {},
                       .to_stride = {},
                       .from_offset = from.offset,
                       .to_offset = to.offset,
                       .has_floats = has_floats(call.element),
                       .is_real = is_real(call),
                       .is_inverse = is_inverse(call),
                       .is_in_place = call.from.data == call.to.data && !from.is_copy,
                       .is_for_program = is_for_program};
    std::copy_n(data_of(call).shape.extent, 3, result.extent);
    std::copy_n(from.shape.stride, 3, result.from_stride);
    std::copy_n(to.shape.stride, 3, result.to_stride);
    return result;
  }
};

double scale_of(const FftCall& call) {
  const auto points = static_cast<double>(data_of(call).shape.size());
  if (call.scaling == FftScaling::symmetric) return 1 / std::sqrt(points);
  return call.scaling == FftScaling::inverse && is_inverse(call) ? 1 / points : 1;
}

// With no plan, the portable kernels do it.
void run_fft(Internal& on, const FftCall& call, const SharedHandle& plan) {
  if (call.to.shape.size() == 0) return;
  const double scale = scale_of(call);
  if (plan.get() == nullptr) return portable_fft(on, call, scale);

  const FftArrays arrays(on, call, true);
  const Staged from(on, call.from, arrays.from.shape, arrays.from.is_copy);
  const Staged to(on, call.to, arrays.to.shape, arrays.to.is_copy);
  from.load();
  // cuFFT's result is undefined unless the spectrum is exactly that of real data. The input is a copy here.
  if (on.is_gpu() && is_real(call) && is_inverse(call))
    portable_symmetrize(on, call, from.array(), call.to.shape.extent[2]);
  plan_in(plan).execute(on, from.array().data, to.array().data);
  if (scale != 1) portable_scale(on, call, to.array(), scale);
  to.store();
}

}  // namespace

void submit(Internal& instance, FftCall call) {
  normalize(call);
  const Target now(instance);
  const Shape& data = data_of(call).shape;
  SharedHandle plan;
  if (has(instance.is_gpu() ? Library::cufft : Library::fftw) && now.uses_libraries && data.size() > 0 &&
      data.extent[2] > 1)
    plan = instance.attachment<PlanCache>().find(FftArrays(instance, call, true).geometry(call, false));
  order_call(now, call.label, [call, plan](const Target& target) { run_fft(target.on, call, plan); });
}

SharedHandle plan_for_program(Internal& instance, FftCall call) {
  const RawArray data = data_of(call), spectrum = spectrum_of(call);
  normalize(call);
  if (data.shape.size() == 0) reject(call, Operand{"the data", data}, " is empty, so there is nothing to plan");
  const FftArrays arrays(instance, call, false);
  if (has(Library::cufft) && (arrays.from.is_copy || arrays.to.is_copy))
    reject(call, "for cuFFT, ", Operand{"the data", data}, " and ", Operand{"the spectrum", spectrum},
           " must be contiguous, in one layout, and aligned as complex numbers, with any halved dimension the fastest");
  return instance.attachment<PlanCache>().find(arrays.geometry(call, true));
}

}  // namespace weft::impl::linalg
