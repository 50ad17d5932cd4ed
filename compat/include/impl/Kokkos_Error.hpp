// Private ways to fail that programs have come to use.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Assert.hpp>
#include <Kokkos_Macros.hpp>
#include <string>
#include <weft/Base/Error.hpp>

namespace Kokkos::Impl {

[[noreturn]] inline void throw_runtime_exception(const std::string& message) { throw weft::Error(message); }

}  // namespace Kokkos::Impl

#define WEFT_IMPL_SAFE_CALL(vendor, ...)                                                              \
  do {                                                                                                \
    if (const auto weft_status = (__VA_ARGS__); weft_status != vendor##Success)                       \
      ::Kokkos::Impl::throw_runtime_exception(                                                        \
          std::string(__FILE__ ":" WEFT_IMPL_EXPANDED_TEXT(__LINE__) ": " #__VA_ARGS__ " failed: ") + \
          vendor##GetErrorString(weft_status));                                                       \
  } while (false)

#ifdef KOKKOS_ENABLE_CUDA
#define KOKKOS_IMPL_CUDA_SAFE_CALL(...) WEFT_IMPL_SAFE_CALL(cuda, __VA_ARGS__)
#endif
#ifdef KOKKOS_ENABLE_HIP
#define KOKKOS_IMPL_HIP_SAFE_CALL(...) WEFT_IMPL_SAFE_CALL(hip, __VA_ARGS__)
#endif

#include <weft/Base/RestoreMacros.hpp>
