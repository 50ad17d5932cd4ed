// The part of Print.hpp that needs no types.
#pragma once

#include <ostream>
#include <weft/Interop/Common/NumberType.hpp>
#include <weft/Memory/BitCopy.hpp>

namespace weft::impl {

// For elements that are not numbers.
using PrintElement = void (*)(std::ostream& out, const void* element);

void print_array(std::ostream& out, const RawArray& array, NumberType type, PrintElement print_element);

}  // namespace weft::impl
