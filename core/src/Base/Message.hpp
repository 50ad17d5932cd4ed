// Builds error messages. For .cpp files only: the streams are too costly for public headers.
#pragma once

#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <weft/Base/Error.hpp>

namespace weft::impl {

template <class... Parts>
[[gnu::noinline]] std::string concatenate(const Parts&... parts) {
  std::ostringstream text;
  text.exceptions(std::ios::badbit);   // or else the text would be cut short when memory runs out
  text.imbue(std::locale::classic());  // the program's may group digits, and some of this text is read back
  (text << ... << parts);
  return text.str();
}

inline std::string quote(std::string_view label) {
  return label.empty() ? "(unlabelled)" : concatenate('"', label, '"');
}

template <class Exception = Error, class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Exception(concatenate("weft: ", parts...));
}

// Call from a handler of Error: throws it again, as the same type, saying what was being done.
[[noreturn]] void rethrow_during(std::string_view action, std::string_view label);

}  // namespace weft::impl
