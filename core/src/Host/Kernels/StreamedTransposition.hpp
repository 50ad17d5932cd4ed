// A transposing copy whose stores pass the caches by. An ordinary store first reads its line, and here no processor
// foresees which that will be.
#pragma once

#include <cstddef>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// The destination's rows must be contiguous, and long enough to be mostly whole cache lines.
bool can_stream_transposition(const CopyPlan& plan, std::size_t word_bytes);
// Whether so many bytes are more than so many threads' caches hold. Never, on a processor without such stores.
bool should_stream(std::size_t bytes, int threads);

// As Internal's `copy`.
void stream_transposition(Internal& instance, const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes);

}  // namespace weft::impl
