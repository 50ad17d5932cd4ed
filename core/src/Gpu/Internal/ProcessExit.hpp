// A vendor's runtime, and each of its libraries, shuts down from an exit handler that it sets at its first use. So the
// handlers and static objects that a program set up before then come after it, and one of them may call `finalize`.
#pragma once

#include <weft/Device/PlatformRecord.hpp>

namespace weft::impl {

// Has the work that is queued at exit finish while the runtime can still run it. Call it once the runtime is in use.
void finish_work_at_exit(PlatformRecord& platform);

void watch_for_exit();

// Call it after making a `Handle` of a library. From the time that the library's exit handler is due,
// `libraries_are_shut_down` is true, and handles must be left to the end of the process: destroying one may crash.
template <class Handle>
void watch_library_for_exit() {
  [[maybe_unused]] static const bool is_watched = (watch_for_exit(), true);
}
bool libraries_are_shut_down() noexcept;

}  // namespace weft::impl
