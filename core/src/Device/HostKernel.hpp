// For the source of a shared library that the Host and Sim platforms load as a module. It needs no library of Weft's.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <weft/Device/Modules/LoadedModule.hpp>

namespace weft {
namespace runtime {

// A kernel's first parameter: the thread that it is called for.
struct KernelThread {
  Extents block;        // its block's position in the grid, from 0
  Extents blocks;       // the grid's extents
  Extents thread;       // its position in the block, from 0
  Extents threads;      // the block's extents
  void* shared_memory;  // the block's, of the launch's `shared_bytes`

  // Waits for every thread of the block.
  void barrier() const { impl_barrier(impl_context); }

  void (*impl_barrier)(void* context);
  void* impl_context;
};

}  // namespace runtime

namespace impl {

// What WEFT_EXPORT_KERNEL defines. A change to it or to KernelThread takes a new version. The macro's table is a static
// variable because a library with an inline one cannot be unloaded. Its export is not const, or HIP would make a copy
// for the device.
struct ExportedKernel {
  static constexpr std::uint32_t current_version = 1;

  std::uint32_t version;
  std::uint32_t parameter_count;
  const runtime::KernelParameter* parameters;
  // The arguments follow one another without padding.
  void (*run)(const runtime::KernelThread& thread, const unsigned char* arguments);
};

template <auto Function, class = decltype(Function)>
struct KernelExport {
  static_assert(sizeof(Function) == 0,
                "WEFT_EXPORT_KERNEL: a kernel is a void function of a const KernelThread& and values");
};

template <auto Function, class... Parameters, bool IsNoexcept>
struct KernelExport<Function, void (*)(const runtime::KernelThread&, Parameters...) noexcept(IsNoexcept)> {
  static_assert((std::is_trivially_copyable_v<Parameters> && ...),
                "WEFT_EXPORT_KERNEL: a kernel's parameters must be trivially copyable values, not references");

  template <class T>
  static T take(const unsigned char*& next) {
    alignas(T) unsigned char bytes[sizeof(T)];
    std::memcpy(bytes, next, sizeof(T));
    next += sizeof(T);
    return __builtin_bit_cast(T, bytes);
  }

  static void run(const runtime::KernelThread& thread, [[maybe_unused]] const unsigned char* next) {
    // Braces evaluate from left to right.
    std::apply([&](const auto&... values) { Function(thread, values...); },
               std::tuple<Parameters...>{take<Parameters>(next)...});
  }

  static constexpr ExportedKernel describe(const runtime::KernelParameter* parameters) {
    return {ExportedKernel::current_version, sizeof...(Parameters), parameters, run};
  }

  struct Table {
    runtime::KernelParameter entries[sizeof...(Parameters) + 1] = {
        {sizeof(Parameters),
         std::is_pointer_v<Parameters> ? runtime::KernelParameter::pointer : runtime::KernelParameter::value}...};
  };
};

}  // namespace impl
}  // namespace weft

// Follows a function at namespace scope, and makes it a kernel of that name. The function returns nothing, and takes a
// `const KernelThread&` and then trivially copyable values.
#define WEFT_EXPORT_KERNEL(function)                                                             \
  extern "C" [[gnu::visibility("default")]] ::weft::impl::ExportedKernel weft_kernel_##function; \
  static constexpr ::weft::impl::KernelExport<&function>::Table weft_parameters_of_##function{}; \
  constinit ::weft::impl::ExportedKernel weft_kernel_##function =                                \
      ::weft::impl::KernelExport<&function>::describe(weft_parameters_of_##function.entries)

#include <weft/Base/RestoreMacros.hpp>
