// Small arrays for the programs on containers and algorithms to work on.
#pragma once

#include <vector>

#include "Observe.hpp"

namespace observations {

// A View of those elements, in the default space.
template <class T = int>
Kokkos::View<T*> sample(const std::vector<std::type_identity_t<T>>& values) {
  const Kokkos::View<T*> view("sample", values.size());
  const auto host = Kokkos::create_mirror_view(view);
  for (std::size_t i = 0; i < values.size(); ++i) host(i) = values[i];
  Kokkos::deep_copy(view, host);
  return view;
}

template <class AnyArray>
std::vector<std::size_t> extents_to(int count, const AnyArray& array) {
  std::vector<std::size_t> extents(count);
  for (int d = 0; d < count; ++d) extents[d] = array.extent(d);
  return extents;
}

template <class AnyArray>
std::vector<std::size_t> strides_to(int count, const AnyArray& array) {
  std::vector<std::size_t> strides(count);
  for (int d = 0; d < count; ++d) strides[d] = array.stride(d);
  return strides;
}

// All that a host array spans, in the order of memory.
template <class AnyArray>
auto in_memory(const AnyArray& array) {
  return std::vector<typename AnyArray::non_const_value_type>(array.data(), array.data() + array.span());
}

template <class AnyArray>
void number_from_one(const AnyArray& array) {
  for (std::size_t i = 0; i < array.span(); ++i) array.data()[i] = static_cast<int>(i) + 1;
}

}  // namespace observations
