// A kernel for main.f90.
#include <weft/Interop/Fortran.hpp>

void axpy(double a, const CFI_cdesc_t* x_array, const CFI_cdesc_t* y_array) {
  using Vector = weft::View<double*, weft::LayoutStride, weft::HostSpace>;
  const auto x = weft::from_fortran<Vector::const_type>(x_array, "x");
  const auto y = weft::from_fortran<Vector>(y_array, "y");
  if (x.size() != y.size()) throw weft::Error("x and y differ in size");
  const weft::RangePolicy<weft::DefaultHostExecutionSpace> all(0, y.size());
  weft::parallel_for("axpy", all, [=](std::size_t i) { y(i) += a * x(i); });
}

extern "C" int c_axpy(double a, const CFI_cdesc_t* x, const CFI_cdesc_t* y) {
  return weft::call_for_fortran([&] { axpy(a, x, y); });
}
