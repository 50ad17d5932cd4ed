// Generators of random numbers. Each is for one thread at a time, and none is fit for cryptography.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Random/RandomDraws.hpp>
#include <weft/Memory/MemorySpace.hpp>

namespace weft {

template <class DeviceType>
class Random_XorShift64_Pool;
template <class DeviceType>
class Random_XorShift1024_Pool;
template <class DeviceType>
class Random_SFC64_Pool;

namespace impl {

inline constexpr int no_state = -1;

// Where a generator's pool keeps its state. With neither, the stream ends with the generator.
struct StateHome {
  int index = no_state;  // as given to get_state
  int lease = no_state;  // among those that get_state() lends
};

// A generator of the kind that a pool lends. It can also be made without one.
template <class Engine, class DeviceType>
class PoolGenerator : public RandomDraws<Engine> {
 public:
  // The template's argument, which only chooses `pool_type`.
  using device_type = DeviceType;
  // The pool that lends this kind of generator.
  using pool_type =
      std::conditional_t<std::is_same_v<Engine, XorShift64>, Random_XorShift64_Pool<DeviceType>,
                         std::conditional_t<std::is_same_v<Engine, XorShift1024>, Random_XorShift1024_Pool<DeviceType>,
                                            Random_SFC64_Pool<DeviceType>>>;
  using impl_engine_type = Engine;

  // The stream of the number 0. It belongs to no pool.
  WEFT_FUNCTION PoolGenerator() : PoolGenerator(0, no_state) {}

  // The stream of any number. That is hashed, so 0 works and neighbours give unrelated streams. A pool's `free_state`
  // would store it as state `state_index`.
  WEFT_FUNCTION PoolGenerator(std::uint64_t state, int state_index = 0)
      : PoolGenerator(Engine::from_key(derive_key(0, state)), {state_index, no_state}) {}

  // Internal: continues a state that a pool keeps at `home`.
  WEFT_FUNCTION PoolGenerator(const Engine& engine, StateHome home) : RandomDraws<Engine>(engine), home_(home) {}

  WEFT_FUNCTION StateHome impl_home() const { return home_; }

 private:
  StateHome home_;
};

}  // namespace impl

// Vigna's xorshift64*, with 8 bytes of state. All its streams are pieces of one cycle of 2^64 - 1 numbers.
template <class DeviceType = DefaultExecutionSpace>
using Random_XorShift64 = impl::PoolGenerator<impl::XorShift64, DeviceType>;

// Vigna's xorshift1024*, with 136 bytes of state.
template <class DeviceType = DefaultExecutionSpace>
using Random_XorShift1024 = impl::PoolGenerator<impl::XorShift1024, DeviceType>;

// Doty-Humphrey's SFC64, with 32 bytes of state.
template <class DeviceType = DefaultExecutionSpace>
using Random_SFC64 = impl::PoolGenerator<impl::Sfc64, DeviceType>;

// Philox4x32-10, a generator that needs no pool: its numbers depend on its constructor's arguments alone, on every back
// end. Only `normal` also depends on the platform's `log`.
class Random_Philox : public impl::RandomDraws<impl::Philox> {
 public:
  // The start of a stream of 2^34 32-bit words, which is another for each combination. Use an item's global number as
  // the index, and the time step as the step.
  WEFT_FUNCTION constexpr explicit Random_Philox(std::uint64_t seed, std::uint64_t index = 0, std::uint32_t step = 0)
      : RandomDraws({seed, index, step}) {}
};

}  // namespace weft
