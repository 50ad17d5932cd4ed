#pragma once

#include <new>
#include <utility>

namespace weft::impl {

// For a function's static variable that exit handlers and static objects may use to the end. It is not on the heap, so
// a function that cannot throw may be the first to ask. The function must not be inline, or else g++ shares the
// variable among separate copies of the library.
template <class T>
class NeverDestroyed {
 public:
  template <class... Arguments>
  explicit NeverDestroyed(Arguments&&... arguments) {
    ::new (static_cast<void*>(storage_)) T(std::forward<Arguments>(arguments)...);
  }
  NeverDestroyed(const NeverDestroyed&) = delete;
  NeverDestroyed& operator=(const NeverDestroyed&) = delete;

  T& operator*() { return *std::launder(reinterpret_cast<T*>(storage_)); }

 private:
  alignas(T) unsigned char storage_[sizeof(T)];
};

}  // namespace weft::impl
