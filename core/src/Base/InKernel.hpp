#pragma once

namespace weft::impl {

// Whether this thread has begun a host kernel, or is working on one for a thread that has.
extern constinit thread_local bool in_host_kernel;

// That, or a kernel of a simulated device, whose own code may not read the host's variables.
[[gnu::cold, gnu::pure]] bool is_in_kernel() noexcept;

}  // namespace weft::impl
