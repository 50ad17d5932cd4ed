// A process may hold several copies of the library, one in each shared library that links it statically. The dynamic
// linker either binds them all to the first, or keeps them apart. Of those that it keeps apart only one may run, since
// none would wait for another's work. A copy that it binds only in part, or to another build, stops the process as it
// is loaded.
#pragma once

namespace weft::impl {

// Throws Error if another copy is running.
void refuse_beside_another_copy();

// Makes this the copy that runs, and keeps it loaded from now on: its threads outlive `finalize`.
void claim_process();
void release_process() noexcept;

}  // namespace weft::impl
