// Streams as DLPack numbers them: -1 for none, 0 to 2 for a vendor's default ones, and else the vendor's handle.
#pragma once

#include <cstdint>
#include <optional>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

std::intptr_t number_of_stream(Internal& gpu);

// The stream's later work follows what the instance has now. Without a stream, the caller waits for all work.
void hand_over(Internal& instance, std::optional<std::intptr_t> stream);

// For every stream of the device, whoever made it.
void wait_for_device_quietly(int device) noexcept;

}  // namespace weft::impl
