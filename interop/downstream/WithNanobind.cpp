// It also has what compares Weft's files and text with numpy's, and what benchmark.py times.
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>

#include <sstream>
#include <weft/Interop/Nanobind.hpp>
#include <weft/Interop/Npy.hpp>
#include <weft/Interop/Print.hpp>

#include "Bindings.hpp"

namespace nb = nanobind;
using bindings::OnHost;

namespace {

template <class Data>
void define_for(nb::module_& module) {
  using Given = OnHost<Data>;
  const std::string suffix =
      weft::impl::number_type_of<typename Given::value_type>().name() + '_' + std::to_string(Given::rank());
  module.def("same", bindings::same<Given>);
  module.def("save",
             [](const std::string& path, const typename Given::const_type& view) { weft::save_npy(path, view); });
  module.def(("load_" + suffix).c_str(),
             [](const std::string& path) { return weft::load_npy<OnHost<Data, weft::LayoutRight>>(path); });
  module.def("text", [](const typename Given::const_type& view) {
    std::ostringstream text;
    text << view;
    return text.str();
  });
}

template <class... T>
void define_for_matrices(nb::module_& module) {
  (define_for<T**>(module), ...);
}

}  // namespace

NB_MODULE(with_nanobind, module) {
  bindings::define<nb::arg, nb::call_guard<nb::gil_scoped_release>>(
      module, nb::class_<bindings::Holder>(module, "Holder").def(nb::init<>()));
  define_for_matrices<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t, std::uint16_t,
                      std::uint32_t, std::uint64_t, weft::half_t, float, double, long double, weft::complex<float>,
                      weft::complex<double>>(module);
  define_for<double>(module);
  define_for<float>(module);
  define_for<weft::complex<double>>(module);
  define_for<double*>(module);
  define_for<double****>(module);
  module.def("same", bindings::same<OnHost<weft::bhalf_t*>>);

  using Ours = const OnHost<double*, weft::LayoutRight>&;
  using Theirs = const nb::ndarray<double, nb::ndim<1>, nb::c_contig, nb::device::cpu>&;
  module.def("three_views", [](Ours a, Ours b, Ours c) { return a(0) + b(0) + c(0); });
  module.def("three_ndarrays", [](Theirs a, Theirs b, Theirs c) { return a(0) + b(0) + c(0); });
  weft::finish_nanobind_module(module);
}
