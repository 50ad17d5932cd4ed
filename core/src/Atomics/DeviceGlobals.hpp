// What any kernel may need of its device, without being passed it.
#pragma once

#include <cstdint>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

struct DeviceGlobals {
  unsigned* locks = nullptr;                      // see LockArray.hpp
  const std::uint32_t* ordinary_pages = nullptr;  // see OrdinaryMemory.hpp; null if the device needs no table
};

// A device variable of one translation unit.
struct DeviceSymbol {
  void* address;              // as the host's code knows it
  const char* architectures;  // that the file was compiled for: "800,900" or "gfx90a,gfx1030"
};

// Each translation unit has DeviceGlobals of its own. Where a kernel may call another's code, each registers them, and
// the GPU back end sets those that are new before it launches any kernel.
class RegisteredGlobals {
 public:
  explicit RegisteredGlobals(DeviceSymbol symbol);
  RegisteredGlobals(const RegisteredGlobals&) = delete;
  RegisteredGlobals& operator=(const RegisteredGlobals&) = delete;
  ~RegisteredGlobals();

  // How many have ever been made.
  static std::uint64_t count() { return __atomic_load_n(&count_, __ATOMIC_RELAXED); }
  // Calls `set(symbol, context)` for those made after the first `already_set`, and returns the new count.
  static std::uint64_t set_after(std::uint64_t already_set, void (*set)(DeviceSymbol symbol, void* context),
                                 void* context);

 private:
  static std::uint64_t count_;

  DeviceSymbol symbol_;
  std::uint64_t number_;
  RegisteredGlobals* older_;
};

// A translation unit that a device compiler compiled. A device loads it, and gets its globals, at the first launch of
// one of its own kernels, so the files that a run does not use cost nothing.
struct DeviceFile {
  DeviceSymbol globals;
  std::uint64_t state_by_device[16] = {};  // DeviceContext's
};

#if defined(WEFT_IMPL_DEVICE_COMPILER) || defined(WEFT_ENABLE_SIM)
static WEFT_IMPL_DEVICE DeviceGlobals device_globals;
#ifdef __CUDA_ARCH_LIST__
[[maybe_unused]] static DeviceFile this_device_file{{&device_globals, WEFT_IMPL_EXPANDED_TEXT(__CUDA_ARCH_LIST__)}};
#else
[[maybe_unused]] static DeviceFile this_device_file{{&device_globals, WEFT_IMPL_GPU_ARCHITECTURE_NAMES}};
#endif
#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__) || defined(WEFT_ENABLE_SIM)
static RegisteredGlobals registered_globals(this_device_file.globals);
#endif
#endif

}  // namespace weft::impl
