// The program's own callbacks, and those of the libraries that the settings name.
#pragma once

#include <string_view>
#include <vector>
#include <weft/Settings/Settings.hpp>
#include <weft/Tools/Callbacks.hpp>

namespace weft::impl {

// If this throws, those that had started are stopped, and the program's callbacks are as they were.
void start_tool_libraries(const InitializationSettings& settings, std::string_view program);
void stop_tool_libraries() noexcept;

// In the order of the list.
std::vector<const callbacks::EventSet*> every_tools_callbacks();

}  // namespace weft::impl
