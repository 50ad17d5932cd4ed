// Pools, which lend each thread of a kernel a generator of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Random/RandomLeases.hpp>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

int checked_state_count(std::uint64_t count);
[[noreturn]] void throw_bad_state_index(std::int64_t index, int count);
[[noreturn]] void throw_state_out_of_reach(std::int64_t index, MemoryKind kind);

// The states that are asked for by index. They are apart from those that get_state() lends, so the two may be mixed.
template <class Engine>
struct IndexedStates {
  Engine* engines = nullptr;
  int count = 0;
  int spacing = 1;

  WEFT_FUNCTION bool has(std::int64_t index) const { return index >= 0 && index < count; }
  WEFT_FUNCTION Engine& operator[](std::int64_t index) const { return engines[index * spacing]; }
};

template <class Engine, class Leases>
struct SeedStates {
  IndexedStates<Engine> indexed;
  std::uint64_t indexed_key, first_stream;
  Leases leases;
  int lease_count;
  std::uint64_t lease_key;

  WEFT_FUNCTION void operator()(int i) const {
    if (i < indexed.count) indexed[i] = Engine::from_key(derive_key(indexed_key, first_stream + i));
    if (i < lease_count) leases.seed_cell(i, derive_key(lease_key, i));
  }
};

// The members of every pool. Copies share their states, and any number of instances and host threads may use them.
template <class Engine, class DeviceType>
class RandomPool {
 public:
  // The Device in whose memory the states are.
  using device_type = typename DeviceType::device_type;
  // Whose kernels may ask for states.
  using execution_space = typename DeviceType::execution_space;
  // What `get_state` gives.
  using generator_type = PoolGenerator<Engine, DeviceType>;

  // Has no seed, so it is an error to ask it for numbers.
  RandomPool() = default;

  // Seeds a pool, and is complete on return. It has `num_states` states, by default as many as threads can run at
  // once; state `i` is stream `seed_offset + i` of the seed. Throws unless there are from 1 to `INT_MAX`.
  RandomPool(std::uint64_t seed) : RandomPool(seed, execution_space().concurrency()) {}
  RandomPool(std::uint64_t seed, std::uint64_t num_states) : RandomPool(seed, 0, num_states) {}
  RandomPool(std::uint64_t seed, std::uint64_t seed_offset, std::uint64_t num_states)
      : RandomPool(execution_space(), seed, seed_offset, num_states) {
    execution_space().fence("weft::Random pool initialization");
  }

  // Seeds a pool in order on `space`. It has `num_states` states, by default the concurrency of `space`; state `i`
  // is stream `seed_offset + i` of the seed. Throws unless there are from 1 to `INT_MAX`.
  RandomPool(const execution_space& space, std::uint64_t seed) : RandomPool(space, seed, space.concurrency()) {}
  RandomPool(const execution_space& space, std::uint64_t seed, std::uint64_t num_states)
      : RandomPool(space, seed, 0, num_states) {}
  RandomPool(const execution_space& space, std::uint64_t seed, std::uint64_t seed_offset, std::uint64_t num_states) {
    require_running("the creation of a random pool");
    Internal& instance = space.impl_internal();
    const int count = checked_state_count(num_states);
    const int spacing = on_gpu || count > most_spaced_states ? 1 : divide_up(state_separation, sizeof(Engine));
    const int lease_count = Leases::count_for(instance, count);
    const std::size_t lease_bytes = lease_count * sizeof(typename Leases::Cell);
    const std::uint64_t root = derive_key(0, seed);
    const std::uint64_t own_key = derive_key(derive_key(root, 0), seed_offset);

    auto* const record =
        new PoolRecord(derive_key(own_key, 0), kind, lease_bytes + sizeof(Engine) * count * spacing, instance);
    record_ = SharedHandle(record);
    leases_ = Leases(instance, record->memory(), lease_count);
    indexed_ = {reinterpret_cast<Engine*>(static_cast<char*>(record->memory()) + lease_bytes), count, spacing};
    weft::parallel_for("weft::Random pool initialization",
                       RangePolicy<execution_space>(space, 0, greater(count, lease_count)),
                       SeedStates<Engine, Leases>{indexed_, derive_key(root, 1), seed_offset, leases_, lease_count,
                                                  derive_key(own_key, 1)});
  }

  // Becomes a newly seeded pool, complete on return. Earlier copies keep the old states.
  void init(std::uint64_t seed, std::uint64_t num_states) { *this = RandomPool(seed, num_states); }

  // A generator whose numbers no other gets. It may be called anywhere, and never waits. A seed repeats its numbers
  // only on the host, with the same thread count, a static schedule and one kernel at a time.
  WEFT_FORCEINLINE_FUNCTION generator_type get_state() const {
    if constexpr (on_gpu) {
      WEFT_IF_ON_HOST((return {Engine::from_key(impl_new_key()), {}};))
      return leases_.template take<generator_type>();
    } else {
#ifdef WEFT_IMPL_DEVICE_PASS
      weft::abort("weft: a GPU kernel used a random pool of the host");
#else
      return leases_.template take<generator_type>(record_.get());
#endif
    }
  }

  // Continues the stream of that index, which the caller must not give to two threads at once. A seed always repeats
  // its numbers. An index that the pool lacks, or memory that the caller does not reach, is an error.
  WEFT_FUNCTION generator_type get_state(std::int64_t index) const {
    if (!indexed_.has(index))
      WEFT_IMPL_FAIL(throw_bad_state_index(index, indexed_.count),
                     "weft: a random pool of %d states has no state %lld\n", indexed_.count,
                     static_cast<long long>(index));
    require_reach(index);
    return {indexed_[index], {static_cast<int>(index), no_state}};
  }

  // Gives a generator's state back, so that its stream goes on. Call it once for each generator, after its last draw.
  WEFT_FORCEINLINE_FUNCTION void free_state(const generator_type& generator) const {
    const StateHome home = generator.impl_home();
    if (home.lease != no_state) {
#ifdef WEFT_IMPL_DEVICE_PASS
      if constexpr (on_gpu)
#endif
        leases_.give_back(home.lease, generator.impl_engine());
    } else if (indexed_.has(home.index)) {
      require_reach(home.index);
      indexed_[home.index] = generator.impl_engine();
    }
  }

  std::uint64_t impl_new_key() const { return PoolRecord::new_key(record_.get()); }

 private:
  static constexpr bool on_gpu = execution_space::impl_is_gpu;
  static constexpr MemoryKind kind = DeviceType::memory_space::impl_kind;
  static constexpr bool is_host_memory = host_reaches(kind);
  // So few are probably one per thread, and must not share cache lines; more are one per item of work.
  static constexpr int most_spaced_states = 4096;
  using Leases = std::conditional_t<on_gpu, GpuLeases<Engine, execution_space>, HostLeases<Engine>>;

  WEFT_FUNCTION static void require_reach([[maybe_unused]] std::int64_t index) {
    if constexpr (!is_host_memory) {
      WEFT_IF_ON_HOST((throw_state_out_of_reach(index, kind);))
    }
  }

  SharedHandle record_;
  Leases leases_;
  IndexedStates<Engine> indexed_;
};

}  // namespace impl

// Classes rather than aliases, so that every compiler lets a declaration leave out the <>.
#define WEFT_IMPL_RANDOM_POOL(Pool, Engine)                        \
  template <class DeviceType = DefaultExecutionSpace>              \
  class Pool : public impl::RandomPool<impl::Engine, DeviceType> { \
   public:                                                         \
    using impl::RandomPool<impl::Engine, DeviceType>::RandomPool;  \
  };                                                               \
  template <class... Counts>                                       \
  Pool(std::uint64_t, Counts...) -> Pool<>;

// Lends each thread of a kernel a `Random_XorShift64`, from `get_state` until `free_state`.
WEFT_IMPL_RANDOM_POOL(Random_XorShift64_Pool, XorShift64)

// Lends each thread of a kernel a `Random_XorShift1024`, from `get_state` until `free_state`.
WEFT_IMPL_RANDOM_POOL(Random_XorShift1024_Pool, XorShift1024)

// Lends each thread of a kernel a `Random_SFC64`, from `get_state` until `free_state`.
WEFT_IMPL_RANDOM_POOL(Random_SFC64_Pool, Sfc64)

#undef WEFT_IMPL_RANDOM_POOL

}  // namespace weft
