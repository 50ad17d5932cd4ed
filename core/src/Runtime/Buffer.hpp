// Ranges of bytes on a device or on the host, and copies between them.
#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Runtime/Platform.hpp>

namespace weft::impl {
class Allocation;
}

namespace weft::runtime {

// A range of bytes. Copies and slices share it, and the last frees it; work that is queued by then may still use it.
class Buffer {
 public:
  // One of no bytes, on the host.
  Buffer();
  // New memory from the device's allocator, uninitialised and aligned to 256 bytes. Throws `OutOfMemory` if there is
  // too little, and `Error` if the device has none of that kind.
  Buffer(const Device& device, std::size_t bytes, Memory kind = Memory::device, std::string_view label = "Buffer");

  // A move copies, so that no Buffer has an address without its owner.
  Buffer(const Buffer&) = default;
  Buffer& operator=(const Buffer&) = default;

  // Memory of the program's, which must stay until the work that uses it is done. Const memory can only be read.
  static Buffer borrow(void* data, std::size_t bytes);
  static Buffer borrow(const void* data, std::size_t bytes);
  // Borrows the elements of an array, a vector or a span, which must be trivially copyable.
  template <class Contiguous>
  static Buffer borrow(Contiguous& elements) {
    static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*std::data(elements))>>,
                  "weft::runtime::Buffer: the elements must be trivially copyable");
    return borrow(std::data(elements), std::size(elements) * sizeof(*std::data(elements)));
  }
  // Borrows memory of the program's and pins it. The last copy to go waits for the platform's queued work.
  static Buffer register_memory(const Device& device, void* data, std::size_t bytes);

  // A part of it, which shares the ownership. Throws if that goes beyond its end.
  Buffer slice(std::size_t offset, std::size_t bytes) const;

  // The one that it was allocated or registered for; Host's for borrowed memory.
  Device device() const { return device_; }
  // Where it lies, and so who can use it.
  Memory kind() const { return kind_; }
  // The length that was asked for, not that of the block behind it.
  std::size_t bytes() const { return bytes_; }
  // The address of its first byte, which the host may follow only if `is_on_host()`.
  void* data() const { return data_; }
  // Whether the host may follow `data()`.
  bool is_on_host() const;
  // Whether it is of const memory, so that a copy into it or a fill throws.
  bool is_read_only() const { return is_read_only_; }
  // For messages: its label, size and place.
  std::string name() const;

  // Where the kernels of `user` find it. Throws if they cannot use it.
  void* address_on(const Device& user) const;

  // Internal: memory that `owner` keeps alive, if it is not null.
  Buffer(impl::SharedHandle owner, const Device& device, Memory kind, void* data, std::size_t bytes,
         bool is_read_only = false);
  impl::SharedRecord* impl_owner() const { return owner_.get(); }
  // Null if the owner is something else.
  impl::Allocation* impl_allocation() const;
  // These throw unless it has that many bytes. `action` is a noun phrase.
  void impl_require_readable(std::size_t bytes, std::string_view action) const;
  void impl_require_writable(std::size_t bytes, std::string_view action) const;

 private:
  impl::SharedHandle owner_;
  Device device_;
  Memory kind_;
  bool is_read_only_ = false;
  void* data_ = nullptr;
  std::size_t bytes_;
};

// Copies `bytes` bytes, or all of `from`, between any two platforms. It waits for all earlier work, and is complete on
// return. Throws if either is too short, if `to` is read-only, or if they overlap.
void copy(const Buffer& to, const Buffer& from, std::size_t bytes);
inline void copy(const Buffer& to, const Buffer& from) { copy(to, from, from.bytes()); }

}  // namespace weft::runtime

namespace weft::impl {

// Throws if either is too short, if `to` is read-only, or if the two overlap.
void check_copy(const runtime::Buffer& to, const runtime::Buffer& from, std::size_t bytes);

}  // namespace weft::impl
