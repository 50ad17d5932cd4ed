#include <bit>
#include <weft/Base/LabelText.hpp>

namespace weft::impl {
namespace {

struct Character {
  std::size_t bytes;  // 0 if the text does not start with one
  char32_t code;
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {1, lead};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  char32_t code = lead & (0x7FU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    code = code << 6 | static_cast<char32_t>(next & 0x3F);
  }
  constexpr char32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least_of_length[bytes] || code > 0x10FFFF || is_surrogate ? Character{} : Character{bytes, code};
}

void append_hex(std::string& out, std::string_view prefix, unsigned char byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  out.append(prefix).append({digits[byte / 16], digits[byte % 16]});
}

void append_escaped(std::string& out, std::string_view label, bool as_json) {
  while (!label.empty()) {
    const auto [bytes, code] = first_character(label);
    const std::string_view taken = label.substr(0, bytes == 0 ? 1 : bytes);
    label.remove_prefix(taken.size());
    if (bytes == 0) {
      append_hex(out, as_json ? "\\\\x" : "\\x", static_cast<unsigned char>(taken[0]));
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      append_hex(out, as_json ? "\\u00" : "\\x", static_cast<unsigned char>(code));
    } else {
      if (code == '\\' || (as_json && code == '"')) out += '\\';
      out += taken;
    }
  }
}

}  // namespace

void append_json(std::string& out, std::string_view label) {
  out += '"';
  append_escaped(out, label, true);
  out += '"';
}

void append_printable(std::string& out, std::string_view label) { append_escaped(out, label, false); }

}  // namespace weft::impl
