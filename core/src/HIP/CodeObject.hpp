// Reads AMD's code objects, for what HIP does not tell or does not check. Each function throws if the bytes are cut
// short or of another kind; `what` names them in the message.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace weft::impl {

// Where a parameter lies in the block of a kernel's arguments.
struct ArgumentSlot {
  std::size_t offset = 0;
  std::size_t bytes = 0;
  bool is_pointer = false;
};

// By the kernels' names, without the arguments that the runtime adds.
using KernelSlots = std::map<std::string, std::vector<ArgumentSlot>>;

// Both are a processor, and then features such as :xnack-. Code that does not name a feature works either way.
bool target_suits(std::string_view target, std::string_view device);

// The part of clang's bundle that suits a device such as gfx90a:sramecc+:xnack-, or the image itself if it is no
// bundle.
std::string_view choose_code_object(std::string_view image, std::string_view device, std::string_view what);

KernelSlots read_kernel_slots(std::string_view code_object, std::string_view what);

}  // namespace weft::impl
