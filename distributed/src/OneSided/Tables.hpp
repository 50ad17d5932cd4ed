// What a kernel and the host share: where the heaps are, the queue to the proxy, and the inbox for the host's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Distributed/OneSided/Update.hpp>
#include <weft/Distributed/Statistics.hpp>

namespace weft::impl::dist {

using distributed::Operation;

// A context is only a number that its requests carry, so there is no limit to them and nothing to run out of.
using ContextId = Word64;
inline constexpr ContextId every_context = 0, default_context_id = 1;
// The host counts its contexts from here, and the device from half way up.
inline constexpr ContextId first_host_context = 2, first_device_context = ContextId{1} << 63;

struct HeapMap {
  char* base = nullptr;
  std::size_t bytes = 0;
  char* const* of_pe = nullptr;  // where each PE's heap is mapped; null for one that the proxy reaches

  WEFT_FUNCTION std::size_t offset_of(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base);
  }
  WEFT_FUNCTION bool holds(const void* address, std::size_t length) const {
    return offset_of(address) < bytes && length <= bytes - offset_of(address);
  }
};

// A PE of the world, as reached through a context.
struct Target {
  ContextId context;
  int pe;
};

// A put or a get of adjacent bytes.
struct Move {
  bool is_put;
  bool is_blocking;
  bool local_is_on_device;  // as far as the caller knows
  char* symmetric;
  char* local;
  std::size_t bytes;
};

// One of the threads that make a call together.
struct Share {
  int rank = 0;
  int size = 1;
};

enum class Verb : std::uint8_t { put, get, update, quiet, reply };

struct Command {
  Verb verb;
  bool is_awaited;  // the thread holds the slot until the proxy has answered
  Target target;
  std::size_t offset;
  std::size_t bytes;
  char* local;  // in the device's heap; null if the data is in the slot
  Update update;
};

// Ticket t takes slot t % slot_count, whose state then goes through these in turn, and on to the next lap's `vacant`.
// Each step has one writer, so the queue needs no atomic across the bus.
inline constexpr Word64 slot_count = 256;
enum class Stage : std::uint8_t { vacant, posted, answered, released };
WEFT_FORCEINLINE_FUNCTION Word64 state_at(Word64 ticket, Stage stage) {
  return ticket / slot_count * 3 + static_cast<Word64>(stage);
}

inline constexpr std::size_t slot_bytes = 1024;

// In pinned memory.
struct alignas(128) Slot {
  Word64 state;
  Command command;
  alignas(16) char data[slot_bytes];
};

// A job's number, which wraps, in the upper half of a word, and a count of its bytes in the lower. An atomic counts as
// one byte.
struct JobMark {
  // So that the count has room for what a full device claims beyond the job's end.
  static constexpr std::size_t most_bytes = std::size_t{1} << 30;

  Word64 bits;

  WEFT_FUNCTION static JobMark of(std::uint32_t job, std::size_t bytes) { return {Word64{job} << 32 | bytes}; }
  WEFT_FUNCTION std::uint32_t job() const { return static_cast<std::uint32_t>(bits >> 32); }
  WEFT_FUNCTION std::uint32_t bytes() const { return static_cast<std::uint32_t>(bits); }
};

// In pinned memory: an atomic or a copy that the host wants made on the device. It is waiting until `done` is `end`.
struct Inbox {
  Word64 posted;  // a JobMark
  Word64 end;     // the bytes of this job and of all before it
  char* to;
  const char* from;  // null for an atomic
  Update update;
  alignas(128) Word64 done;
  Word64 result;
};

inline constexpr unsigned counter_shards = 32;

struct Counter {
  Word64 calls;
  Word64 bytes;
};

// In device memory.
struct DeviceTables {
  HeapMap heap;
  const int* node_pes;
  Slot* slots;  // null if every PE is mapped
  Inbox* inbox;

  alignas(128) Word64 tickets_taken;
  Word64 inbox_claimed;   // a JobMark
  Word64 inbox_finished;  // counts up to the inbox's `end`
  Word64 contexts_made;
  // Blocks spread over the shards, so that they seldom contend.
  Counter counters[counter_shards][distributed::operation_count];
};

}  // namespace weft::impl::dist
