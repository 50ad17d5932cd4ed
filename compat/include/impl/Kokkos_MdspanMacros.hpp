// The macros with which programs write layouts and accessors for Kokkos' mdspan.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Base/Macros.hpp>

// Programs test these to choose between m[i, j] and m(i, j).
#ifndef MDSPAN_USE_BRACKET_OPERATOR
#ifdef __cpp_multidimensional_subscript
#define MDSPAN_USE_BRACKET_OPERATOR 1
#else
#define MDSPAN_USE_BRACKET_OPERATOR 0
#endif
#endif
#ifndef MDSPAN_USE_PAREN_OPERATOR
#define MDSPAN_USE_PAREN_OPERATOR 1
#endif

#define MDSPAN_IMPL_STANDARD_NAMESPACE Kokkos
#define MDSPAN_IMPL_PROPOSED_NAMESPACE Experimental

#define MDSPAN_CXX_STD_14 201402L
#define MDSPAN_CXX_STD_17 201703L
#define MDSPAN_CXX_STD_20 202002L
#define MDSPAN_CXX_STD_23 202100L
#define MDSPAN_HAS_CXX_14 1
#define MDSPAN_HAS_CXX_17 1
#define MDSPAN_HAS_CXX_20 1
#define MDSPAN_HAS_CXX_23 (__cplusplus >= MDSPAN_CXX_STD_23)

#define MDSPAN_FUNCTION WEFT_FUNCTION
#define MDSPAN_INLINE_FUNCTION WEFT_INLINE_FUNCTION
#define MDSPAN_FORCE_INLINE_FUNCTION WEFT_FORCEINLINE_FUNCTION
#define MDSPAN_INLINE_FUNCTION_DEFAULTED
#define MDSPAN_DEDUCTION_GUIDE WEFT_IMPL_DEDUCTION_GUIDE
#define MDSPAN_CONDITIONAL_EXPLICIT(condition) explicit(condition)
#define MDSPAN_INSTANTIATE_ONLY_IF_USED template <class = void>

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration
#define WEFT_IMPL_AS_GIVEN(...) __VA_ARGS__
#define MDSPAN_FUNCTION_REQUIRES(specifiers, name, parameters, qualifiers, condition) \
  WEFT_IMPL_AS_GIVEN specifiers name parameters qualifiers requires(condition)

// Takes template parameters, and last a condition. Each scan of the text takes one argument off the list.
#define MDSPAN_TEMPLATE_REQUIRES(first, ...) \
  template <first WEFT_IMPL_SCAN(WEFT_IMPL_SCAN(WEFT_IMPL_SCAN(WEFT_IMPL_HEAD_REST(__VA_ARGS__))))
#define WEFT_IMPL_SCAN(...) WEFT_IMPL_SCAN_3(WEFT_IMPL_SCAN_3(WEFT_IMPL_SCAN_3(__VA_ARGS__)))
#define WEFT_IMPL_SCAN_3(...) WEFT_IMPL_AS_GIVEN(WEFT_IMPL_AS_GIVEN(__VA_ARGS__))
#define WEFT_IMPL_HEAD_REST(next, ...) \
  WEFT_IMPL_HEAD_PART##__VA_OPT__(_NOT_LAST)(next) __VA_OPT__(WEFT_IMPL_HEAD_AGAIN WEFT_IMPL_NO_ARGUMENTS(__VA_ARGS__))
#define WEFT_IMPL_HEAD_AGAIN() WEFT_IMPL_HEAD_REST
#define WEFT_IMPL_NO_ARGUMENTS ()
#define WEFT_IMPL_HEAD_PART_NOT_LAST(parameter) , parameter
#define WEFT_IMPL_HEAD_PART(condition) MDSPAN_CLOSE_ANGLE_REQUIRES(condition)
#define MDSPAN_CLOSE_ANGLE_REQUIRES(condition) > requires(condition)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#include <weft/Base/RestoreMacros.hpp>
