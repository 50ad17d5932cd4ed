// Views to and from numpy's .npy files.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Interop/Common/Strided.hpp>
#include <weft/Interop/Files/NpyFile.hpp>

namespace weft {
namespace impl {

template <class T>
constexpr NumberType npy_type_of() {
  constexpr NumberType type = number_type_of<T>();
  static_assert(type.kind != NumberType::other && type.kind != NumberType::bfloat,
                "weft: a .npy file holds bool, integers, half_t, float, double, long double or complex numbers");
  return type;
}

}  // namespace impl

// Writes the View, from any memory space, after all earlier work. A file that is there is replaced whole or not at all.
// Throws if it cannot be written.
template <class Data, class... Properties>
void save_npy(const std::string& path, const View<Data, Properties...>& view) {
  impl::write_npy(path, impl::array_of(impl::with_strides(view)),
                  impl::npy_type_of<typename View<Data, Properties...>::value_type>());
}

// A new View of the file's elements, labelled with the file's stem; with `LayoutStride`, in the file's order. Throws,
// before it allocates, if the file is corrupt or cut short, if the rank or a fixed extent differs, or if the View's
// type cannot hold every value of the file's.
template <class AnyView>
AnyView load_npy(const std::string& path) {
  using Loaded = typename AnyView::non_const_type;
  using Layout = typename AnyView::array_layout;
  impl::Shape fixed{AnyView::impl_extents::rank};
  for (int d = 0; d < fixed.rank; ++d) fixed.extent[d] = AnyView::impl_extents::fixed(d);
  const impl::NpyReader reader(path, impl::npy_type_of<typename AnyView::value_type>(), fixed);
  const impl::Shape shape = reader.shape();
  auto layout = impl::layout_with_extents<Layout>(shape.extent, shape.rank);
  if constexpr (std::is_same_v<Layout, LayoutStride>)
    for (int d = 0; d < shape.rank; ++d) layout.stride[d] = shape.stride[d];
  const Loaded view(view_alloc(reader.label(), WithoutInitializing), layout);
  if constexpr (impl::has_strides<Loaded>) reader.read_into(impl::array_of(view));
  else weft::deep_copy(view, load_npy<impl::strided_twin_t<Loaded>>(path));
  return view;
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
