// The life cycle of the tools that settings ask for. Tools/ defines these.
#pragma once

#include <string_view>
#include <weft/Settings/Settings.hpp>

namespace weft::impl {

// Called once the back ends have started. If it throws, no tool is left started.
void start_tools(const InitializationSettings& settings, std::string_view program);
// Called once the work has been waited for, before the back ends stop.
void stop_tools() noexcept;

}  // namespace weft::impl
