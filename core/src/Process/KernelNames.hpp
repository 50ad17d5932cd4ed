// What a kernel with no label is called.
#pragma once

#include <string_view>
#include <typeinfo>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

struct CallSite {
  const char* function = nullptr;
  const char* file = nullptr;
  int line = 0;

  // As a default argument, it gives the place of the call.
  static constexpr CallSite here(const char* in_function = __builtin_FUNCTION(), const char* in_file = __builtin_FILE(),
                                 int at_line = __builtin_LINE()) {
    return {in_function, in_file, at_line};
  }
};

inline bool wants_kernel_names() { return sim::has_checks || active_tool != nullptr; }

[[gnu::cold]] void keep_call_site(CallSite site, const std::type_info* functor) noexcept;

// The site goes to this thread's next `take_kernel_names`, if that is for the same functor.
template <class Functor>
void note_call_site(const CallSite& site) {
  if (wants_kernel_names()) [[unlikely]]
    keep_call_site(site, type_for_tools<Functor>());
}

// Both last as long as the process.
struct KernelNames {
  std::string_view types;     // tool libraries take this as the kernel's identity
  std::string_view readable;  // such as: solve (cg.cpp:41)
};

KernelNames take_kernel_names(const std::type_info* functor, const std::type_info* tag) noexcept;
// The `types` alone.
std::string_view label_from_types(const std::type_info* functor) noexcept;

}  // namespace weft::impl
