#pragma once

namespace weft::impl {

// Whether this thread has begun a host kernel, or is working on one for a thread that has.
extern constinit thread_local bool in_host_kernel;

}  // namespace weft::impl
