#include <atomic>
#include <limits>
#include <weft/Algorithms/Random/RandomPool.hpp>
#include <weft/Base/Message.hpp>

namespace weft::impl {
namespace {

[[noreturn]] void throw_unseeded() { fail("a random pool was used before it was given a seed"); }

}  // namespace

PoolRecord::PoolRecord(std::uint64_t key, MemoryKind kind, std::size_t bytes, const Internal& ordered_on)
    : memory_("weft::Random pool", kind, bytes, &ordered_on), key_(key) {}

std::uint64_t PoolRecord::new_key(SharedRecord* record) {
  if (record == nullptr) throw_unseeded();
  auto& pool = static_cast<PoolRecord&>(*record);
  return derive_key(pool.key_, std::atomic_ref(pool.keys_given_).fetch_add(1, std::memory_order_relaxed));
}

int checked_state_count(std::uint64_t count) {
  constexpr int most = std::numeric_limits<int>::max();
  if (count == 0 || count > most)
    fail("a random pool must have from 1 to ", most, " states, not ", static_cast<std::int64_t>(count));
  return static_cast<int>(count);
}

void throw_bad_state_index(std::int64_t index, int count) {
  if (count == 0) throw_unseeded();
  fail("a random pool of ", count, " states has no state ", index);
}

void throw_state_out_of_reach(std::int64_t index, MemoryKind kind) {
  fail("state ", index, " of a random pool is in ", memory_name(kind), " memory, which the host cannot reach");
}

}  // namespace weft::impl
