// A Python module of kernels that spread heat over a plate.
#include <weft/Interop/Nanobind.hpp>

namespace nb = nanobind;
using namespace nb::literals;

// In a build for a GPU, both numpy and kernels can reach this memory.
using SharedGrid = weft::View<double**, weft::LayoutRight, weft::SharedSpace>;

SharedGrid hot_plate(std::size_t rows, std::size_t columns) {
  const SharedGrid plate("plate", rows, columns);
  weft::parallel_for("heat one side", rows > 0 ? columns : 0, WEFT_LAMBDA(int j) { plate(0, j) = 100; });
  return plate;
}

// These take any strides, in the default memory space.
using Grid = weft::View<double**, weft::LayoutStride>;
using ConstGrid = Grid::const_type;

void smooth(const Grid& next, const ConstGrid& now) {
  if (next.extent(0) != now.extent(0) || next.extent(1) != now.extent(1)) throw weft::Error("the shapes differ");
  if (now.extent(0) < 3 || now.extent(1) < 3) return;
  const weft::MDRangePolicy<weft::Rank<2>> inside({1, 1}, {now.extent_int(0) - 1, now.extent_int(1) - 1});
  weft::parallel_for(
      "smooth", inside,
      WEFT_LAMBDA(int i, int j) { next(i, j) = (now(i - 1, j) + now(i + 1, j) + now(i, j - 1) + now(i, j + 1)) / 4; });
}

NB_MODULE(heat, module) {
  module.def("hot_plate", hot_plate, "rows"_a, "columns"_a);
  module.def("smooth", smooth, "next"_a, "now"_a, nb::call_guard<nb::gil_scoped_release>());
  weft::finish_nanobind_module(module);
}
