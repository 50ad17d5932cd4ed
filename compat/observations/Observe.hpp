// Small programs in the Kokkos spelling that print what a program can observe. Each runs in a process of its own.
// What they print must not depend on the back end, the number of threads or the machine.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace observations {

enum class Start : std::uint8_t { initialized, uninitialized };

bool add_program(const char* file, const char* name, const char* difference, Start start, void (*body)());

void print(std::string_view what, const std::string& value);
std::string number_text(double value, int digits);

// Numbers, strings, and ranges of them. Floating point loses its last digits, which may differ.
template <class T>
std::string text(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<long long>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return number_text(static_cast<double>(value), std::is_same_v<T, float> ? 5 : 12);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return '"' + std::string(value) + '"';
  } else {
    std::string list;
    for (const auto& element : value) list += (list.empty() ? "" : " ") + text(element);
    return '[' + list + ']';
  }
}

// One observation.
template <class... Values>
void see(std::string_view what, const Values&... values) {
  std::string line;
  ((line += (line.empty() ? "" : ", ") + text(values)), ...);
  print(what, line);
}

// The elements of a contiguous View of rank 1, in any space.
template <class AnyView>
std::string elements(const AnyView& view) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  std::string list;
  for (std::size_t i = 0; i < host.extent(0); ++i) list += (i == 0 ? "" : " ") + text(host(i));
  return list;
}

}  // namespace observations

#define SEE(...) observations::see(#__VA_ARGS__, __VA_ARGS__)

#define OBSERVE_PROGRAM(Name, difference, start)                                                          \
  void observe_##Name();                                                                                  \
  [[maybe_unused]] const bool added_##Name =                                                              \
      observations::add_program(__FILE__, #Name, difference, observations::Start::start, observe_##Name); \
  void observe_##Name()

// Each is followed by a body. One that throws or aborts ends with the observation "stops".
#define OBSERVE(Name) OBSERVE_PROGRAM(Name, nullptr, initialized)
#define OBSERVE_BEFORE_INITIALIZE(Name) OBSERVE_PROGRAM(Name, nullptr, uninitialized)
// Weft differs on purpose. `topic` is the row of docs/from-kokkos.md that gives the reason.
#define OBSERVE_DIFFERENCE(Name, topic) OBSERVE_PROGRAM(Name, topic, initialized)
// The same, but only from Kokkos 4, and also from what Weft does for 5.
#if KOKKOS_VERSION < 50000
#define OBSERVE_CORNER_OF_4(Name) OBSERVE_DIFFERENCE(Name, "Kokkos 4's corners")
#else
#define OBSERVE_CORNER_OF_4(Name) OBSERVE(Name)
#endif
