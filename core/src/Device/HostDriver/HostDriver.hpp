#pragma once

#include <weft/Device/Driver.hpp>

namespace weft::impl {

// One device, the host, with a thread for each stream.
Driver& host_driver();

}  // namespace weft::impl
