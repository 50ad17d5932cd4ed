#pragma once

#include <cstdint>
#include <weft/Device/Launch.hpp>
#include <weft/Gpu/Vendor.hpp>

namespace weft::impl::dist {

inline constexpr int inbox_threads = narrowest_warp;
inline constexpr std::uint32_t inbox_bytes_per_block = 8192;  // at a time

// It takes the most pieces that a block may claim, as a uint32_t, and the tables; and any number of blocks of
// `inbox_threads`. The limit keeps a small launch that starts late from taking on a large job alone.
KernelEntry inbox_kernel();

}  // namespace weft::impl::dist
