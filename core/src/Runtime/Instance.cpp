#include <atomic>
#include <weft/Base/Message.hpp>
#include <weft/Runtime/Instance.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {
namespace {
std::atomic<std::uint32_t> instances_made{0};
}

Instance::Instance(const char* space_name, bool is_gpu)
    : space_name_(space_name), is_gpu_(is_gpu), id_(++instances_made) {}

void Instance::fence(std::string_view label) {
  const ToolScope scope(Activity::fence, label, this);
  try {
    wait();
  } catch (const Error&) {
    rethrow_during("waiting at the fence", label);
  }
}

}  // namespace weft::impl
