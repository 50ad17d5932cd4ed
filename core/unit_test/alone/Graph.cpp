#include <weft/Parallel/Graph.hpp>

int main() {
  const weft::ScopeGuard guard;
  const weft::View<int> count("count");
  auto graph = weft::record_graph([&] { weft::parallel_for(1, WEFT_LAMBDA(int) { ++count(); }); });
  graph.submit();
  graph.submit();
  int found = 0;
  weft::deep_copy(found, count);
  return found == 2 ? 0 : 1;
}
