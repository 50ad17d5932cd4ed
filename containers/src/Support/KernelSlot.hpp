#pragma once

namespace weft::impl {

// host_slot(), in a form that the compiler moves out of a kernel's loop. The promise holds because a slot lasts for a
// thread's whole share of a kernel, and that share is entered through a function pointer.
[[gnu::const]] int kernel_slot() noexcept;

}  // namespace weft::impl
