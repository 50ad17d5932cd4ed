// Checks what a program gives an extension, and turns it into what the plug-in takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <weft/Graph/Recording.hpp>
#include <weft/Runtime/Extensions/Extensions.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::impl {

// Throws unless the platform has the extension.
PluginDriver& plugin_with(const runtime::Platform& platform, bool runtime::Extensions::* extension, const char* name);

WeftStream* plugin_stream(Internal& instance);
std::int32_t plugin_type(PluginElement element);

// Of two factors of the size of `role`. Throws if it overflows.
std::size_t size_product(std::size_t a, std::size_t b, std::string_view role);

// The part of a Buffer that a call uses: `runs` runs of `length` elements, `stride` elements apart.
struct BufferPart {
  runtime::Buffer buffer;
  std::size_t element_bytes;
  std::size_t length;
  std::size_t runs = 1;
  std::size_t stride = 0;

  bool is_empty() const { return length == 0 || runs == 0; }
  std::uintptr_t start(std::size_t run) const {
    return reinterpret_cast<std::uintptr_t>(buffer.data()) + run * stride * element_bytes;
  }
  std::uintptr_t end(std::size_t run) const { return start(run) + length * element_bytes; }

  bool overlaps(const BufferPart& other) const;
  // Throws unless the stream's device can use all of it. `role` names it in messages.
  WeftAddress locate(PluginDriver& driver, const runtime::Stream& stream, const std::string& role,
                     bool is_written) const;
};

// Makes `call(table, stream)` now or, if this thread is recording on the stream, when the graph is captured. The graph
// then holds `used`.
template <class Used, class Call>
void queue_on_plugin(PluginDriver& driver, const runtime::Stream& stream, const char* name, const Used& used,
                     const Call& call) {
  call_in_order(stream.impl_internal(), name, Replay::captured, [&driver, name, used, call](Internal& on) {
    static_cast<void>(used);
    driver.check(call(driver.table(), plugin_stream(on)), std::string("run ") + name);
  });
}

}  // namespace weft::impl
