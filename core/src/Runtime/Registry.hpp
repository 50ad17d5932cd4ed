// The list of platforms.
#pragma once

#include <string>
#include <vector>
#include <weft/Device/PlatformRecord.hpp>

namespace weft::impl {

// The Host platform, the GPU back end's, and the plug-ins', in no order.
std::vector<PlatformRecord*> all_platforms();
bool is_plugin(const PlatformRecord& platform);
PlatformRecord& platform_of(const Driver& driver);
// Returns the one that is there if the library has been loaded before.
PlatformRecord& add_plugin(const std::string& path);

}  // namespace weft::impl
