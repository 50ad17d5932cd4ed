// What many Views and many instances cost.
#include <unistd.h>

#include <fstream>
#include <vector>
#include <weft/DeviceRuntime.hpp>

#include "Measure.hpp"

namespace {

double resident_bytes() {
  double pages = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// 1 GiB of Views of one size, from an empty cache. The counters are in bytes of memory for each byte of the Views.
void resident_memory(benchmark::State& state) {
  const std::int64_t bytes = state.range(0), count = (std::int64_t{1} << 30) / bytes;
  const auto cache = weft::runtime::Platform::named("Host").default_device().allocator();
  for ([[maybe_unused]] auto iteration : state) {
    cache.empty_cache();
    const double before = resident_bytes();
    const auto share = [&] { return (resident_bytes() - before) / static_cast<double>(bytes * count); };
    std::vector<View<char*, weft::HostSpace>> views(count);
    for (auto& view : views) view = View<char*, weft::HostSpace>("view", bytes);
    state.counters["live"] = share();
    views = {};
    state.counters["freed"] = share();
  }
}

struct Mark {
  View<int> mark;
  WEFT_FUNCTION void operator()(int /*i*/) const { mark() = 1; }
};

// Each instance gets a View and a kernel.
void many_instances(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    const auto parts = weft::partition_space(weft::DefaultExecutionSpace(), std::vector<int>(state.range(0), 1));
    std::vector<View<int>> marks(parts.size());
    for (auto& mark : marks) mark = View<int>("mark");
    for (std::size_t k = 0; k < parts.size(); ++k)
      weft::parallel_for(weft::RangePolicy(parts[k], 0, 1), Mark{marks[k]});
    weft::fence();
  }
}

}  // namespace

BENCHMARK(resident_memory)
    ->ArgsProduct({{4096, 10'000, 150'000, 1 << 20, 1'500'000, 2 << 20, 3'200'000, 9'000'000, 100'000'000}})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(many_instances)->Arg(1000)->Arg(10000)->UseRealTime()->Unit(benchmark::kMillisecond);
