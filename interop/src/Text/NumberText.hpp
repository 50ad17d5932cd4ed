// Numbers as numpy prints them.
#pragma once

#include <string>
#include <vector>
#include <weft/Interop/Common/NumberType.hpp>

namespace weft::impl {

// Those of one array, which get a form and a width in common.
std::vector<std::string> texts_of_numbers(NumberType type, const void* numbers, std::size_t count);
// One by itself, with all the digits that tell it from its neighbours.
std::string text_of_number(NumberType type, const void* number);

}  // namespace weft::impl
