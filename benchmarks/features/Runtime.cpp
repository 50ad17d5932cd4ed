// What many Views and many instances cost.
#include <unistd.h>

#include <fstream>
#include <vector>
#include <weft/DeviceRuntime.hpp>

#include "../harness/Case.hpp"

namespace bench::runtime {

double resident_bytes() {
  double pages = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// 256 MiB of Views of one size, from an empty cache. The notes are in bytes of memory for each byte of the Views.
void resident_memory(Run& run) {
  using Bytes = weft::View<char*, weft::HostSpace>;
  const int bytes = run.size(), count = (256 << 20) / bytes;
  const auto cache = weft::runtime::Platform::named("Host").default_device().allocator();
  cache.empty_cache();
  const double before = resident_bytes();
  const auto share = [&] { return (resident_bytes() - before) / (bytes * count); };
  bool are_cleared = true;
  run.time([&] {
    cache.empty_cache();
    std::vector<Bytes> views(count);
    for (Bytes& view : views) view = Bytes("view", bytes);
    run.note("resident while live", share());
    for (const Bytes& view : views) are_cleared = are_cleared && view(bytes - 1) == 0;
    views = {};
    run.note("resident once freed", share());
  });
  run.expect(are_cleared);
}

// Each instance gets a View and a kernel.
void many_instances(Run& run) {
  const weft::View<int*> marks("marks", run.size());
  run.time([&] {
    const auto parts = weft::partition_space(Space(), std::vector<int>(run.size(), 1));
    std::vector<weft::View<int>> views(parts.size());
    for (auto& view : views) view = weft::View<int>("view");
    for (std::size_t k = 0; k < parts.size(); ++k) {
      const weft::View<int>& own = views[k];
      weft::parallel_for(weft::RangePolicy(parts[k], 0, 1), WEFT_LAMBDA(int) { marks(k) += ++own(); });
    }
    weft::fence();
  });
  const int calls = run.steps_done();
  run.expect_all(run.size(), WEFT_LAMBDA(int i) { return marks(i) == calls; });
}

const Cases cases([] {
  add("features/instances", many_instances, {1'000, 10'000}, weft_names, "Instances, each with a View and a kernel");
  add("features/resident_memory", resident_memory,
      {4096, 10'000, 150'000, 1 << 20, 1'500'000, 2 << 20, 3'200'000, 9'000'000, 100'000'000}, weft_names,
      "256 MiB of host Views, of so many bytes each");
});

}  // namespace bench::runtime
