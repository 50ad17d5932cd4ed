#pragma once

#include <string>
#include <typeinfo>
#include <weft/Device/Launch.hpp>

namespace weft::impl {

// A KernelCall with copies of what it refers to. Assigning to it reuses their memory.
struct HeldLaunch {
  KernelEntry entry = nullptr;
  LaunchShape shape;
  std::string kernel, body, label;
  const std::type_info* functor = nullptr;  // names a kernel that has no label

  void assign(const KernelCall& from, const std::type_info* functor_type) {
    entry = from.entry;
    shape = from.shape;
    kernel.assign(static_cast<const char*>(from.arguments.kernel.data), from.arguments.kernel.bytes);
    body.assign(static_cast<const char*>(from.arguments.body.data), from.arguments.body.bytes);
    label = from.arguments.label;
    functor = functor_type;
  }

  KernelCall call() const {
    return {entry, shape, {{kernel.data(), kernel.size()}, {body.data(), body.size()}, label}};
  }

  bool operator==(const HeldLaunch&) const = default;
};

}  // namespace weft::impl
