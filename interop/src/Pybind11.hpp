// Lets functions that pybind11 binds take and return Views. Weft then starts on first use, and stops at exit.
#pragma once

#include <pybind11/pybind11.h>

#include <weft/Base/HideMacros.hpp>

#include <weft/Interop/Python/Caster.hpp>

namespace pybind11::detail {

template <class Data, class... Properties>
struct type_caster<weft::View<Data, Properties...>> {
  using AnyView = weft::View<Data, Properties...>;
  PYBIND11_TYPE_CASTER(AnyView, const_name(weft::impl::python::signature<AnyView>.text));

  bool load(handle object, bool /*converts*/) { return argument.take(object.ptr(), value); }
  static handle cast(const AnyView& view, return_value_policy /*policy*/, handle /*parent*/) {
    PyObject* const array = weft::impl::python::export_view(view);
    if (array == nullptr) throw error_already_set();
    return array;
  }

  weft::impl::python::Argument<AnyView> argument;
};

}  // namespace pybind11::detail

namespace weft {

// For the end of a module's definition. A refused array's `TypeError` then names the argument, what came and what is
// needed; and `OutOfMemory` is raised as `MemoryError`.
inline void finish_pybind11_module(const pybind11::module_& module) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 chose the type
  pybind11::register_local_exception_translator(
      [](std::exception_ptr exception) { impl::python::raise_out_of_memory(exception); });
  if (!impl::python::wrap_module(module.ptr())) throw pybind11::error_already_set();
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
