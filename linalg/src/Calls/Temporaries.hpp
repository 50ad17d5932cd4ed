// Memory that a call takes for itself: workspaces, and copies of its arrays in the order that a vendor wants.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft::impl::linalg {

// The same extents with no gaps. `slowest_first` lists the dimensions.
Shape packed_in_order(Shape shape, std::initializer_list<int> slowest_first);

// Uninitialised memory on the side of an instance, for work that is ordered on it.
class Temporary {
 public:
  Temporary(Internal& instance, std::size_t count, std::size_t element_bytes);

  template <class T = void>
  T* data() const {
    return static_cast<T*>(allocation_.data());
  }
  MemoryKind kind() const { return allocation_.kind(); }

 private:
  Allocation allocation_;
};

// Scratch memory for one call of a library. A graph keeps all that is freed during its capture, so the calls on one
// capturing instance, which are ordered, share a block.
class LibraryWorkspace {
 public:
  LibraryWorkspace(Internal& instance, std::size_t bytes);

  void* data() const { return data_; }

 private:
  std::optional<Temporary> own_;
  void* data_;
};

// An array with the strides of `wanted`: the original if it has them, else a temporary, which `wanted` must fill.
class Staged {
 public:
  Staged(Internal& instance, const RawArray& original, const Shape& wanted, bool always_copies = false);

  const RawArray& array() const { return array_; }
  // From the original, and back to it.
  void load() const;
  void store() const;

 private:
  Internal& instance_;
  RawArray original_, array_;
  std::optional<Temporary> copy_;
};

}  // namespace weft::impl::linalg
