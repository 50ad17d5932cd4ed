// One spelling of a View's type for language bindings: with its layout, its memory space, and any memory traits.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <Kokkos_DynRankView.hpp>
#include <type_traits>

namespace Kokkos::Experimental {

template <class AnyView>
struct python_view_type;

template <class AnyView>
  requires(!std::is_same_v<AnyView, std::remove_cvref_t<AnyView>>)
struct python_view_type<AnyView> : python_view_type<std::remove_cvref_t<AnyView>> {};

template <template <class, class...> class Kind, class Data, class... Properties>
struct python_view_type<Kind<Data, Properties...>> {
 private:
  using Traits = ViewTraits<Data, Properties...>;
  template <class... Rest>
  using Spelt = Kind<typename Traits::data_type, typename Traits::array_layout, typename Traits::memory_space, Rest...>;

 public:
  using type =
      std::conditional_t<Traits::memory_traits::impl_value == 0, Spelt<>, Spelt<typename Traits::memory_traits>>;
};

template <class AnyView>
using python_view_type_t = typename python_view_type<AnyView>::type;

template <class AnyView>
python_view_type_t<AnyView> as_python_type(const AnyView& view) {
  return view;
}

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
