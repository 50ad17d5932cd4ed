// The main function of each benchmark program. It takes Google Benchmark's flags, and the library's.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

#include "Case.hpp"

namespace bench {
namespace {

bool any_was_wrong = false;

#ifdef WEFT_BENCHMARK_HAS_OWN_NAMES
// No twin can reach the memory of a simulated GPU.
constexpr unsigned built_versions = both_spellings | plain | (on_gpu == twin::on_gpu ? by_hand : 0);
#else
constexpr unsigned built_versions = kokkos_names;
#endif

constexpr std::pair<Version, const char*> version_names[] = {
    {kokkos_names, "/kokkos_names"}, {weft_names, "/weft_names"}, {by_hand, "/by_hand"}, {plain, "/plain"}};

void add_size(const std::string& name, void (*body)(Run&), int size, unsigned versions, const std::string& title) {
  for (const auto& named : version_names) {
    const Version version = named.first;
    if ((versions & built_versions & version) == 0) continue;
    const auto measure = [=](benchmark::State& state) {
      state.SetLabel(title);
      Run run(state, version, size);
      body(run);
    };
    benchmark::RegisterBenchmark((name + named.second).c_str(), measure)->UseRealTime()->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace

void add(const std::string& name, void (*body)(Run&), std::initializer_list<int> sizes, unsigned versions,
         const std::string& title) {
  if (sizes.size() == 0) add_size(name, body, 0, versions, title);
  for (const int size : sizes) add_size(name + '/' + std::to_string(size), body, size, versions, title);
}

void Run::expect(bool is_right) {
  if (is_right) return;
  state_.SkipWithError("wrong result");
  any_was_wrong = true;
}

}  // namespace bench

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard guard(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return EXIT_FAILURE;
  benchmark::AddCustomContext("back_end", bench::Space::name());
  benchmark::RunSpecifiedBenchmarks();
  return bench::any_was_wrong ? EXIT_FAILURE : EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
