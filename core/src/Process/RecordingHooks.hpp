// What the layers below the graphs ask about a thread that is recording one. Graph/ defines these.
#pragma once

#include <string_view>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// Whether this thread is recording its calls on the instance.
bool is_recording(const Internal& instance) noexcept;
// Throws if it is, or if the instance is one that a graph captures from. `action` is a noun phrase.
void refuse_if_recording(const Internal& instance, std::string_view action);
// Throws if this thread records or captures, on any instance.
void refuse_during_any_recording(std::string_view action);
// While this thread records or captures, the graph becomes an owner of the record, which may be null.
void keep_if_recording(SharedRecord* record);

}  // namespace weft::impl
