// What this PE has called, and how many bytes that moved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>

namespace weft::distributed {

// The kinds of call that are counted. The non-blocking forms count with the others, and a call by a whole team counts
// once.
enum class Operation : std::uint8_t {
  put,              // `Context::put` and `put_value`
  get,              // `Context::get` and `get_value`
  put_signal,       // `Context::put_signal`
  atomic,           // any atomic of a Context
  wait_until,       // `Context::wait_until`, but not `test`
  fence,            // `Context::fence`
  quiet,            // `Context::quiet`
  create_context,   // either form of `create_context`
  destroy_context,  // `destroy` of a Context
  barrier,          // the collective `barrier`
  broadcast,        // the collective `broadcast`, on the root or not
  reduce,           // the collective `reduce`, on the root or not
  all_reduce,       // the collective `all_reduce`
  all_gather,       // the collective `all_gather`
  reduce_scatter,   // the collective `reduce_scatter`
  all_to_all,       // the collective `all_to_all`
  send,             // `send`, and each message that a halo sends
  receive,          // `receive`, and each message that a halo receives
  proxy_message,    // a request that the proxy sent for a one-sided operation
};

// The number of `Operation`s, whose values count from 0.
inline constexpr std::size_t operation_count = static_cast<std::size_t>(Operation::proxy_message) + 1;

// The enumerator's name, such as "all_reduce".
const char* name_of(Operation operation);

// What has been counted for one `Operation`.
struct Tally {
  std::uint64_t calls = 0;  // how often it was made
  std::uint64_t bytes = 0;  // of data in those calls; for a collective, of this PE's source
};

// A `Tally` for each `Operation`.
struct Tallies {
  Tally of[operation_count];  // indexed by the operation's value

  // The tally of that operation.
  const Tally& operator[](Operation operation) const { return of[static_cast<std::size_t>(operation)]; }
};

// This PE's calls, by the side that made them.
struct Statistics {
  Tallies host;    // from the host, and from kernels of the host back ends
  Tallies device;  // from GPU kernels
};

// The counts since `initialize` or `reset_statistics`. It waits for this PE's kernels, and is not collective.
[[nodiscard]] Statistics statistics();

// Prints `statistics()` in one write, with a row for each operation that was called.
void dump_statistics(std::ostream& out);

// Starts this PE's counts again from 0. It waits for this PE's kernels, and is not collective.
void reset_statistics();

}  // namespace weft::distributed
