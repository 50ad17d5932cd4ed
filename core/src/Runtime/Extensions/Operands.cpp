#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Runtime/Extensions/Operands.hpp>
#include <weft/Runtime/Registry.hpp>

namespace weft::impl {

PluginDriver& plugin_with(const runtime::Platform& platform, bool runtime::Extensions::* extension, const char* name) {
  if (!(runtime::extensions_of(platform).*extension))
    fail("the platform ", platform.name(), " has no ", name, " extension");
  return static_cast<PluginDriver&>(platform.impl_record().driver());
}

WeftStream* plugin_stream(Internal& instance) {
  return PluginDriver::handle_of(instance.open_stream(Priority::normal).stream());
}

std::int32_t plugin_type(PluginElement element) {
  if (element.is_real) return element.bytes == 4 ? WEFT_TYPE_FLOAT : WEFT_TYPE_DOUBLE;
  return element.bytes == 4 ? WEFT_TYPE_INT32 : WEFT_TYPE_INT64;
}

std::size_t size_product(std::size_t a, std::size_t b, std::string_view role) {
  if (__builtin_mul_overflow(a, b, &a)) fail(role, " is larger than any memory");
  return a;
}

bool BufferPart::overlaps(const BufferPart& other) const {
  if (is_empty() || other.is_empty()) return false;
  for (std::size_t own = 0, others = 0; own < runs && others < other.runs;) {
    if (end(own) <= other.start(others)) ++own;
    else if (other.end(others) <= start(own)) ++others;
    else return true;
  }
  return false;
}

WeftAddress BufferPart::locate(PluginDriver& driver, const runtime::Stream& stream, const std::string& role,
                               bool is_written) const {
  std::size_t bytes = 0;
  if (!is_empty() &&
      (__builtin_mul_overflow(runs - 1, stride, &bytes) || __builtin_add_overflow(bytes, length, &bytes) ||
       __builtin_mul_overflow(bytes, element_bytes, &bytes)))
    fail(role, " is larger than any memory");
  if (is_written) buffer.impl_require_writable(bytes, role);
  else buffer.impl_require_readable(bytes, role);
  if (start(0) % element_bytes != 0) fail(role, " is not aligned for elements of ", element_bytes, " bytes");
  return driver.addresses().locate(buffer.address_on(stream.device()), bytes);
}

}  // namespace weft::impl
