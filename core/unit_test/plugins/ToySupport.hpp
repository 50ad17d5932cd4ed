// What the tests of the toy plug-ins share. A platform stays once it is loaded, so each test has a process of its own.
#pragma once

#include "RuntimeSupport.hpp"

namespace weft::test::plugins {

using runtime::Matrix, runtime::Rank, runtime::StreamGraph;

inline std::string toy(const std::string& variant) { return WEFT_TOY_PLUGINS "/" + variant + ".so"; }

// Small whole numbers, so that sums are exact in any order.
template <class T>
std::vector<T> some_values(std::size_t count, int seed) {
  return tabulate(count, [=](int i) { return static_cast<T>(static_cast<int>(scramble(seed * 1000 + i) % 19) - 9); });
}

// The text in which the toy notes what it is asked to do.
inline std::string notes_of(const Platform& platform) {
  return contents<char>(Module::from_image(platform.device(0), "any").symbol("trace")).data();
}

}  // namespace weft::test::plugins
