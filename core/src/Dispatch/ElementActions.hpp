// What a copy and a fill do to one element, given its offsets in a CopyPlan.
#pragma once

#include <cstddef>
#include <new>
#include <weft/Base/Macros.hpp>
#include <weft/Base/SharedHandle.hpp>

namespace weft::impl {

// Each has a member per side, so that element types that exist only on the host compile without a warning.
template <class To, class From>
struct AssignElement {
  To* to;
  const From* from;

  void on_host(std::size_t to_offset, std::size_t from_offset) const { to[to_offset] = from[from_offset]; }
  WEFT_IMPL_DEVICE void on_device(std::size_t to_offset, std::size_t from_offset) const {
    to[to_offset] = from[from_offset];
  }
};

// Assignment would free whatever the bits of an unconstructed element point to. Such an element gets a copy that owns
// no View, since nothing may ever destroy it.
template <class T>
struct AssignOrLendElement : AssignElement<T, T> {
  bool lends;

  void on_host(std::size_t to_offset, std::size_t from_offset) const {
    if (!lends) return AssignElement<T, T>::on_host(to_offset, from_offset);
    const CountingScope uncounted(Counting::borrow);
    ::new (static_cast<void*>(this->to + to_offset)) T(this->from[from_offset]);
  }
};

template <class T>
struct CopyConstructElement {
  T* to;
  const T* from;

  void on_host(std::size_t to_offset, std::size_t from_offset) const {
    ::new (static_cast<void*>(to + to_offset)) T(from[from_offset]);
  }
  WEFT_IMPL_DEVICE void on_device(std::size_t to_offset, std::size_t from_offset) const {
    ::new (static_cast<void*>(to + to_offset)) T(from[from_offset]);
  }
};

template <class T>
struct FillElement {
  T* to;
  T value;

  void on_host(std::size_t to_offset, std::size_t /*from_offset*/) const { to[to_offset] = value; }
  WEFT_IMPL_DEVICE void on_device(std::size_t to_offset, std::size_t /*from_offset*/) const { to[to_offset] = value; }
};

}  // namespace weft::impl
