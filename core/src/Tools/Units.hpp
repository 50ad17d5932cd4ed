// Quantities as the profiler shows them.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>

namespace weft::impl {

// For text of fewer than 200 bytes.
template <class... Values>
std::string formatted(const char* format, Values... values) {
  std::array<char, 200> text{};
  std::snprintf(text.data(), text.size(), format, values...);
  return text.data();
}

// Such as: 1.25 ms; 3.00 MiB; 12,000; 41.7.
std::string time_text(double nanoseconds);
inline std::string time_text(std::int64_t nanoseconds) { return time_text(static_cast<double>(nanoseconds)); }
std::string bytes_text(std::uint64_t bytes);
std::string count_text(std::uint64_t count);
std::string percent_text(std::int64_t part, std::int64_t whole);

}  // namespace weft::impl
