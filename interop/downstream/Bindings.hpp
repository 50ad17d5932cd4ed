// The functions that both modules have.
#pragma once

#include <weft/Core.hpp>

namespace bindings {

template <class Data, class Layout = weft::LayoutStride>
using OnHost = weft::View<Data, Layout, weft::HostSpace>;
using Shared = weft::View<double*, weft::SharedSpace>;
using OnDevice = weft::View<double*, weft::LayoutStride>;

// It outlives the interpreter.
inline OnHost<double*> kept;

inline void scale(double factor, const OnDevice& values) {
  weft::parallel_for("scale", values.size(), WEFT_LAMBDA(int i) { values(i) *= factor; });
}

template <class AnyView>
AnyView count_to(int size) {
  const AnyView values("count", size);
  weft::parallel_for("count", size, WEFT_LAMBDA(int i) { values(i) = i + 1; });
  return values;
}

inline double sum(const OnDevice::const_type& values) {
  double total = 0;
  weft::parallel_reduce("sum", values.size(), WEFT_LAMBDA(int i, double& partial) { partial += values(i); }, total);
  return total;
}

struct Holder {
  void hold(const OnHost<double*>& given) { held = given; }

  OnHost<double*> held;
};

template <class AnyView>
AnyView same(const AnyView& view) {
  return view;
}

template <class Argument, class Release, class Module, class Class>
void define(Module& module, Class holder) {
  module.def("is_initialized", [] { return weft::is_initialized(); });
  module.def("space", [] { return weft::DefaultExecutionSpace::name(); });
  module.def("count_shared", count_to<Shared>);
  module.def("count_on_device", count_to<weft::View<double*>>);
  module.def("scale", scale, Argument("factor"), Argument("values"), Release());
  module.def("sum", sum, Argument("values"));
  module.def("keep", [](const OnHost<double*>& values) { kept = values; });
  module.def("kept", [] { return OnHost<const double*>(kept); });
  module.def("drop_kept", [] { kept = {}; }, Release());
  module.def("rows", same<OnHost<double* [3], weft::LayoutRight>>, Argument("points"));
  module.def("columns", same<OnHost<const double**, weft::LayoutLeft>>, Argument("matrix"));
  module.def(
      "either", [](const OnHost<const float*>& /*x*/, double /*a*/) { return 32; }, Argument("x"), Argument("a"));
  module.def(
      "either", [](const OnHost<const double*>& /*x*/, double /*a*/) { return 64; }, Argument("x"), Argument("a"));
  module.def("allocate", [](std::size_t size) { return OnHost<char*, weft::LayoutRight>("huge", size).size(); });
  module.def("fail", [] { weft::deep_copy(Shared("short", 1), Shared("long", 2)); });
  holder.def("hold", &Holder::hold, Argument("given"));
}

}  // namespace bindings
