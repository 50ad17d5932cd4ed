// One-sided operations made by a GPU thread: loads and stores for a PE that is mapped, else commands to the proxy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Atomics/LockArray.hpp>
#include <weft/Distributed/OneSided/Inbox.hpp>
#include <weft/Distributed/OneSided/OnHost.hpp>

#if defined(WEFT_IMPL_DEVICE_COMPILER) || defined(WEFT_ENABLE_SIM)

#include WEFT_IMPL_GPU_HEADER

namespace weft::impl::dist {

WEFT_IMPL_DEVICE inline void count_on_device(DeviceTables& tables, Operation operation, std::size_t bytes) {
  Counter& counter = tables.counters[GpuVendor::block() % counter_shards][static_cast<int>(operation)];
  weft::atomic_add(&counter.calls, 1);
  if (bytes != 0) weft::atomic_add(&counter.bytes, bytes);
}

// Queues the command. `data` is what a put takes along in the slot, or where an answer in the slot goes.
//
// Lanes may be in lockstep, and one may need the slot that another holds. So all stay in one loop, in which each takes
// whatever step it can; none is parked at the exit of an inner loop while it holds a ticket.
[[gnu::noinline]] WEFT_IMPL_DEVICE inline void post(DeviceTables& tables, const Command& command, char* data) {
  const Word64 ticket = weft::atomic_fetch_add(&tables.tickets_taken, 1);
  Slot& slot = tables.slots[ticket % slot_count];
  Stage awaited = Stage::vacant;
  for (unsigned polls = 0; any_lane(awaited != Stage::released); ++polls) {
    if (awaited == Stage::released) continue;
    if (SystemWords::load(&slot.state) != state_at(ticket, awaited)) {
      idle_on_device(tables, polls);
      continue;
    }
    SystemWords::fence();
    const bool is_posting = awaited == Stage::vacant;
    if (is_posting) slot.command = command;
    if (data != nullptr && is_posting == (command.verb == Verb::put))
      copy_on_device(is_posting ? slot.data : data, is_posting ? data : slot.data, command.bytes, {});
    SystemWords::fence();
    SystemWords::store(&slot.state, state_at(ticket, is_posting ? Stage::posted : Stage::released));
    awaited = is_posting && command.is_awaited ? Stage::answered : Stage::released;
  }
}

// The proxy can copy to and from the heap itself. Other memory may be a thread's own, so it passes through the slots.
[[gnu::noinline]] WEFT_IMPL_DEVICE inline void post_move(DeviceTables& tables, const Target& target, const Move& move,
                                                         Share share) {
  const Verb verb = move.is_put ? Verb::put : Verb::get;
  const std::size_t offset = tables.heap.offset_of(move.symmetric);
  if (tables.heap.holds(move.local, move.bytes) && (move.bytes > slot_bytes || !(move.is_put || move.is_blocking))) {
    if (share.rank == 0) post(tables, {verb, move.is_blocking, target, offset, move.bytes, move.local, {}}, nullptr);
    return;
  }
  for (std::size_t first = share.rank * slot_bytes; first < move.bytes; first += share.size * slot_bytes) {
    const std::size_t bytes = lesser(move.bytes - first, std::size_t{slot_bytes});
    post(tables, {verb, !move.is_put, target, offset + first, bytes, nullptr, {}}, move.local + first);
  }
}

// Null for a PE that is not mapped. It is for both sides since clang checks its thrower in the host's pass.
WEFT_FUNCTION inline char* mapped_on_device(const DeviceTables& tables, const void* symmetric, std::size_t bytes,
                                            int pe) {
  if (!tables.heap.holds(symmetric, bytes))
    WEFT_IMPL_FAIL(throw_outside_heap(symmetric, bytes, true),
                   "weft: the %llu bytes at %p are not in the device's symmetric heap\n", Word64{bytes}, symmetric);
  char* const heap = tables.heap.of_pe[pe];
  return heap != nullptr ? heap + tables.heap.offset_of(symmetric) : nullptr;
}

WEFT_IMPL_DEVICE inline void move_on_device(DeviceTables& tables, const Target& target, const Move& move, Share share) {
  char* const remote = mapped_on_device(tables, move.symmetric, move.bytes, target.pe);
  if (remote == nullptr) post_move(tables, target, move, share);
  else if (!move.is_put) copy_on_device(move.local, remote, move.bytes, share);
  else if (share.size > 1 || !try_put_word(remote, move.local, move.bytes))
    copy_on_device(remote, move.local, move.bytes, share);
}

// An atomic that has changed nothing may be one turn of a loop in which the program waits, as for a lock.
WEFT_IMPL_DEVICE inline bool may_be_a_poll(const Update& update, Word64 seen) {
  return update.change == Change::none || (update.change == Change::compare_swap && seen != update.expected) ||
         (update.change == Change::swap && seen == update.operand);
}

WEFT_IMPL_DEVICE inline Word64 update_on_device(DeviceTables& tables, const Target& target, void* word,
                                                const Update& update, bool fetches) {
  if (char* const remote = mapped_on_device(tables, word, update.bytes, target.pe)) {
    const Word64 seen = apply_update(remote, update);
    if (fetches && may_be_a_poll(update, seen)) serve_inbox(tables);
    return seen;
  }
  Word64 old = 0;
  post(tables, {Verb::update, fetches, target, tables.heap.offset_of(word), sizeof old, nullptr, update},
       fetches ? reinterpret_cast<char*>(&old) : nullptr);
  return old;
}

WEFT_IMPL_DEVICE inline Word64 poll_on_device(DeviceTables& tables, const void* word, std::size_t bytes,
                                              unsigned polls) {
  if (polls == 0) mapped_on_device(tables, word, bytes, 0);
  else idle_on_device(tables, polls);
  return apply_update(const_cast<void*>(word), {Change::none, static_cast<std::uint8_t>(bytes), 0, 0});
}

WEFT_IMPL_DEVICE inline void quiet_on_device(DeviceTables& tables, ContextId context) {
  if (tables.slots != nullptr) post(tables, {Verb::quiet, true, {context, 0}, 0, 0, nullptr, {}}, nullptr);
  SystemWords::fence();
}

}  // namespace weft::impl::dist

#endif
