// For gdb to stop in.
#include <weft/Core.hpp>

[[gnu::noinline]] void stop_here() { asm volatile(""); }

template <class AnyView>
AnyView numbered(const AnyView& view) {
  for (int i = 0; i < view.extent_int(0); ++i)
    for (int j = 0; j < view.extent_int(1); ++j)
      for (int k = 0; k < view.extent_int(2); ++k)
        view.access(i, j, k) = AnyView::rank() == 2 ? 10 * i + j : 100 * i + 10 * j + k;
  return view;
}

int main() try {
  const weft::ScopeGuard guard;
  const auto a = numbered(weft::View<double**, weft::LayoutLeft, weft::HostSpace>("grid", 2, 3));
  const auto cube =
      numbered(weft::View<int***, weft::HostSpace>("a label that is too long to be a short string", 3, 4, 5));
  const auto fixed = numbered(weft::View<int* [2][3], weft::HostSpace>("fixed", 2));
  const auto block = weft::subview(cube, weft::pair(1, 3), weft::pair(2, 4), weft::pair(3, 5));
  const weft::View<int***, weft::LayoutRight, weft::HostSpace> padded =
      weft::subview(cube, weft::pair(1, 3), weft::ALL, weft::pair(3, 5));
  const weft::View<int* [3], weft::HostSpace> triples = weft::subview(cube, 2, weft::ALL, weft::pair(1, 4));
  const auto column = weft::subview(cube, weft::ALL, 1, 2);
  const auto one = weft::subview(a, 1, 1);
  const weft::View<int*, weft::HostSpace> unowned(cube.data(), 2), none;
  const weft::View<int*> on_device("on the device", 2);
  stop_here();
} catch (const std::exception&) {
  return 1;
}
