// Labels may hold any bytes. These append one as valid UTF-8, with \xNN for each byte that is not part of a character.
#pragma once

#include <string>
#include <string_view>

namespace weft::impl {

// In quotes. A label that is valid UTF-8 reads back as it was.
void append_json(std::string& out, std::string_view label);
// For a terminal: control characters become \xNN too, and a backslash is doubled.
void append_printable(std::string& out, std::string_view label);

}  // namespace weft::impl
