// The reductions that a collective can make, and how Weft holds a collective, a send or a receive without its types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Atomics/AtomicWord.hpp>
#include <weft/Distributed/Team.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Numerics/Complex.hpp>

namespace weft::distributed {

// How a collective combines the PEs' elements. Floating-point results depend on the number of PEs.
enum class Reduce : std::uint8_t {
  sum,      // of integers, which wrap, or of real or complex numbers
  product,  // of integers, real numbers or complex ones
  min,      // the least of integers or real numbers
  max,      // the greatest of integers or real numbers
  bit_and,  // `&` of integers
  bit_or,   // `|` of integers
  bit_xor,  // `^` of integers
};

}  // namespace weft::distributed

namespace weft::impl::dist {

// With the size of an element, it names the type.
enum class Arithmetic : std::uint8_t { none, signed_integer, unsigned_integer, real, complex };

template <class T>
constexpr Arithmetic arithmetic_of() {
  if (is_plain_integer<T>) return std::is_signed_v<T> ? Arithmetic::signed_integer : Arithmetic::unsigned_integer;
  if (std::is_same_v<T, float> || std::is_same_v<T, double>) return Arithmetic::real;
  if (std::is_same_v<T, complex<float>> || std::is_same_v<T, complex<double>>) return Arithmetic::complex;
  return Arithmetic::none;
}

constexpr bool is_reduction(Operation operation) {
  return operation == Operation::reduce || operation == Operation::all_reduce || operation == Operation::reduce_scatter;
}

struct Call {
  Operation operation;
  distributed::Team team;
  RawArray to{};
  RawArray from{};
  int pe = 0;  // the root, or the peer
  distributed::Reduce reduce = distributed::Reduce::sum;
  Arithmetic arithmetic = Arithmetic::none;
  int tag = 0;  // keeps each halo's messages apart from the others', and from the program's
};

// Calls that have been started.
class Flight {
 public:
  virtual ~Flight() = default;
  // Orders their results before whatever is queued on the instance next.
  virtual void finish() = 0;
};

// Throws for the mistakes that concern no other member of a collective. The next two take calls that have passed.
void check_locally(const Call& call);
void run_call(Internal& instance, const Call& call);
// The instance and the calls must outlive the result, which the caller owns.
Flight* start_calls(Internal& instance, const Call* calls, std::size_t count);

[[noreturn]] void throw_bad_group_state(const char* call, bool is_started);

}  // namespace weft::impl::dist
