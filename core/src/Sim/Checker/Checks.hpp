// Which checks are on, and how a finding ends the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <weft/Settings/Settings.hpp>

namespace weft::impl::sim {

enum class Check : std::uint8_t {
  device_memory,
  host_memory,
  fence,
  race,
  barrier,
  unwritten,
  bounds,
  freed,
  stale,
  nan
};

// Throws Error for a name that is not a check's.
void choose_checks(const InitializationSettings& settings);

extern unsigned enabled_checks;
inline bool is_on(Check check) { return (enabled_checks >> static_cast<int>(check) & 1) != 0; }

using Address = std::uintptr_t;

template <class T = unsigned char>
T* pointer_to(Address address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}
inline Address address_of(const volatile void* pointer) { return reinterpret_cast<Address>(pointer); }

// A volatile access counts as an atomic one. An update reads and writes.
enum class Action : std::uint8_t { read, write, volatile_read, atomic_read, atomic_write, atomic_update };

struct Access {
  Address address;
  std::size_t bytes;
  Action action;
  const void* code;  // just after the call that announced it; null for the driver's copies

  bool reads() const { return action != Action::write && action != Action::atomic_write; }
  bool writes() const { return action == Action::write || action >= Action::atomic_write; }
  bool is_atomic() const { return action > Action::write; }
  const char* verb() const { return writes() ? "writes" : "reads"; }
};

// Prints the report and aborts, so that a debugger stops at the access.
[[noreturn]] void report(Check check, const std::string& finding, const std::string& fix, const void* code = nullptr);

}  // namespace weft::impl::sim
