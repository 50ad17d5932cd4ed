// Views to and from Fortran's array descriptors, with no copy. It needs the Fortran compiler's
// `<ISO_Fortran_binding.h>`, and `to_fortran` its run-time library.
#pragma once

#include <ISO_Fortran_binding.h>

#include <weft/Base/HideMacros.hpp>

#include <weft/Interop/Fortran/Calls.hpp>

namespace weft {
namespace impl::fortran {

struct TypeCode {
  CFI_type_t code;
  NumberType type;
};

// A compiler may give several names one code, or each its own. gfortran 12's code for bool is written for C alone.
#ifndef _Bool
using _Bool = bool;  // NOLINT(bugprone-reserved-identifier)
#endif
inline constexpr TypeCode type_codes[] = {
    {CFI_type_Bool, number_type_of<bool>()},
    {CFI_type_int8_t, number_type_of<std::int8_t>()},
    {CFI_type_int16_t, number_type_of<std::int16_t>()},
    {CFI_type_int32_t, number_type_of<std::int32_t>()},
    {CFI_type_int64_t, number_type_of<std::int64_t>()},
    {CFI_type_int, number_type_of<int>()},
    {CFI_type_long, number_type_of<long>()},
    {CFI_type_float, number_type_of<float>()},
    {CFI_type_double, number_type_of<double>()},
    {CFI_type_long_double, number_type_of<long double>()},
    {CFI_type_float_Complex, {NumberType::complex, 2 * sizeof(float)}},
    {CFI_type_double_Complex, {NumberType::complex, 2 * sizeof(double)}},
    {CFI_type_long_double_Complex, {NumberType::complex, 2 * sizeof(long double)}}};

inline NumberType type_of(const CFI_cdesc_t& descriptor) {
  for (const TypeCode& each : type_codes)
    if (each.code == descriptor.type) return each.type;
  return {};
}

inline void point_at(CFI_cdesc_t& pointer, const LentView& view, std::string_view name) {
  const ForeignArray& array = view.array();
  if (pointer.attribute != CFI_attribute_pointer) throw_mismatch(name, "is no pointer, but needs to be one");
  if (type_of(pointer) != array.type)
    throw_mismatch(name, "has " + type_of(pointer).name() + " elements, but needs " + array.type.name());
  if (pointer.rank != array.rank)
    throw_mismatch(name, "has rank " + std::to_string(pointer.rank) + ", but needs rank " + std::to_string(array.rank));
  if (gpu_reaches(array.kind)) fence("weft::to_fortran");

  alignas(CFI_cdesc_t) unsigned char storage[sizeof(CFI_cdesc_t) + max_rank * sizeof(CFI_dim_t)];
  auto* const target = reinterpret_cast<CFI_cdesc_t*>(storage);
  CFI_index_t extents[max_rank], ones[max_rank];
  for (int d = 0; d < max_rank; ++d) {
    extents[d] = array.extent[d];
    ones[d] = 1;
  }
  int status =
      CFI_establish(target, array.data, CFI_attribute_pointer, pointer.type, array.type.bytes, pointer.rank, extents);
  for (int d = 0; d < array.rank; ++d) target->dim[d].sm = array.byte_stride[d];
  if (status == CFI_SUCCESS) status = CFI_setpointer(&pointer, target, ones);
  if (status != CFI_SUCCESS)
    throw_mismatch(name, "could not be set: Fortran's library gave the error " + std::to_string(status));
  if (array.data != nullptr) keep(view);
}

}  // namespace impl::fortran

// A View of an assumed-shape array or section, whose first index is Fortran's first and counts from 0. It owns nothing.
// Throws, with `name`, unless the array's type, rank, extents, strides and memory suit the View.
template <class AnyView>
AnyView from_fortran(const CFI_cdesc_t* descriptor, std::string_view name) {
  if (descriptor == nullptr) impl::throw_mismatch(name, "is absent, but is needed");
  if (descriptor->base_addr == nullptr && descriptor->attribute != CFI_attribute_other)
    impl::throw_mismatch(name, "is not allocated or associated, but needs to be");
  impl::ForeignArray array{descriptor->base_addr, impl::fortran::type_of(*descriptor), descriptor->rank};
  for (int d = 0; d < impl::lesser(array.rank, impl::max_rank); ++d) {
    // gfortran gives an empty section a negative extent. But -1 at the end may be an assumed size, which is refused.
    const CFI_index_t extent = descriptor->dim[d].extent;
    array.extent[d] = extent == -1 && d == array.rank - 1 ? extent : impl::greater<CFI_index_t>(extent, 0);
    array.byte_stride[d] = descriptor->dim[d].sm;
  }
  AnyView view;
  if (const std::string mismatch = impl::try_view_of(array, view); !mismatch.empty())
    impl::throw_mismatch(name, mismatch);
  return view;
}

// Points a Fortran pointer at the View's elements, with bounds from 1, once earlier work is done. The pointer shares
// the View's ownership until Fortran calls `weft_release`. Throws, with `name`, unless its type and rank are the
// View's.
template <class Data, class... Properties>
void to_fortran(CFI_cdesc_t* pointer, const View<Data, Properties...>& view, std::string_view name) {
  using AnyView = View<Data, Properties...>;
  static_assert(impl::host_reaches(AnyView::memory_space::impl_kind),
                "weft::to_fortran: the host must be able to reach the View");
  static_assert(!std::is_const_v<typename AnyView::value_type>,
                "weft::to_fortran: a pointer's elements cannot be const");
  if (pointer == nullptr) impl::throw_mismatch(name, "is absent, but is needed");
  impl::fortran::point_at(*pointer, impl::LentView(view), name);
}

// Calls `body()`, and then waits for all work, since Fortran may use its arrays at once. Returns the status for the
// module's `weft_check`: 0, or that of an exception, whose message it keeps.
template <class Body>
int call_for_fortran(const Body& body) noexcept try {
  body();
  fence("weft::call_for_fortran");
  return 0;
} catch (...) {
  impl::wait_for_gpu_quietly();
  return impl::fortran::status_of_exception();
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
