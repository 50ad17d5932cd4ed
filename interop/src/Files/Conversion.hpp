// Between kinds of number, in the host's memory.
#pragma once

#include <weft/Interop/Common/NumberType.hpp>

namespace weft::impl {

// Whether every value of one is a value of the other.
bool converts_without_loss(NumberType from, NumberType to);
// For types that do.
void convert_numbers(NumberType to_type, void* to, NumberType from_type, const void* from, std::size_t count);
void swap_byte_order(NumberType type, void* numbers, std::size_t count);

}  // namespace weft::impl
