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
  // Empty.
  Buffer();
  // Uninitialised, and aligned to 256 bytes.
  Buffer(const Device& device, std::size_t bytes, Memory kind = Memory::device, std::string_view label = "Buffer");

  // A move copies, so that no Buffer has an address without its owner.
  Buffer(const Buffer&) = default;
  Buffer& operator=(const Buffer&) = default;

  // Memory of the program's, which must stay until the work that uses it is done. Const memory can only be read.
  static Buffer borrow(void* data, std::size_t bytes);
  static Buffer borrow(const void* data, std::size_t bytes);
  // Of an array, a vector or a span.
  template <class Contiguous>
  static Buffer borrow(Contiguous& elements) {
    static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*std::data(elements))>>,
                  "weft::runtime::Buffer: the elements must be trivially copyable");
    return borrow(std::data(elements), std::size(elements) * sizeof(*std::data(elements)));
  }
  // The same, but pinned. The last copy to go waits for the device.
  static Buffer register_memory(const Device& device, void* data, std::size_t bytes);

  Buffer slice(std::size_t offset, std::size_t bytes) const;

  Device device() const { return device_; }
  Memory kind() const { return kind_; }
  std::size_t bytes() const { return bytes_; }
  void* data() const { return data_; }
  // Whether the host may follow `data()`.
  bool is_on_host() const;
  bool is_read_only() const { return is_read_only_; }
  // For messages: its label, size and place.
  std::string name() const;

  // Where the kernels of `user` find it. Throws if they cannot use it.
  void* address_on(const Device& user) const;

  // Memory that `owner` keeps alive, if it is not null.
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

// These wait for all earlier work, and are complete on return. The two may be of any platforms.
void copy(const Buffer& to, const Buffer& from, std::size_t bytes);
inline void copy(const Buffer& to, const Buffer& from) { copy(to, from, from.bytes()); }

}  // namespace weft::runtime

namespace weft::impl {

// Throws if either is too short, if `to` is read-only, or if the two overlap.
void check_copy(const runtime::Buffer& to, const runtime::Buffer& from, std::size_t bytes);

}  // namespace weft::impl
