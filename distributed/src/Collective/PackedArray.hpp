#pragma once

#include <memory>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft::impl::dist {

// An array in the form in which it travels: the array itself if it has that form, and otherwise a buffer. Row-major
// order is the one that all PEs know, whatever their layouts.
class PackedArray {
 public:
  PackedArray() = default;
  // `array` must outlive this. The result is in memory of `kind`.
  PackedArray(const RawArray& array, MemoryKind kind, bool must_be_buffer = false);

  void* data() const { return buffer_ ? buffer_->data() : array_ != nullptr ? array_->data : nullptr; }
  // Whether both are the arrays themselves, and share bytes.
  bool overlaps(const PackedArray& other) const;

  // Ordered on the instance.
  void pack(Internal& instance) const;
  void unpack(Internal& instance) const;

 private:
  RawArray buffer_array() const;

  const RawArray* array_ = nullptr;
  std::unique_ptr<Allocation> buffer_;
};

}  // namespace weft::impl::dist
