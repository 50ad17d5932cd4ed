// What all calls share: graphs, tools, threads, and the libraries' handles.
#include <sstream>
#include <thread>
#include <weft/Linalg/Calls/Temporaries.hpp>
#include <weft/Parallel/Graph.hpp>

#include "LinalgSupport.hpp"

#ifdef WEFT_ENABLE_OPENBLAS
#include <cblas.h>
#endif
#ifdef WEFT_ENABLE_FFTW
#include <fftw3.h>
#endif
#ifdef WEFT_ENABLE_ONEDNN
#include <oneapi/dnnl/dnnl.h>
#endif
#ifdef WEFT_ENABLE_CUBLAS
#include <cublas_v2.h>
#endif
#ifdef WEFT_ENABLE_CUFFT
#include <cufft.h>
#endif

namespace weft::test {
namespace {

using linalg::Library;

// One call of each kind, each on the last one's output, with packing and temporaries on the way.
template <class Memory>
struct Pipeline {
  static constexpr std::size_t n = 12;

  View<float*, Memory> x{"x", n}, y{"y", n}, gaps{"gaps", 2 * n* n}, square{"square", n* n}, image{"image", n* n};
  View<complex<float>***, LayoutStride, Memory> spectrum{"spectrum", LayoutStride(n / 2 + 1, 1, 1, 1, 1, 1)};
  View<float, Memory> norm{"norm"};
  View<float, HostSpace> total{"total"};

  template <class Space>
  void run(const Space& space) const {
    using linalg::Op;
    using Matrix = View<float**, LayoutStride, Memory>;
    using Tensor = View<float****, LayoutStride, Memory>;
    const Matrix a(gaps.data(), LayoutStride(n, 2, n, 2 * n)), c(square.data(), LayoutStride(n, 1, n, n));
    const LayoutStride picture(1, 1, 1, 1, n, 1, n, n);
    const View<float***, LayoutStride, Memory> signal(y.data(), LayoutStride(n, 1, 1, 1, 1, 1));
    linalg::gemm(space, Op::none, Op::transpose, 1, a, a, 0, c);
    linalg::convolve(space, Tensor(c.data(), picture), Tensor(x.data(), LayoutStride(1, 1, 1, 1, 1, 1, 1, 1)),
                     Tensor(image.data(), picture));
    linalg::gemv(space, Op::none, 1, Matrix(image.data(), c.layout()), x, 0, y);
    linalg::fft(space, signal, spectrum);
    linalg::inverse_fft(space, spectrum, signal, linalg::FftScaling::none);
    linalg::axpby(space, -1, x, 1, y);
    linalg::nrm2(space, y, norm);
    linalg::dot(space, x, y, total);
  }

  template <class Space>
  void start(const Space& space, float value) const {
    deep_copy(space, gaps, 1.0F);
    deep_copy(space, x, value);
  }

  template <class Space>
  bool has_answer(const Space& space, float value) const {
    float got = 0;
    deep_copy(space, got, norm);
    const double each = n * n * n * value * value - value;
    return std::abs(got / (each * std::sqrt(n)) - 1) < 1e-5 && std::abs(total() / (n * value * each) - 1) < 1e-5;
  }
};

WEFT_TEST(Linalg, GraphRepeatsTheCalls) {
  const auto spaces = partition_space(Space(), 1, 1);
  for (const bool uses_libraries : {true, false}) {
    linalg::use_libraries(spaces[0], uses_libraries);
    const Pipeline<typename Space::memory_space> pipeline;
    pipeline.start(spaces[0], 2);
    const auto graph = record_graph(spaces[0], [&] { pipeline.run(spaces[0]); });
    EXPECT_EQ(graph.size(), 8U);
    EXPECT_EQ(linalg::nrm2(spaces[0], pipeline.square), 0);
    for (const int turn : {0, 1, 2}) {
      const Space& space = spaces[turn / 2];
      const auto value = static_cast<float>(turn + 1);
      pipeline.start(space, value);
      graph.submit(space);
      EXPECT_TRUE(pipeline.has_answer(space, value)) << turn;
    }
  }
}

// Both graphs' plans leave the cache, and their input has no other owner.
WEFT_TEST(Linalg, GraphKeepsItsPlansAndViews) {
  using Vector = View<Z*, typename Space::memory_space>;
  const Space space = partition_space(Space(), 1, 1)[0];
  const Vector recorded("recorded", 60), captured("captured", 64), other("other", 64);
  const auto use_many_plans = [&](const Space& on) {
    for (std::size_t n = 2; n < 40; ++n) linalg::fft(on, Vector(other.data(), n), Vector(other.data(), n));
  };
  Vector ones("ones", 60);
  deep_copy(ones, Z(1));
  const auto first = record_graph(space, [&] { linalg::fft(space, ones, recorded); });
  ones = Vector("ones", 64);
  deep_copy(ones, Z(1));
  const Graph<Space> second(space);
  second.root_node().then_record([&] {
    linalg::fft(space, ones, captured);
    use_many_plans(space);
  });
  second.instantiate();
  use_many_plans(space);

  first.submit();
  second.submit();
  for (const Vector& spectrum : {recorded, captured}) {
    EXPECT_NEAR(linalg::nrm2(space, Vector(spectrum.data(), 1)), static_cast<double>(spectrum.size()), 1e-12);
    EXPECT_NEAR(linalg::nrm2(space, Vector(spectrum.data() + 1, spectrum.size() - 1)), 0, 1e-12);
  }
}

WEFT_GPU_TEST(Linalg, CaptureRefusesACall) {
  const View<float*, typename Space::memory_space> x("x", 4), y("y", 4);
  const Graph<Space> graph{Space()};
  graph.root_node().then_capture([&](const Space& on) { linalg::axpby(on, 1, x, 1, y); });
  EXPECT_ERROR(graph.instantiate(), "weft::linalg::axpby", "then_record");
}

WEFT_GPU_TEST(Linalg, CapturedCallsShareAWorkspace) {
  constexpr std::size_t small = 1024, large = 65536;
  std::vector<void*> blocks;
  const Graph<Space> graph{Space()};
  graph.root_node().then_capture([&](const Space& on) {
    for (const std::size_t bytes : {small, small, large, small}) {
      blocks.push_back(impl::linalg::LibraryWorkspace(on.impl_internal(), bytes).data());
      on.impl_internal().zero(blocks.back(), bytes);
    }
  });
  graph.instantiate();
  ASSERT_EQ(blocks.size(), 4U);
  EXPECT_EQ(blocks[0], blocks[1]);
  EXPECT_NE(blocks[1], blocks[2]);
  EXPECT_EQ(blocks[2], blocks[3]);

  // The outgrown block is still the graph's.
  const View<char*, typename Space::memory_space> other("other", small);
  EXPECT_NE(other.data(), blocks[0]);
  graph.submit();
  fence();
}

WEFT_TEST(Linalg, RecordingRefusesMistakesAtOnce) {
  const Space space;
  const View<float*, typename Space::memory_space> x("x", 4), y("y", 5);
  EXPECT_ERROR(record_graph(space, [&] { static_cast<void>(linalg::nrm2(space, x)); }), "returns its value", "graph");
  EXPECT_ERROR(record_graph(space, [&] { linalg::axpby(space, 1, x, 1, y); }), "equally long");
  EXPECT_ERROR(record_graph(space, [&] { linalg::axpby(1, x, 1, x); }), "graph");
  deep_copy(x, 3.0F);
  EXPECT_FLOAT_EQ(linalg::nrm2(space, x), 6);
}

WEFT_HOST_TEST(Linalg, HostKernelMakesACallForEachIndex) {
  const Pipeline<HostSpace> pipelines[7];
  int right[7] = {};
  parallel_for(RangePolicy<Space>(0, 7), [&](int k) {
    pipelines[k].start(Space(), static_cast<float>(k + 1));
    pipelines[k].run(Space());
    right[k] = pipelines[k].has_answer(Space(), static_cast<float>(k + 1)) ? 1 : 0;
  });
  for (const int is_right : right) EXPECT_EQ(is_right, 1);
}

WEFT_TEST(Linalg, ToolsSeeEachCallAsOneKernel) {
  struct Labels : Tool {
    std::string all;
    std::uint64_t begin(const ActivityInfo& info) noexcept override {
      if (info.activity != Activity::fence) all += std::string(info.label) + ' ';
      return 0;
    }
  } labels;
  const Pipeline<typename Space::memory_space> pipeline;
  Tool* const outer = set_tool(&labels);
  pipeline.run(Space());
  set_tool(outer);
  EXPECT_EQ(labels.all,
            "weft::linalg::gemm weft::linalg::convolve weft::linalg::gemv weft::linalg::fft weft::linalg::inverse_fft "
            "weft::linalg::axpby weft::linalg::nrm2 weft::linalg::dot ");
}

// Two share an instance, and the others have different thread counts.
WEFT_TEST(Linalg, HostThreadsCallAtOnce) {
  const auto parts = partition_space(Space(), 1, 2);
  const Space spaces[] = {Space(), Space(), parts[0], parts[1]};
  const Pipeline<typename Space::memory_space> pipelines[4];
  int right[4] = {};
  std::thread threads[4];
  for (int k = 0; k < 4; ++k)
    threads[k] = std::thread([&, k] {
      for (int value = k + 1; value < k + 6; ++value) {
        pipelines[k].start(spaces[k], static_cast<float>(value));
        pipelines[k].run(spaces[k]);
        right[k] += pipelines[k].has_answer(spaces[k], static_cast<float>(value)) ? 1 : 0;
      }
    });
  for (std::thread& thread : threads) thread.join();
  for (const int count : right) EXPECT_EQ(count, 5);
}

#ifdef WEFT_ENABLE_SIM
WEFT_PROCESS_TEST(Linalg, RunsOnTheInstancesDevice) {
  setenv("WEFT_SIM_DEVICES", "2", 1);
  const ScopeGuard guard;
  struct Devices : Tool {
    std::string all;
    std::uint64_t begin(const ActivityInfo& info) noexcept override {
      all += std::to_string(info.instance.device);
      return 0;
    }
  } devices;
  const Sim second = Sim::on_device(1);
  const Pipeline<SharedHostPinnedSpace> pipeline;
  pipeline.start(second, 2);
  set_tool(&devices);
  pipeline.run(second);
  set_tool(nullptr);
  EXPECT_EQ(devices.all, "11111111");
  EXPECT_TRUE(pipeline.has_answer(second, 2));
}
#endif

WEFT_PROCESS_TEST(Linalg, InstancesMayOutliveTheLibrary) {
  const View<float*> none;
  EXPECT_ERROR(linalg::axpby(1, none, 1, none), "weft::linalg::axpby", "initialize");
  initialize();
  const DefaultExecutionSpace space = partition_space(DefaultExecutionSpace(), 1, 1)[0];
  const Pipeline<DefaultExecutionSpace::memory_space> pipeline;
  pipeline.run(space);
  finalize();
  EXPECT_ERROR(pipeline.run(space), "weft::linalg::gemm", "finalize");
}

TEST(Linalg, CapabilitiesNeedNoStart) {
  std::ostringstream text;
  linalg::print_configuration(text);
  for (const Library library : linalg::all_libraries) {
    const std::string version = linalg::version(library);
    EXPECT_EQ(linalg::has(library), !version.empty() && std::isdigit(version[0]) != 0) << version;
    EXPECT_NE(text.str().find(linalg::name(library) + (": " + (version.empty() ? "not in this build" : version))),
              std::string::npos);
  }
}

WEFT_TEST(Linalg, MathModeBelongsToTheInstance) {
  const auto spaces = partition_space(Space(), 1, 1);
  linalg::set_math_mode(spaces[0], linalg::MathMode::tensor_float32);
  EXPECT_EQ(linalg::math_mode(spaces[0]), linalg::MathMode::tensor_float32);
  EXPECT_EQ(linalg::math_mode(spaces[1]), linalg::MathMode::standard);
}

WEFT_TEST(Linalg, PlanNeedsALibrary) {
  const View<Z*, typename Space::memory_space> data(
      "data", linalg::has(Space::impl_is_gpu ? Library::cufft : Library::fftw) ? 0 : 4);
  EXPECT_ERROR(linalg::FftPlan(Space(), data, data, linalg::FftDirection::forward),
               data.size() == 0 ? "nothing to plan" : "no FFT library");
}

#ifdef WEFT_ENABLE_OPENBLAS
WEFT_HOST_TEST(Linalg, ProgramKeepsItsOpenblasThreadCount) {
  openblas_set_num_threads(2);
  const int before = openblas_get_num_threads();
  const Pipeline<HostSpace> pipeline;
  pipeline.run(Space());
  EXPECT_EQ(openblas_get_num_threads(), before);
}
#endif

#ifdef WEFT_ENABLE_FFTW
WEFT_HOST_TEST(Linalg, PlanKeepsItsInstance) {
  const Space space = partition_space(Space(), 1, 1)[0];
  const View<Z*, HostSpace> data("data", 8);
  const int owners = space.impl_internal().use_count();
  const linalg::FftPlan plan(space, data, data, linalg::FftDirection::forward);
  EXPECT_EQ(space.impl_internal().use_count(), owners + 1);
}

WEFT_HOST_TEST(Linalg, FftwPlansAreCachedUpToABound) {
  const View<Z*, HostSpace> data("data", 64);
  const auto plan_of = [&](std::size_t n) {
    const View<Z*, HostSpace> part(data.data(), n);
    return linalg::FftPlan(Space(), part, part, linalg::FftDirection::forward);
  };
  const linalg::FftPlan first = plan_of(4), second = plan_of(5);
  for (std::size_t n = 6; n < 40; ++n) {
    plan_of(n);
    EXPECT_EQ(plan_of(4).fftw(), first.fftw());
  }
  EXPECT_NE(plan_of(5).fftw(), second.fftw());
  EXPECT_ERROR(first.fftwf(), "ask for fftw()");

  data(0) = 3;
  auto* const native = reinterpret_cast<fftw_complex*>(data.data());
  fftw_execute_dft(second.fftw(), native, native);
  EXPECT_TRUE(are_close({data(0), data(4), data(5)}, {3, 3, 0}, 1e-14));
}
#endif

#ifdef WEFT_ENABLE_ONEDNN
WEFT_HOST_TEST(Linalg, OnednnHandlesBelongToTheInstance) {
  const Space other = partition_space(Space(), 1, 1)[0];
  dnnl_engine_t engine = nullptr;
  EXPECT_EQ(dnnl_stream_get_engine(linalg::onednn_stream(other), &engine), dnnl_success);
  EXPECT_EQ(engine, linalg::onednn_engine(other));
  EXPECT_NE(linalg::onednn_stream(Space()), linalg::onednn_stream(other));
}
#endif

#ifdef WEFT_ENABLE_CUBLAS
WEFT_GPU_TEST(Linalg, CublasHandleBelongsToTheInstance) {
  const Space other = partition_space(Space(), 1, 1)[0];
  cublasHandle_t handle = linalg::cublas_handle(other);
  EXPECT_NE(handle, linalg::cublas_handle(Space()));
  EXPECT_NE(linalg::cublaslt_handle(other), nullptr);
  linalg::set_math_mode(other, linalg::MathMode::pedantic);
  EXPECT_EQ(linalg::nrm2(other, View<float*>("zeros", 3)), 0);

  cudaStream_t stream = nullptr;
  cublasMath_t math{};
  cublasPointerMode_t pointers{};
  ASSERT_EQ(cublasGetStream(handle, &stream), CUBLAS_STATUS_SUCCESS);
  ASSERT_EQ(cublasGetMathMode(handle, &math), CUBLAS_STATUS_SUCCESS);
  ASSERT_EQ(cublasGetPointerMode(handle, &pointers), CUBLAS_STATUS_SUCCESS);
  EXPECT_EQ(stream, other.cuda_stream());
  EXPECT_EQ(math, CUBLAS_PEDANTIC_MATH);
  EXPECT_EQ(pointers, CUBLAS_POINTER_MODE_HOST);
}
#endif

#ifdef WEFT_ENABLE_CUFFT
WEFT_GPU_TEST(Linalg, ProgramExecutesACufftPlan) {
  const Stored<Z*, typename Space::memory_space> data(Dense({4}, 1), Storage::left), gaps(Dense({4}), Storage::strided);
  const linalg::FftPlan plan(Space(), data.view, data.view, linalg::FftDirection::forward);
  auto* const native = reinterpret_cast<cufftDoubleComplex*>(data.view.data());
  ASSERT_EQ(cufftExecZ2Z(plan.cufft(), native, native, CUFFT_FORWARD), CUFFT_SUCCESS);
  Dense peak({4});
  peak.values[0] = 4;
  EXPECT_TRUE(data.holds(peak, 4));
  EXPECT_ERROR(linalg::FftPlan(Space(), data.view, gaps.view, linalg::FftDirection::forward), "contiguous");
}
#endif

#ifdef WEFT_ENABLE_CUDNN
WEFT_GPU_TEST(Linalg, CudnnHandleBelongsToTheInstance) {
  EXPECT_EQ(linalg::cudnn_handle(Space()), linalg::cudnn_handle(Space()));
  EXPECT_NE(linalg::cudnn_handle(Space()), linalg::cudnn_handle(partition_space(Space(), 1, 1)[0]));
}
#endif

}  // namespace
}  // namespace weft::test
