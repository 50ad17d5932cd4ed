// What the summary profiler adds to a kernel.
#include <array>
#include <weft/Tools/Profiler.hpp>

#include "../harness/Case.hpp"

namespace bench::profiler {

struct Count {
  int* count;
  void operator()(int /*i*/) const { ++*count; }
};

void tiny_host_kernel(Run& run) {
  const bool is_profiled = !run.is(plain);
  weft::impl::Profiler summary;
  weft::Tool* const outer = weft::set_tool(is_profiled ? &summary : nullptr);
  std::array<std::string, 100> labels;
  for (std::size_t k = 0; k < labels.size(); ++k) labels[k] = "Application::Solver::some_kernel_" + std::to_string(k);
  int count = 0;
  run.time(
      [&] { weft::parallel_for(labels[count % labels.size()], weft::RangePolicy<weft::Serial>(0, 1), Count{&count}); });
  weft::set_tool(outer);

  const bool was_seen = summary.finish().find("some_kernel_") != std::string::npos;
  run.expect(count == run.steps_done() && was_seen == is_profiled);
}

const Cases cases([] {
  add("features/profiler", tiny_host_kernel, {1}, weft_names | plain, "A host kernel with the profiler, or without");
});

}  // namespace bench::profiler
