// Printing and stopping from either side, and code for one side only.
#pragma once

#include <cstdio>
#include <type_traits>
#include <weft/Base/Macros.hpp>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Numerics/Half.hpp>

namespace weft {
namespace impl {
[[noreturn]] void abort_on_host(const char* message);
}

// The format is a parameter here, so the compiler cannot check it.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
// Prints to standard output from the host or a kernel, as the C function does. A half is passed as a `float`.
template <class... Arguments>
WEFT_FORCEINLINE_FUNCTION void printf(const char* format, Arguments... arguments) {
  ::printf(format, static_cast<impl::working_t<Arguments>>(arguments)...);
}
#pragma GCC diagnostic pop

// Prints the message, and ends the process. In a kernel on CUDA or HIP it faults the kernel; on CUDA the next call
// reports that.
[[noreturn]] WEFT_FORCEINLINE_FUNCTION void abort(const char* message) {
  WEFT_IMPL_FAIL(impl::abort_on_host(message), "%s\n", message);
  __builtin_unreachable();
}

}  // namespace weft

// Calls `weft::abort` with the file, the line and the condition if that is false, on the host or in a kernel. Under
// `NDEBUG` it evaluates nothing, unless Weft was built with `Weft_ENABLE_ASSERTIONS`.
#if defined(NDEBUG) && !defined(WEFT_ENABLE_ASSERTIONS)
#define WEFT_ASSERT(...) static_cast<void>(0)
#else
#define WEFT_ASSERT(...)                \
  ((__VA_ARGS__) ? static_cast<void>(0) \
                 : ::weft::abort(__FILE__ ":" WEFT_IMPL_EXPANDED_TEXT(__LINE__) ": assertion failed: " #__VA_ARGS__))
#endif

// The code as a block, less the parentheses if one pair encloses all of it.
#define WEFT_IMPL_BLOCK(...) WEFT_IMPL_BLOCK_FOR(WEFT_IMPL_DROP __VA_ARGS__)(__VA_ARGS__)
#define WEFT_IMPL_DROP(...)
#define WEFT_IMPL_BLOCK_FOR(...) WEFT_IMPL_BLOCK_FOR_REST(__VA_ARGS__)
#define WEFT_IMPL_BLOCK_FOR_REST(...) WEFT_IMPL_FIRST(__VA_OPT__(WEFT_IMPL_BRACED, ) WEFT_IMPL_UNWRAPPED, )
#define WEFT_IMPL_FIRST(first, ...) first
#define WEFT_IMPL_UNWRAPPED(code) WEFT_IMPL_BRACED code
#define WEFT_IMPL_BRACED(...) {__VA_ARGS__}

// `WEFT_IF_ON_HOST` runs its statements only on the host, and `WEFT_IF_ON_DEVICE` only in a GPU's kernel. Statements
// that have a comma go in double parentheses. Sim compiles both sides in one pass, so there the choice is made at run
// time.
#if defined(WEFT_ENABLE_SIM)
#define WEFT_IF_ON_HOST(code) \
  if (std::is_constant_evaluated() || !::weft::impl::plays_device()) WEFT_IMPL_BLOCK(code)
#define WEFT_IF_ON_DEVICE(code) \
  if (!std::is_constant_evaluated() && ::weft::impl::plays_device()) WEFT_IMPL_BLOCK(code)
#elif defined(WEFT_IMPL_DEVICE_PASS)
#define WEFT_IF_ON_HOST(code) \
  {                           \
  }
#define WEFT_IF_ON_DEVICE(code) WEFT_IMPL_BLOCK(code)
#else
#define WEFT_IF_ON_HOST(code) WEFT_IMPL_BLOCK(code)
#define WEFT_IF_ON_DEVICE(code) \
  {                             \
  }
#endif
