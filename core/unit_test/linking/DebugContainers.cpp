// Compiled with the standard library's debugging containers, whose layout is not that of the library's own.
#include <cstdio>
#include <weft/Core.hpp>
#include <weft/DeviceRuntime.hpp>
#include <weft/Parallel/Graph.hpp>

struct AddOne {
  weft::View<int*> counts;
  WEFT_FUNCTION void operator()(int i) const { weft::atomic_inc(&counts(i)); }
};

int main() {
  namespace rt = weft::runtime;
  const weft::ScopeGuard guard;
  const rt::Platform host = rt::Platform::all().back();
  const rt::Kernel kernel = rt::Module::from_file(host.default_device(), WEFT_TEST_HOST_MODULE).kernel("axpy");
  std::printf("%s, %zu parameters, %d threads\n", host.name(), kernel.parameters().size(), kernel.most_threads());

  const weft::View<int*> counts("counts", 10);
  const weft::Graph graph;
  const auto root = graph.root_node();
  weft::when_all(root.then_parallel_for(10, AddOne{counts}), root.then_parallel_for(10, AddOne{counts}))
      .then_parallel_for(10, AddOne{counts});
  graph.submit();
  std::printf("counted %d\n", weft::create_mirror_view_and_copy(weft::HostSpace(), counts)(9));

  try {
    rt::broadcast({}, 0, 0);
  } catch (const weft::Error&) {
    std::puts("no ranks");
  }
}
