#include <cstdint>
#include <cstring>
#include <fstream>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Host/Kernels/HostFor.hpp>
#include <weft/Host/Kernels/PlanTiles.hpp>
#include <weft/Host/Kernels/StreamedTransposition.hpp>
#include <weft/Process/Word.hpp>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace weft::impl {
namespace {

#ifdef __SSE2__
constexpr bool has_streaming_stores = true;

void stream_line(char* to, const char* from) {
  for (std::size_t k = 0; k < cache_line; k += sizeof(__m128i))
    _mm_stream_si128(reinterpret_cast<__m128i*>(to + k), _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + k)));
}

// Other threads see the lines before whatever follows.
void finish_streaming() { _mm_sfence(); }
#else
constexpr bool has_streaming_stores = false;

void stream_line(char* to, const char* from) { std::memcpy(to, from, cache_line); }
void finish_streaming() {}
#endif

// Gathering narrower words takes longer than the memory does.
constexpr std::size_t least_streamed_word = 4;
constexpr std::size_t least_streamed_row = 8 * cache_line;

// Parts of lines at the ends are stored as usual.
void stream_row(void* to, const void* from, std::size_t bytes) {
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  std::size_t done = lesser<std::size_t>(bytes, -reinterpret_cast<std::uintptr_t>(to) % cache_line);
  if (done > 0) std::memcpy(target, source, done);
  for (; bytes - done >= cache_line; done += cache_line) stream_line(target + done, source + done);
  if (done < bytes) std::memcpy(target + done, source + done, bytes - done);
}

// A few rows are gathered in the first-level cache, so that each goes out in whole lines.
template <class Word>
void stream_transposed_words(Internal& instance, const CopyPlan& plan, Word* to, const Word* from) {
  constexpr std::size_t most_width = 256, most_rows = cache_line / sizeof(Word);
  // Equal tiles, since a thread may get those of one column.
  const std::size_t width = round_up(divide_up(plan.extent[0], divide_up(plan.extent[0], most_width)), most_rows);
  const PlanTiles tiles(plan, width, PlanTiles::Order::source);
  const std::size_t from_step = plan.from_stride[0], to_row = plan.to_stride[1];

  host_for(instance, Range<LoopTraits<std::size_t>>{{}, 0, tiles.size(), 0}, [=, &tiles](std::size_t number) {
    const PlanTiles::Tile tile = tiles[number];
    alignas(cache_line) Word gathered[most_rows][most_width];
    const auto move_rows = [&](std::size_t y, auto rows) {
      for (std::size_t x = 0; x < tile.width; ++x) {
        const Word* const column = from + tile.from + x * from_step + y;
        __builtin_prefetch(reinterpret_cast<const char*>(column) + 2 * cache_line);
        for (std::size_t k = 0; k < rows; ++k) gathered[k][x] = column[k];
      }
      for (std::size_t k = 0; k < rows; ++k)
        stream_row(to + tile.to + (y + k) * to_row, gathered[k], tile.width * sizeof(Word));
    };
    std::size_t y = 0;
    for (; y + most_rows <= tile.height; y += most_rows) move_rows(y, std::integral_constant<std::size_t, most_rows>());
    if (y < tile.height) move_rows(y, tile.height - y);
    finish_streaming();
  });
}

}  // namespace

bool can_stream_transposition(const CopyPlan& plan, std::size_t word_bytes) {
  return plan.transposes && plan.to_stride[0] == 1 && plan.from_stride[1] == 1 && word_bytes >= least_streamed_word &&
         plan.extent[0] * word_bytes >= least_streamed_row;
}

bool should_stream(std::size_t bytes, int threads) {
  constexpr std::size_t least_cache = std::size_t{8} << 20;
  if (!has_streaming_stores || bytes <= least_cache) return false;
  // One last-level cache, which as few as eight cores may share. On AMD's processors `sysconf` gives the sum of all.
  static const std::size_t cache_bytes = [] {
    std::size_t kibibytes = 0;
    std::ifstream("/sys/devices/system/cpu/cpu0/cache/index3/size") >> kibibytes;
    return kibibytes << 10;
  }();
  return cache_bytes > 0 && bytes / static_cast<std::size_t>(divide_up(threads, 8)) > cache_bytes;
}

void stream_transposition(Internal& instance, const CopyPlan& plan, void* to, const void* from,
                          std::size_t word_bytes) {
  with_word_type(word_bytes, [&]<class Word>(std::type_identity<Word>) {
    if constexpr (sizeof(Word) >= least_streamed_word)
      stream_transposed_words(instance, plan, static_cast<Word*>(to), static_cast<const Word*>(from));
  });
}

}  // namespace weft::impl
