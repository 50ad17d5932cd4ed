// Annotations that put a function or a lambda on the host, the device or both.
#pragma once

#include <weft/Config.hpp>

#if defined(__HIP__)
// HIP's headers before version 7 need this macro, which clang 22 has dropped.
#if __clang_major__ >= 22 && (defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__))
#define __AMDGCN_WAVEFRONT_SIZE 32
#elif __clang_major__ >= 22
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#include <hip/hip_runtime.h>
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define WEFT_IMPL_DEVICE_COMPILER
// Before a function that kernels call: compiles it for both the host and the device.
#define WEFT_FUNCTION __host__ __device__
#define WEFT_IMPL_DEVICE __device__
#else
#define WEFT_FUNCTION
#define WEFT_IMPL_DEVICE
#endif

// HIP's headers define the second macro under nvcc too.
#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#define WEFT_IMPL_AMD_PASS
#endif

#if defined(__CUDA_ARCH__) || defined(WEFT_IMPL_AMD_PASS)
#define WEFT_IMPL_DEVICE_PASS
#endif

// `WEFT_FUNCTION`, and `inline`.
#define WEFT_INLINE_FUNCTION WEFT_FUNCTION inline
// `WEFT_FUNCTION`, and inlined at every call, even without optimisation.
#define WEFT_FORCEINLINE_FUNCTION WEFT_FUNCTION inline __attribute__((always_inline))
// Starts a kernel's lambda, in place of `[=]`. It captures by value, and is compiled for the host and the device.
#define WEFT_LAMBDA [=] WEFT_FUNCTION
// As `WEFT_LAMBDA`, in a member function. It also copies `*this`, so the kernel can use the members.
#define WEFT_CLASS_LAMBDA [ =, *this ] WEFT_FUNCTION

#define WEFT_IMPL_PRAGMA(text) _Pragma(#text)
#define WEFT_IMPL_TEXT(...) #__VA_ARGS__
#define WEFT_IMPL_EXPANDED_TEXT(macro) WEFT_IMPL_TEXT(macro)

#ifdef WEFT_IMPL_DEVICE_PASS
#define WEFT_IMPL_DEVICE_UNROLL(count) WEFT_IMPL_PRAGMA(unroll count)
#else
#define WEFT_IMPL_DEVICE_UNROLL(count)
#endif

// Before a WEFT_FUNCTION template that may be given code of one side only.
#ifdef __NVCC__
#define WEFT_IMPL_FOR_EITHER_SIDE WEFT_IMPL_PRAGMA(nv_exec_check_disable)
#else
#define WEFT_IMPL_FOR_EITHER_SIDE
#endif

// Lets a kernel use the deduction guide that follows. From clang 22 every guide is for both sides, and may not say so.
#if defined(__HIP__) && __clang_major__ < 22
#define WEFT_IMPL_DEDUCTION_GUIDE WEFT_FUNCTION
#else
#define WEFT_IMPL_DEDUCTION_GUIDE
#endif

#if defined(__SANITIZE_THREAD__)
#define WEFT_IMPL_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define WEFT_IMPL_THREAD_SANITIZER
#endif
#endif

// nvcc does not pass this on to its host compiler.
#ifdef __NVCC__
#define WEFT_IMPL_HOST_UNROLL(count)
#else
#define WEFT_IMPL_HOST_UNROLL(count) WEFT_IMPL_PRAGMA(GCC unroll count)
#endif

// The first has g++ unroll an innermost loop, after the vectoriser has seen it. Clang unrolls small loops unasked. The
// second, as a statement of a loop, keeps g++ from vectorising it, or merging two iterations into one inner loop.
#if defined(__clang__) || defined(__CUDACC__)
#define WEFT_IMPL_GCC_UNROLL(count)
#define WEFT_IMPL_GCC_KEEP_APART()
#else
#define WEFT_IMPL_GCC_UNROLL(count) WEFT_IMPL_PRAGMA(GCC unroll count)
#define WEFT_IMPL_GCC_KEEP_APART() __asm__ volatile("")
#endif

// Keeps a short loop from being unrolled in full before the vectoriser sees it.
#define WEFT_IMPL_KEEP_LOOP WEFT_IMPL_GCC_UNROLL(2)
// Keeps what a vectorised loop leaves over as a loop. Unrolled, it works out every address anew for each iteration.
#define WEFT_IMPL_KEEP_REMAINDER WEFT_IMPL_GCC_UNROLL(1)

// Reports misuse from a function that runs on either side: `thrower` is called on the host; a device, which cannot
// throw, prints the printf-style message and stops the kernel.
#if defined(__CUDA_ARCH__)
#define WEFT_IMPL_FAIL(thrower, ...) (::printf(__VA_ARGS__), __trap())
#elif defined(WEFT_IMPL_AMD_PASS)
#define WEFT_IMPL_FAIL(thrower, ...) (::printf(__VA_ARGS__), __builtin_trap())
#elif defined(WEFT_SIM_CHECKS)
namespace weft::impl::sim {
// What the calling thread of a kernel does from here on is the host's work, and is not checked.
void kernel_failing() noexcept;
}  // namespace weft::impl::sim
#define WEFT_IMPL_FAIL(thrower, ...) (::weft::impl::sim::kernel_failing(), thrower)
#else
#define WEFT_IMPL_FAIL(thrower, ...) thrower
#endif
