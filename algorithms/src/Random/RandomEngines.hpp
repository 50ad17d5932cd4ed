// Sources of random bits. Each has next32() and next64(); RandomDraws.hpp turns those into numbers.
#pragma once

#include <cstdint>
#include <weft/Numerics/Bits.hpp>

namespace weft::impl {

// The `stream`th output of SplitMix64 (Steele, Lea and Flood, 2014) from the state `key`. The streams of one key all
// get different results, with no likeness between neighbours.
WEFT_FUNCTION constexpr std::uint64_t derive_key(std::uint64_t key, std::uint64_t stream) {
  std::uint64_t x = key + (stream + 1) * 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

// The next three are the engines of pools. `from_key` expects a result of derive_key. Their high bits are their best.

// xorshift64*, from Vigna, "An experimental exploration of Marsaglia's xorshift generators, scrambled" (2014).
struct XorShift64 {
  std::uint64_t state;  // never 0

  WEFT_FUNCTION static constexpr XorShift64 from_key(std::uint64_t key) { return {key != 0 ? key : derive_key(0, 0)}; }

  WEFT_FUNCTION constexpr std::uint64_t next64() {
    state ^= state >> 12;
    state ^= state << 25;
    state ^= state >> 27;
    return state * 2685821657736338717U;
  }
  WEFT_FUNCTION constexpr std::uint32_t next32() { return static_cast<std::uint32_t>(next64() >> 32); }
};

// xorshift1024*, from the same paper.
struct XorShift1024 {
  static constexpr unsigned size = 16;

  std::uint64_t state[size];  // never all 0
  unsigned position;

  WEFT_FUNCTION static constexpr XorShift1024 from_key(std::uint64_t key) {
    XorShift1024 engine{};
    for (unsigned k = 0; k < size; ++k) engine.state[k] = derive_key(key, k);
    return engine;
  }

  WEFT_FUNCTION constexpr std::uint64_t next64() {
    const std::uint64_t newest = state[position];
    position = (position + 1) % size;
    const std::uint64_t oldest = state[position] ^ state[position] << 31;
    state[position] = oldest ^ oldest >> 11 ^ newest ^ newest >> 30;
    return state[position] * 1181783497276652981U;
  }
  WEFT_FUNCTION constexpr std::uint32_t next32() { return static_cast<std::uint32_t>(next64() >> 32); }
};

// Chris Doty-Humphrey's Small Fast Counting generator, from PractRand.
struct Sfc64 {
  std::uint64_t a, b, c, counter;

  WEFT_FUNCTION static constexpr Sfc64 from_key(std::uint64_t key) {
    return {derive_key(key, 0), derive_key(key, 1), derive_key(key, 2), 1};
  }

  WEFT_FUNCTION constexpr std::uint64_t next64() {
    const std::uint64_t result = a + b + counter++;
    a = b ^ b >> 11;
    b = c * 9;
    c = weft::rotl(c, 24) + result;
    return result;
  }
  WEFT_FUNCTION constexpr std::uint32_t next32() { return static_cast<std::uint32_t>(next64() >> 32); }
};

// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011). The four
// words of its counter are `block`, `step`, and the low and high halves of `index`.
struct Philox {
  std::uint64_t key = 0;
  std::uint64_t index = 0;
  std::uint32_t step = 0;
  std::uint32_t block = 0;
  // Words move to the front as they are used, since a GPU cannot index its registers.
  std::uint32_t words[4] = {};
  int words_left = 0;

  WEFT_FUNCTION constexpr std::uint32_t next32() {
    if (words_left == 0) refill();
    const std::uint32_t result = words[0];
    for (int k = 0; k < 3; ++k) words[k] = words[k + 1];
    --words_left;
    return result;
  }

  WEFT_FUNCTION constexpr std::uint64_t next64() {
    const std::uint64_t first = next32();
    return first << 32 | next32();
  }

 private:
  WEFT_FUNCTION static constexpr std::uint32_t low(std::uint64_t x) { return static_cast<std::uint32_t>(x); }
  WEFT_FUNCTION static constexpr std::uint32_t high(std::uint64_t x) { return low(x >> 32); }

  WEFT_FORCEINLINE_FUNCTION constexpr void refill() {
    words[0] = block++;
    words[1] = step;
    words[2] = low(index);
    words[3] = high(index);
    for (std::uint32_t round = 0; round < 10; ++round) {
      const std::uint64_t first = std::uint64_t{words[0]} * 0xD2511F53;
      const std::uint64_t second = std::uint64_t{words[2]} * 0xCD9E8D57;
      words[0] = high(second) ^ words[1] ^ (low(key) + round * 0x9E3779B9);
      words[1] = low(second);
      words[2] = high(first) ^ words[3] ^ (high(key) + round * 0xBB67AE85);
      words[3] = low(first);
    }
    words_left = 4;
  }
};

}  // namespace weft::impl
