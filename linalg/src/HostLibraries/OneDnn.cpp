#include <mutex>
#include <oneapi/dnnl/dnnl.hpp>
#include <optional>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Handles.hpp>
#include <weft/Linalg/HostLibraries/HostCall.hpp>

namespace weft::impl::linalg {
namespace {

using Dimensions = dnnl::memory::dims;

// Its C++ interface checks every call, and throws its own type.
template <class Work>
auto call_onednn(const Work& work) {
  try {
    return work();
  } catch (const dnnl::error& error) {
    if (error.status == dnnl_out_of_memory) fail<OutOfMemory>("oneDNN ran out of memory: ", error.what());
    fail("oneDNN ", error.what(), ", with status ", error.status);
  }
}

struct OnednnHandles : Attachment {
  explicit OnednnHandles(Internal& /*instance*/) {}

  dnnl::engine engine{dnnl::engine::kind::cpu, 0};
  dnnl::stream stream{engine};
  std::mutex mutex;  // calls from inside kernels do not hold the instance
};

// An array as oneDNN takes it. The first dimension of a filter is split into groups and their features.
class OnednnArray {
 public:
  OnednnArray(Internal& instance, const RawArray& array, int groups = 1)
      : staged(instance, array, array.shape.packed()),
        extents_(array.shape.extent, array.shape.extent + 4),
        strides_(staged.array().shape.stride, staged.array().shape.stride + 4) {
    if (groups == 1) return;
    extents_[0] /= groups;
    strides_.insert(strides_.begin(), extents_[0] * strides_[0]);
    extents_.insert(extents_.begin(), groups);
  }

  dnnl::memory::desc in_any_layout() const { return {extents_, type, dnnl::memory::format_tag::any}; }
  dnnl::memory as_it_is(const dnnl::engine& engine) const {
    return {{extents_, type, strides_}, engine, staged.array().data};
  }

  const Staged staged;

 private:
  static constexpr auto type = dnnl::memory::data_type::f32;

  Dimensions extents_, strides_;
};

// The array in the layout that the convolution chose.
class Reordered {
 public:
  Reordered(Internal& instance, const dnnl::memory& original, const dnnl::memory::desc& layout)
      : original_(original), chosen_(original) {
    if (layout != original.get_desc())
      chosen_ = {layout, original.get_engine(), copy_.emplace(instance, layout.get_size(), 1).data()};
  }

  const dnnl::memory& memory() const { return chosen_; }
  void load(const dnnl::stream& stream) {
    if (copy_) dnnl::reorder(original_, chosen_).execute(stream, original_, chosen_);
  }
  void store(const dnnl::stream& stream) {
    if (copy_) dnnl::reorder(chosen_, original_).execute(stream, chosen_, original_);
  }

 private:
  dnnl::memory original_, chosen_;
  std::optional<Temporary> copy_;
};

// Empty if there is no implementation. The library caches the code that it generates.
dnnl::convolution_forward::primitive_desc describe_for_onednn(const dnnl::engine& engine, const OnednnArray& input,
                                                              const OnednnArray& filter, const OnednnArray& output,
                                                              const ConvolutionOptions& options) {
  const Dimensions stride(options.stride, options.stride + 2), padding(options.padding, options.padding + 2);
  const Dimensions gaps{options.dilation[0] - 1, options.dilation[1] - 1};
  constexpr auto kind = dnnl::prop_kind::forward_inference;
  constexpr auto algorithm = dnnl::algorithm::convolution_direct;
  constexpr bool may_be_empty = true;
  const auto from = input.in_any_layout(), taps = filter.in_any_layout(), to = output.in_any_layout();
#if DNNL_VERSION_MAJOR >= 3
  return {engine,      kind, algorithm, from, taps, to, stride, gaps, padding, padding, dnnl::primitive_attr(),
          may_be_empty};
#else
  return {{kind, algorithm, from, taps, to, stride, gaps, padding, padding}, engine, may_be_empty};
#endif
}

}  // namespace

dnnl_engine* onednn_engine(Internal& instance) {
  return call_onednn([&] { return instance.attachment<OnednnHandles>().engine.get(); });
}

dnnl_stream* onednn_stream(Internal& instance) {
  return call_onednn([&] { return instance.attachment<OnednnHandles>().stream.get(); });
}

bool convolve_with_onednn(const Target& target, const ConvolutionCall& call) {
  // It has no doubles on a CPU, and its kernels count in int.
  if (call.element != Element::real_float) return false;
  for (const RawArray* array : {&call.input, &call.filter, &call.output})
    if (array->shape.size() / array->shape.extent[0] > INT32_MAX / sizeof(float) || array->shape.extent[0] > INT32_MAX)
      return false;

  const OnednnArray input(target.on, call.input), output(target.on, call.output);
  const OnednnArray filter(target.on, call.filter, call.options.groups);
  input.staged.load();
  filter.staged.load();
  const bool is_done = call_onednn([&] {
    auto& handles = target.home.attachment<OnednnHandles>();
    const HostCall threads(target.on);
    const std::lock_guard lock(handles.mutex);
    const auto description = describe_for_onednn(handles.engine, input, filter, output, call.options);
    if (!description) return false;

    Reordered from(target.on, input.as_it_is(handles.engine), description.src_desc());
    Reordered taps(target.on, filter.as_it_is(handles.engine), description.weights_desc());
    Reordered to(target.on, output.as_it_is(handles.engine), description.dst_desc());
    from.load(handles.stream);
    taps.load(handles.stream);
    dnnl::convolution_forward(description)
        .execute(handles.stream,
                 {{DNNL_ARG_SRC, from.memory()}, {DNNL_ARG_WEIGHTS, taps.memory()}, {DNNL_ARG_DST, to.memory()}});
    to.store(handles.stream);
    handles.stream.wait();
    return true;
  });
  if (is_done) output.staged.store();
  return is_done;
}

std::string onednn_version() {
  const dnnl_version_t& version = *dnnl_version();
  return concatenate(version.major, '.', version.minor, '.', version.patch);
}

}  // namespace weft::impl::linalg
