// What reports and checks know of one allocation or one View in scratch.
#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <vector>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Process/Shape.hpp>
#include <weft/Sim/Checker/Checks.hpp>

namespace weft::impl::sim {

// What fresh device memory and shared memory are filled with, so that reading them unwritten shows.
inline constexpr unsigned char poison = 0xCD;
// Poisoning all of a huge block would make it resident even if the program touches little of it.
inline constexpr std::size_t most_poisoned = std::size_t{64} << 20;

struct ArrayFacts {
  Address data = 0;
  std::size_t bytes = 0;
  std::string name;
  Shape shape{};
  ElementType type{};

  bool contains(Address address) const { return address - data < bytes; }
  // Such as: element (2, 5) of "grid".
  std::string place_of(Address address) const;
};

// A bit for each word of some poisoned memory. Code that is not instrumented, such as MPI, sets none; so memory counts
// as never written only if it also still holds the poison. For the same reason a bit may be lost between threads.
class WrittenWords {
 public:
  void reset(Address data, std::size_t bytes);

  // False once it is known that all are written.
  bool watches(Address address) const { return address - data_ < bytes_.load(std::memory_order_relaxed); }
  void mark(Address address, std::size_t bytes);
  // Only the words that lie wholly within.
  void unmark(Address address, std::size_t bytes);
  // Whether `read` lies in one element of `array`, of which no part was ever written. Copying a struct may read its
  // padding and its unused members.
  bool is_unwritten(const Access& read, const ArrayFacts& array) const;

 private:
  Address data_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
  mutable std::vector<unsigned char> bits_;
};

}  // namespace weft::impl::sim
