#pragma once

#include <string>
#include <weft/Device/Modules/HostModule.hpp>

namespace weft::impl {

// Runs the blocks one after another, and likewise a block's threads, until one of them reaches a barrier: the rest
// then get threads of their own. Throws what the kernel throws.
void run_grid_on_host(const HostLaunch& launch, const std::string& arguments);

}  // namespace weft::impl
