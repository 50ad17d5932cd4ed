// Prints a View as numpy prints an array.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Interop/Common/Strided.hpp>
#include <weft/Interop/Text/ArrayText.hpp>

namespace weft {

// Waits for all earlier work, and prints the elements in the order of their indices, from any memory space. Of more
// than 1,000 it fetches and shows only the first and last three of each dimension. Elements that are not numbers must
// be trivially copyable, and have an `operator<<`.
template <class Data, class... Properties>
std::ostream& operator<<(std::ostream& out, const View<Data, Properties...>& view)
  requires(std::is_trivially_copyable_v<typename View<Data, Properties...>::value_type> &&
           (impl::number_type_of<typename View<Data, Properties...>::value_type>().kind != impl::NumberType::other ||
            requires { out << *view.data(); }))
{
  using T = typename View<Data, Properties...>::non_const_value_type;
  constexpr impl::NumberType type = impl::number_type_of<T>();
  impl::PrintElement print_element = nullptr;
  if constexpr (type.kind == impl::NumberType::other)
    print_element = [](std::ostream& text, const void* element) { text << *static_cast<const T*>(element); };
  impl::print_array(out, impl::array_of(impl::with_strides(view)), type, print_element);
  return out;
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
