#include <weft/View/Mdspan.hpp>

int main() {
  const weft::ScopeGuard guard;
  const weft::View<int**, weft::HostSpace> view("view", 2, 3);
  weft::submdspan(view.to_mdspan(), 1, weft::full_extent)[2] = 7;
  return view(1, 2) == 7 ? 0 : 1;
}
