// The checks that a View makes of its arguments, on the host or in a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Error.hpp>
#include <weft/Base/InKernel.hpp>
#include <weft/Base/KokkosRules.hpp>
#include <weft/View/Indexing/Slice.hpp>
#include <weft/View/ViewErrors.hpp>
#include <weft/View/ViewOwner.hpp>

namespace weft::impl {

// To Kokkos 4, a run-time extent that is left out is 1.
inline constexpr std::size_t left_out_extent = follows_kokkos_4 ? 1 : unspecified;

template <class ExtentList, class Layout>
WEFT_FORCEINLINE_FUNCTION constexpr Layout completed(Layout layout) {
  if constexpr (follows_kokkos_4)
    for (int d = 0; d < ExtentList::rank_dynamic; ++d)
      if (layout.dimension[d] == unspecified) layout.dimension[d] = left_out_extent;
  return layout;
}

// In a layout object, a fixed extent may be 0, and those past the rank do not count.
template <class ExtentList, class Layout>
WEFT_FUNCTION constexpr Layout normalized(Layout layout) {
  for (int d = ExtentList::rank_dynamic; d < max_rank; ++d)
    if (d >= ExtentList::rank || layout.dimension[d] == 0) layout.dimension[d] = unspecified;
  return completed<ExtentList>(layout);
}

template <class ExtentList>
WEFT_FUNCTION constexpr bool extents_fit(const std::size_t* given, std::size_t most = PTRDIFF_MAX) {
  bool fit = true;
  for (int d = 0; d < max_rank; ++d) {
    if (d < ExtentList::rank_dynamic) fit = fit && given[d] <= most;
    else if (d < ExtentList::rank) fit = fit && (given[d] == unspecified || given[d] == ExtentList::fixed(d));
    else fit = fit && (given[d] == unspecified || given[d] <= 1);  // as generic code passes for "no such dimension"
  }
  return fit;
}

template <class ExtentList>
void check_extents(std::string_view label, const std::size_t* given) {
  if (!extents_fit<ExtentList>(given)) throw_bad_extents(label, given, Mapping<LayoutRight, ExtentList>().shape());
}

// For a View around a pointer. Kernels make those in inner loops, so on a device only a checking build looks. They
// also make some of negative length, for ranges that they then skip, and any kernel may do what a device's can.
template <class ExtentList>
WEFT_FUNCTION void check_unmanaged_extents([[maybe_unused]] const std::size_t* given) {
#if defined(WEFT_ENABLE_BOUNDS_CHECK)
  if (!extents_fit<ExtentList>(given))
    WEFT_IMPL_FAIL(check_extents<ExtentList>({}, given),
                   "weft: an unmanaged View was given extents that do not fit its type\n");
#elif !defined(WEFT_IMPL_DEVICE_PASS)
  constexpr std::size_t any_given = left_out_extent == unspecified ? unspecified - 1 : unspecified;
  if (!extents_fit<ExtentList>(given) && !(is_in_kernel() && extents_fit<ExtentList>(given, any_given)))
    throw_bad_extents({}, given, Mapping<LayoutRight, ExtentList>().shape());
#endif
}

template <class AnyMapping, class Layout>
WEFT_FORCEINLINE_FUNCTION void check_padding([[maybe_unused]] std::string_view label, const AnyMapping& mapping,
                                             const Layout& layout) {
  if (!mapping.has_padding_of(layout))
    WEFT_IMPL_FAIL(throw_bad_padding(label, mapping.shape()),
                   "weft: a View with fixed extents was given a layout with padding\n");
}

// Throws if the size overflows.
template <class Layout, class ExtentList>
std::size_t bytes_to_allocate(std::string_view label, const Mapping<Layout, ExtentList>& mapping,
                              std::size_t element_bytes) {
  const std::size_t bytes = span_in_bytes(label, mapping.shape(), element_bytes);
  if constexpr (BuiltInLayout<Layout>) return bytes;
  else return span_in_bytes(label, flat_shape(mapping.span()), element_bytes);
}

template <class ToMapping>
WEFT_FUNCTION void check_conversion(const ViewOwner& owner, const Shape& from, const ToMapping& to) {
  if (!to.describes(from))
    WEFT_IMPL_FAIL(throw_bad_conversion(owner.label_for_errors(), from, to.shape()),
                   "weft: the View \"%s\" was assigned to a type with other extents or strides\n", owner.short_label());
}

// Indices past the rank must be 0.
template <class AnyMapping, class... Indices>
WEFT_FORCEINLINE_FUNCTION void check_bounds([[maybe_unused]] const ViewOwner& owner,
                                            [[maybe_unused]] const AnyMapping& mapping,
                                            [[maybe_unused]] const void* data, [[maybe_unused]] Indices... indices) {
#ifdef WEFT_ENABLE_BOUNDS_CHECK
  constexpr int count = sizeof...(Indices);
  const std::size_t index[] = {static_cast<std::size_t>(indices)..., 0};
  int d = 0;
  while (d < count && index[d] < mapping.extent(d)) ++d;
  if (d < count || data == nullptr)
    WEFT_IMPL_FAIL(throw_out_of_bounds(owner.label_for_errors(), index, count, mapping.shape()),
                   "weft: the View \"%s\" was accessed at index %lld of dimension %d, outside its extent %llu\n",
                   owner.short_label(), static_cast<long long>(index[d]), d,
                   static_cast<unsigned long long>(mapping.extent(d)));
#endif
}

#ifdef WEFT_SIM_CHECKS
template <class AnyMapping, class T, int... D, class... Indices>
WEFT_FORCEINLINE_FUNCTION T* watched_element(const AnyMapping& mapping, T* data, std::integer_sequence<int, D...>,
                                             Indices... indices) {
  T* const element = data + mapping.offset(indices...);
  if (((indices < mapping.extent(D)) && ...)) [[likely]]
    return element;
  return static_cast<T*>(
      sim::suspect_element(element, data, sizeof(T), sizeof...(D), indices..., mapping.extent(D)...));
}
#endif

template <class AnyMapping, class T, class... Indices>
WEFT_FORCEINLINE_FUNCTION T* element_at(const AnyMapping& mapping, T* data, Indices... indices) {
#ifdef WEFT_SIM_CHECKS
  return watched_element(mapping, data, std::make_integer_sequence<int, sizeof...(Indices)>(),
                         static_cast<std::size_t>(indices)...);
#else
  return data + mapping.offset(indices...);
#endif
}

template <class AnyMapping>
WEFT_FORCEINLINE_FUNCTION void check_slices([[maybe_unused]] const ViewOwner& owner,
                                            [[maybe_unused]] const AnyMapping& mapping,
                                            [[maybe_unused]] const Interval* intervals, [[maybe_unused]] int rank) {
#ifdef WEFT_ENABLE_BOUNDS_CHECK
  for (int d = 0; d < rank; ++d) {
    const Interval slice = intervals[d];
    if (slice.first > slice.last || slice.last > mapping.extent(d))
      WEFT_IMPL_FAIL(throw_bad_slice(owner.label_for_errors(), d, slice.first, slice.last, mapping.shape()),
                     "weft: a subview of \"%s\" takes [%lld, %lld) of dimension %d, outside its extent %llu\n",
                     owner.short_label(), static_cast<long long>(slice.first), static_cast<long long>(slice.last), d,
                     static_cast<unsigned long long>(mapping.extent(d)));
  }
#endif
}

}  // namespace weft::impl
