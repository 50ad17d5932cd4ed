// The C++ side of arrays.f90.
#include <weft/Interop/Fortran.hpp>

namespace {

using Grid = weft::View<double**, weft::LayoutLeft, weft::SharedSpace>;

// So that Fortran can see whether its pointer still owns it.
Grid made;

}  // namespace

void number(const weft::View<double**, weft::LayoutStride>& section) {
  const weft::MDRangePolicy<weft::Rank<2>> all({0, 0}, {section.extent_int(0), section.extent_int(1)});
  weft::parallel_for("number", all, WEFT_LAMBDA(int i, int j) { section(i, j) = 10 * i + j; });
}

extern "C" {

int make_row(CFI_cdesc_t* pointer) {
  return weft::call_for_fortran([&] { weft::to_fortran(pointer, weft::subview(made, 1, weft::ALL), "row"); });
}

int make_grid(CFI_cdesc_t* pointer, std::size_t rows) {
  return weft::call_for_fortran([&] { weft::to_fortran(pointer, made = Grid("grid", rows, 4), "grid"); });
}

int owners() { return made.use_count(); }

int number_section(const CFI_cdesc_t* section) {
  return weft::call_for_fortran(
      [&] { number(weft::from_fortran<weft::View<double**, weft::LayoutStride>>(section, "section")); });
}

int take_columns(const CFI_cdesc_t* any) {
  return weft::call_for_fortran(
      [&] { weft::from_fortran<weft::View<double**, weft::LayoutLeft, weft::HostSpace>>(any, "columns"); });
}

}  // extern "C"
