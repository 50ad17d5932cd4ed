// Generators: an engine with the functions that draw from it. Each is for one thread at a time.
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

template <class Engine, class DeviceType>
class PoolGenerator : public RandomDraws<Engine> {
 public:
  using device_type = DeviceType;
  using pool_type =
      std::conditional_t<std::is_same_v<Engine, XorShift64>, Random_XorShift64_Pool<DeviceType>,
                         std::conditional_t<std::is_same_v<Engine, XorShift1024>, Random_XorShift1024_Pool<DeviceType>,
                                            Random_SFC64_Pool<DeviceType>>>;
  using impl_engine_type = Engine;

  WEFT_FUNCTION PoolGenerator() : PoolGenerator(0, no_state) {}
  // The state is scrambled, so any will do, and neighbours give unrelated streams.
  WEFT_FUNCTION PoolGenerator(std::uint64_t state, int state_index = 0)
      : PoolGenerator(Engine::from_key(derive_key(0, state)), {state_index, no_state}) {}
  WEFT_FUNCTION PoolGenerator(const Engine& engine, StateHome home) : RandomDraws<Engine>(engine), home_(home) {}

  WEFT_FUNCTION StateHome impl_home() const { return home_; }

 private:
  StateHome home_;
};

}  // namespace impl

template <class DeviceType = DefaultExecutionSpace>
using Random_XorShift64 = impl::PoolGenerator<impl::XorShift64, DeviceType>;
template <class DeviceType = DefaultExecutionSpace>
using Random_XorShift1024 = impl::PoolGenerator<impl::XorShift1024, DeviceType>;
template <class DeviceType = DefaultExecutionSpace>
using Random_SFC64 = impl::PoolGenerator<impl::Sfc64, DeviceType>;

// A generator that needs no pool: its numbers depend on these three arguments alone, on every back end. Each
// combination is a stream of its own, of 2^34 32-bit words.
class Random_Philox : public impl::RandomDraws<impl::Philox> {
 public:
  WEFT_FUNCTION constexpr explicit Random_Philox(std::uint64_t seed, std::uint64_t index = 0, std::uint32_t step = 0)
      : RandomDraws({seed, index, step}) {}
};

}  // namespace weft
