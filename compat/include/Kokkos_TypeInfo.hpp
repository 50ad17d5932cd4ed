#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <array>
#include <string_view>
#include <utility>

namespace Kokkos::Impl {

// g++ writes "... [with Named = NAME]", and clang "... [Named = NAME]".
template <class Named>
constexpr auto signature_with() {
  return __PRETTY_FUNCTION__;
}

template <class T>
struct TypeInfo {
  // As the compiler writes it.
  static constexpr std::string_view name() noexcept {
    constexpr std::string_view signature = signature_with<T>();
    constexpr std::size_t first = signature.find("= ") + 2;
    return signature.substr(first, signature.rfind(']') - first);
  }
};

}  // namespace Kokkos::Impl

#include <weft/Base/RestoreMacros.hpp>
