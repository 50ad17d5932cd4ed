#pragma once

#include <new>

namespace weft::impl {

// The process's one T, which static objects may use as they are destroyed. It is not on the heap, so a function that
// cannot throw may be the first to ask. It is hidden, or else g++ would share it among separate copies of the library.
template <class T>
[[gnu::visibility("hidden")]] T& never_destroyed() {
  alignas(T) static unsigned char storage[sizeof(T)];
  static T& one = *::new (static_cast<void*>(storage)) T;
  return one;
}

}  // namespace weft::impl
