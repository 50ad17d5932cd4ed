// The life cycle of the platforms that are not a back end's: Host and the plug-ins. Runtime/ defines these.
#pragma once

#include <string_view>
#include <weft/Settings/Settings.hpp>

namespace weft::impl {

// A callback that waits for a stream, or queues on one, could wait for itself. `action` is a noun phrase.
// Device/ defines this one.
void refuse_in_callback(std::string_view action);

// Also loads the plug-ins that the settings name.
void start_platforms(const InitializationSettings& settings);
// Ends a fence of everything: waits for the plug-ins, and destroys the callbacks that have run. Host's streams are
// instances of a back end, which waits for them.
void wait_for_platforms();
// Completes their work and releases what they hold. Called before the back ends stop.
void stop_platforms() noexcept;

}  // namespace weft::impl
