// Copies and fills that need to know no types, and so are compiled into the library.
#pragma once

#include <cstddef>
#include <string_view>
#include <weft/Process/Allocation.hpp>
#include <weft/Process/Internal.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

inline constexpr std::string_view copy_label = "weft::deep_copy";

struct ElementCare;

struct RawArray {
  void* data;
  MemoryKind kind;
  Shape shape;
  std::size_t element_bytes;
  std::string_view label;
  const ElementCare* care = nullptr;
  bool may_lack_objects = false;  // its elements have a destructor, and Weft allocated them without constructing them
  bool is_value = false;          // a variable of the program's
};

// Tool libraries know such a side by this label.
inline RawArray array_of_value(const void* value, std::size_t bytes) {
  return {const_cast<void*>(value), MemoryKind::host, {}, bytes, "Scalar", nullptr, false, true};
}

// For equal extents. The strides of dimensions with extent 1 do not count.
bool have_same_strides(const Shape& a, const Shape& b);
bool are_identical(const RawArray& a, const RawArray& b);
// For arrays that have elements. It errs only towards yes, and not for slices of one array.
bool may_overlap(const RawArray& a, const RawArray& b);
[[noreturn]] void throw_overlap(const RawArray& to, const RawArray& from);

// For an array that the host reaches. Whether an element holds a View of memory that is still allocated.
bool holds_views(const RawArray& array);

// Leaves each with the elements whose indices both have.
void cut_to_common_extents(RawArray& a, RawArray& b);

// The widest word that both the address and the size of an element are multiples of.
std::size_t widest_word_bytes(const RawArray& array);

// The next two are ordered on `instance`. If it cannot reach the memory, another does the work, and it is complete on
// return. The arrays have equal extents and element sizes, and may overlap.
void copy_bits(Internal& instance, const RawArray& to, const RawArray& from);
// Returns false, having done nothing, if the value is not a word and not all zeros: that takes a kernel for its type.
bool try_fill_bits(Internal& instance, const RawArray& to, const void* value);

// A copy of an array without its gaps, in the same kind of memory, ordered on `instance`. Work that is queued there
// may go on using it once it is destroyed.
class Snapshot {
 public:
  Snapshot(Internal& instance, const RawArray& original);

  const RawArray& array() const { return array_; }

 private:
  Allocation memory_;
  RawArray array_;
};

MemoryInfo memory_info(const RawArray& array, std::size_t elements);

// Checks that a copy is possible, and reports it to the tool from construction to destruction. A `from` of rank 0
// fits any `to`.
class CopyScope {
 public:
  CopyScope(Internal& instance, const RawArray& to, const RawArray& from);
  template <class Space, class = typename Space::execution_space>
  CopyScope(const Space& space, const RawArray& to, const RawArray& from)
      : CopyScope((require_running("the copy to", to.label), space.impl_internal()), to, from) {}
  CopyScope(const CopyScope&) = delete;
  CopyScope& operator=(const CopyScope&) = delete;
  ~CopyScope();

  bool is_empty() const { return is_empty_; }
  // False if the arrays are empty, or the same.
  bool has_work() const { return has_work_; }

 private:
  Tool* tool_;
  bool is_empty_;
  bool has_work_;
};

}  // namespace weft::impl
