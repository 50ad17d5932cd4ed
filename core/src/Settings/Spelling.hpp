// How far a name is from what may have been meant.
#pragma once

#include <cstddef>
#include <string_view>

namespace weft::impl {

// The fewest letters to insert, delete or change.
std::size_t edit_distance(std::string_view a, std::string_view b);

// From 0 to 1. Unlike the distance, it does not favour short names: "threads" is nearest to "num_threads".
double unlikeness(std::string_view a, std::string_view b);

}  // namespace weft::impl
