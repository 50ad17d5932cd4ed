// The kernels of fill_random. They make generators of their own from a key, so they take no lock and read no memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Algorithms/Random/RandomGenerators.hpp>
#include <weft/Base/Integer.hpp>

namespace weft::impl {

// The streams of one fill from a pool.
template <class Generator>
struct KeyedStreams {
  using generator_type = Generator;

  std::uint64_t key;

  WEFT_FUNCTION Generator operator[](std::uint64_t stream) const {
    return {Generator::impl_engine_type::from_key(derive_key(key, stream)), {}};
  }
};

struct PhiloxStreams {
  using generator_type = Random_Philox;

  std::uint64_t seed, first_index;
  std::uint32_t step;

  WEFT_FUNCTION Random_Philox operator[](std::uint64_t stream) const {
    return Random_Philox(seed, first_index + stream, step);
  }
};

// A stream for each element, picked by its logical index: an action as in ElementActions.hpp.
template <class T, class Streams, class Draw>
struct FillEach {
  T* data;
  Streams streams;
  Draw draw;

  [[gnu::flatten]] void on_host(std::size_t offset, std::size_t index) const {
    auto generator = streams[index];
    data[offset] = draw(generator);
  }
  WEFT_IMPL_DEVICE void on_device(std::size_t offset, std::size_t index) const {
    auto generator = streams[index];
    data[offset] = draw(generator);
  }
};

// The next two fill adjacent elements, in tiles. The `lanes` streams of a tile take its elements in turn, and each
// runs long enough to repay its seeding.

// A call fills a tile. Each step of a stream waits for the last, so a core runs several, in vectors if it can.
template <class T, class Streams, class Draw>
struct FillTilesOnHost {
  using Generator = typename Streams::generator_type;
  using Engine = typename Generator::impl_engine_type;
  static constexpr std::size_t lanes = sizeof(Engine) == 8 ? 16 : 1;
  static constexpr std::size_t tile_size = 4096;
  static constexpr std::size_t calls_per_tile = 1;

  T* data;
  std::size_t size;
  Streams streams;
  Draw draw;

  void operator()(std::size_t tile) const {
    const Draw local_draw = draw;                         // which no store can change
    const std::size_t first_stream = tile * (lanes + 1);  // for what the lanes leave
    T* element = data + tile * tile_size;
    std::size_t left = lesser(size - tile * tile_size, tile_size);
    if constexpr (lanes > 1) {
      Engine engines[lanes];
      for (std::size_t lane = 0; lane < lanes; ++lane) engines[lane] = streams[first_stream + 1 + lane].impl_engine();
      for (; left >= lanes; left -= lanes, element += lanes) {
        WEFT_IMPL_KEEP_LOOP
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          Generator generator(engines[lane], {});
          element[lane] = local_draw(generator);
          engines[lane] = generator.impl_engine();
        }
      }
    }
    for (Generator generator = streams[first_stream]; left > 0; --left) *element++ = local_draw(generator);
  }
};

// A call runs one stream, so the stores of a warp are adjacent.
template <class T, class Streams, class Draw>
struct FillTilesOnGpu {
  static constexpr unsigned lanes = 128;
  static constexpr std::size_t tile_size = lanes * 2 * sizeof(typename Streams::generator_type::impl_engine_type);
  static constexpr std::size_t calls_per_tile = lanes;

  T* data;
  std::size_t size;
  Streams streams;
  Draw draw;

  WEFT_IMPL_DEVICE void operator()(std::size_t stream) const {
    auto generator = streams[stream];
    const std::size_t first = stream / lanes * tile_size;
    const auto count = static_cast<unsigned>(lesser(size - first, tile_size));
    T* const tile = data + first;
    WEFT_IMPL_DEVICE_UNROLL(4)
    for (auto k = static_cast<unsigned>(stream % lanes); k < count; k += lanes) tile[k] = draw(generator);
  }
};

}  // namespace weft::impl
