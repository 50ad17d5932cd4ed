// Lets functions that nanobind binds take and return Views. Weft then starts on first use, and stops at exit.
#pragma once

#include <nanobind/nanobind.h>

#include <weft/Base/HideMacros.hpp>

#include <weft/Interop/Python/Caster.hpp>

namespace nanobind::detail {

template <class Data, class... Properties>
struct type_caster<weft::View<Data, Properties...>> {
  using AnyView = weft::View<Data, Properties...>;
  NB_TYPE_CASTER(AnyView, const_name(weft::impl::python::signature<AnyView>.text))

  bool from_python(handle object, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    return argument.take(object.ptr(), value);
  }
  static handle from_cpp(const AnyView& view, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return weft::impl::python::export_view(view);
  }

  weft::impl::python::Argument<AnyView> argument;
};

}  // namespace nanobind::detail

namespace weft {

// For the end of a module's definition. A refused array's `TypeError` then names the argument, what came and what is
// needed; and `OutOfMemory` is raised as `MemoryError`.
inline void finish_nanobind_module(const nanobind::module_& module) {
  nanobind::register_exception_translator(
      [](const std::exception_ptr& exception, void* /*payload*/) { impl::python::raise_out_of_memory(exception); });
  if (!impl::python::wrap_module(module.ptr())) throw nanobind::python_error();
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
