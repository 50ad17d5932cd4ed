#include <weft/Interop/Pybind11.hpp>

#include "Bindings.hpp"

namespace py = pybind11;

PYBIND11_MODULE(with_pybind11, module) {
  bindings::define<py::arg, py::call_guard<py::gil_scoped_release>>(
      module, py::class_<bindings::Holder>(module, "Holder").def(py::init<>()));
  weft::finish_pybind11_module(module);
}
