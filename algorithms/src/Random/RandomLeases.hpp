// How get_state() finds a state that no other thread has. It never waits: a thread that finds none free gets a stream
// that has never been used, and that ends with its generator. So holding several states, or losing one, is harmless.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Algorithms/Random/RandomGenerators.hpp>
#include <weft/Atomics/Atomic.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Host/Internal/HostSlot.hpp>
#include <weft/Process/Allocation.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// Two cache lines, since processors fetch them in pairs.
inline constexpr std::size_t state_separation = 128;

// What the copies of a pool share.
class PoolRecord final : public SharedRecord {
 public:
  PoolRecord(std::uint64_t key, MemoryKind kind, std::size_t bytes, const Internal& ordered_on);

  void* memory() const { return memory_.data(); }

  // A key that this pool has not given before. Only on the host; a null `record`, that of an unseeded pool, is an
  // Error.
  static std::uint64_t new_key(SharedRecord* record);

 private:
  Allocation memory_;
  std::uint64_t key_;
  std::uint64_t keys_given_ = 0;
};

// The two classes below have the same members. Their cells are in memory that the pool owns, and `seed_cell` must have
// been called for each.

// A state for each host slot. No other thread has the slot, so taking its state needs no atomic exchange.
template <class Engine>
class HostLeases {
 public:
  struct alignas(state_separation) Cell {
    Engine engine;
    bool is_lent;
    std::uint64_t key;
    std::uint64_t keys_given;
  };

  static int count_for(const Internal& /*instance*/, int /*states*/) { return host_slot_count(); }

  HostLeases() = default;
  HostLeases(Internal& /*instance*/, void* cells, int count) : cells_(static_cast<Cell*>(cells)), count_(count) {}

  WEFT_FUNCTION void seed_cell(int cell, std::uint64_t key) const {
    cells_[cell] = {Engine::from_key(key), false, key, 0};
  }

  template <class Generator>
  [[gnu::always_inline]] Generator take(SharedRecord* record) const {
    const int slot = host_slot();
    const bool has_cell = static_cast<unsigned>(slot) < static_cast<unsigned>(count_);
    // A generator may be returned by another thread than took it.
    if (has_cell && !__atomic_load_n(&cells_[slot].is_lent, __ATOMIC_ACQUIRE)) [[likely]] {
      cells_[slot].is_lent = true;
      return {cells_[slot].engine, {no_state, slot}};
    }
    return {new_stream(has_cell ? cells_ + slot : nullptr, record), {}};
  }

  [[gnu::always_inline]] void give_back(int lease, const Engine& engine) const {
    cells_[lease].engine = engine;
    __atomic_store_n(&cells_[lease].is_lent, false, __ATOMIC_RELEASE);
  }

 private:
  // A slot counts its own new streams, so that they do not depend on the timing of other threads.
  [[gnu::noinline]] static Engine new_stream(Cell* cell, SharedRecord* record) {
    return Engine::from_key(cell != nullptr ? derive_key(~cell->key, cell->keys_given++) : PoolRecord::new_key(record));
  }

  Cell* cells_ = nullptr;
  int count_ = 0;
};

// A state for each token, which is its lock. No lane waits for another, so lanes in lockstep cannot deadlock.
template <class Engine, class Space>
class GpuLeases {
 public:
  struct Cell {
    Engine engine;
    std::uint64_t next_stream;  // starts at random, so cells do not meet
  };

  static int count_for(const Internal& instance, int states) { return lesser(instance.concurrency(), states); }

  GpuLeases() = default;
  GpuLeases(Internal& instance, void* cells, int count)
      : cells_(static_cast<Cell*>(cells)), tokens_(instance, count, false) {}

  WEFT_FUNCTION void seed_cell(int cell, std::uint64_t key) const {
    cells_[cell] = {Engine::from_key(key), derive_key(~key, 0)};
  }

  template <class Generator>
  WEFT_FUNCTION Generator take() const {
    if (cells_ == nullptr) weft::abort("weft: a random pool was used before it was given a seed");
    int token = 0;
    if (tokens_.try_acquire(token)) return {cells_[token].engine, {no_state, token}};
    return {Engine::from_key(derive_key(0, weft::atomic_fetch_inc(&cells_[token].next_stream))), {}};
  }

  WEFT_FUNCTION void give_back(int lease, const Engine& engine) const {
    cells_[lease].engine = engine;
    tokens_.release(lease);
  }

 private:
  Cell* cells_ = nullptr;
  typename Executor<Space>::Tokens tokens_;
};

}  // namespace weft::impl
