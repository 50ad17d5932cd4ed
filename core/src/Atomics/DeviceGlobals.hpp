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

// Without relocatable device code, each translation unit has device variables of its own. So each registers its
// DeviceGlobals, and the GPU back end sets those that are new before it launches a kernel.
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

#if defined(WEFT_IMPL_DEVICE_COMPILER) || defined(WEFT_ENABLE_SIM)
static WEFT_IMPL_DEVICE DeviceGlobals device_globals;
#ifdef __CUDA_ARCH_LIST__
static RegisteredGlobals registered_globals({&device_globals, WEFT_IMPL_EXPANDED_TEXT(__CUDA_ARCH_LIST__)});
#else
static RegisteredGlobals registered_globals({&device_globals, WEFT_IMPL_GPU_ARCHITECTURE_NAMES});
#endif
#endif

}  // namespace weft::impl
