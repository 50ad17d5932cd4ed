#pragma once

#include <weft/Device/Allocator/CachingAllocator.hpp>
#include <weft/Device/Allocator/PageLocks.hpp>

namespace weft::impl {

// For memory that the host holds. It is modest because a node may run a process on every core.
inline constexpr std::size_t default_host_cache_limit = std::size_t{256} << 20;

// The allocator of HostSpace.
CachingAllocator& host_memory();
// Where it gets its blocks.
PageLocks& host_page_locks();

std::size_t page_bytes();

// Writes `count` words of 1 or 4 bytes.
void fill_on_host(void* to, std::uint32_t word, std::size_t word_bytes, std::size_t count);

}  // namespace weft::impl
