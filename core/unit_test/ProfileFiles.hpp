// For the tests of what the profiler writes.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <sstream>

#include "Support.hpp"

namespace weft::test {

inline std::string take_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  std::remove(path.c_str());
  return text.str();
}

inline std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

inline std::string own_file_stem() { return testing::TempDir() + "weft-trace-" + std::to_string(getpid()); }

}  // namespace weft::test
