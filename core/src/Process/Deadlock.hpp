#pragma once

namespace weft::impl {

// Whether every other thread of the process is blocked on a lock or a condition of its own, with no time limit. If the
// caller waits for one of them, it then waits for ever. False where the system does not tell.
bool all_other_threads_are_blocked() noexcept;

}  // namespace weft::impl
