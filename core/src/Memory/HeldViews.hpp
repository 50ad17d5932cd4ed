// Keeps the counts of Views that are held in the elements of other Views. A device never counts, so the host does it
// when such elements come back from a device, and when they are destroyed.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <weft/Process/Allocation.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// What the host may have to do to an element whose type has a destructor.
struct ElementCare {
  // Makes the bits of an element into an object of its own, by copying them and forgetting the original.
  void (*revive)(void* element);
  // Ends both objects, and leaves the value of `from` at `to`.
  void (*replace)(void* to, void* from);
};

template <class T>
void move_into(void* place, T& value) {
  if constexpr (std::is_move_constructible_v<T>) ::new (place) T(static_cast<T&&>(value));
  else ::new (place) T(value);
}

template <class T>
void revive_element(void* element) {
  T copy(*static_cast<const T*>(element));
  move_into(element, copy);
}

template <class T>
void replace_element(void* to, void* from) {
  static_cast<T*>(to)->~T();
  move_into(to, *static_cast<T*>(from));
  static_cast<T*>(from)->~T();
}

// Null if elements of this type, in this memory, never need any.
template <class T, MemoryKind Kind>
const ElementCare* care_of() {
  if constexpr (has_gpu && host_reaches(Kind) && !std::is_trivially_destructible_v<T> &&
                std::is_copy_constructible_v<T>) {
    static constexpr ElementCare care{revive_element<T>, replace_element<T>};
    return &care;
  } else {
    return nullptr;
  }
}

// Notes that the allocation's elements were constructed on `instance`, and that its destructor will destroy them.
void note_constructed(const Allocation& allocation, Internal& instance);
bool is_constructed(const void* element);
// Drops the note. Returns an instance on the elements' device, or nothing if that is the default one.
SharedHandle forget_constructed(const void* data);

}  // namespace weft::impl
