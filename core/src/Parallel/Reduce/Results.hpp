// Reads the result arguments of a reduction or a scan: what type each has, and where it goes.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/View/View.hpp>

namespace weft::impl {

[[noreturn]] void throw_unallocated_result(std::string_view kernel);
[[noreturn]] void throw_bad_value_count(std::string_view kernel, long long value_count, std::size_t room);

// `Argument` is as a forwarding reference deduces it.
template <class Argument>
constexpr auto find_result_value() {
  using Plain = std::remove_cvref_t<Argument>;
  if constexpr (is_reducer_v<Plain>) return std::type_identity<typename Plain::value_type>();
  else if constexpr (is_view_v<Plain>) return std::type_identity<typename Plain::value_type>();
  else if constexpr (std::is_lvalue_reference_v<Argument>)
    return std::type_identity<std::remove_reference_t<Argument>>();
  else return std::type_identity<const Plain>();
}

// Const if the result cannot be written.
template <class Argument>
using result_value_t = typename decltype(find_result_value<Argument>())::type;

template <class Argument>
constexpr bool is_single_value() {
  using Plain = std::remove_cvref_t<Argument>;
  if constexpr (is_view_v<Plain>) return Plain::traits::rank == 0;
  else return !std::is_array_v<Plain> && !std::is_pointer_v<Plain>;
}

template <class T, class Result>
constexpr bool holds_array_of() {
  if constexpr (is_view_v<Result>) return Result::traits::rank == 1 && std::is_same_v<typename Result::value_type, T>;
  else return std::is_same_v<std::decay_t<Result>, T*>;
}

template <class Space, class ResultView>
auto slot_of_view(std::string_view kernel, const ResultView& view) {
  constexpr MemoryKind kind = ResultView::memory_space::impl_kind;
  static_assert(Space::impl_is_gpu || host_reaches(kind),
                "weft: the result of a reduction or scan on the host cannot be in device memory");
  if (!view.is_allocated()) throw_unallocated_result(kernel);
  keep_if_recording(view.impl_owner().allocation());
  return ResultSlot<typename ResultView::value_type>{
      view.data(), Space::impl_is_gpu && gpu_reaches(kind) ? Side::device : Side::host, false, view.stride(0)};
}

template <class Space, class Argument>
auto slot_of(std::string_view kernel, Argument& argument) {
  if constexpr (is_reducer_v<Argument>) {
    auto slot = slot_of_view<Space>(kernel, argument.view());
    // The reducer's space says where its result lives. A variable that the host can reach is complete on return.
    if constexpr (requires { argument.references_scalar(); })
      if (argument.references_scalar() && host_reaches(decltype(argument.view())::memory_space::impl_kind))
        slot = {slot.data, Side::host, true, slot.stride};
    return slot;
  } else if constexpr (is_view_v<Argument>) {
    return slot_of_view<Space>(kernel, argument);
  } else {
    return ResultSlot<Argument>{&argument, Side::host, true};
  }
}

}  // namespace weft::impl
