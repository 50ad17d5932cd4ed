#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Process/MemoryKind.hpp>

namespace weft::impl {

// A labelled block of memory, reported to the tool and freed with the record.
class Allocation : public SharedRecord {
 public:
  using Destructor = void (*)(void* data, std::size_t bytes);

  // `ordered_on` is as for MemoryResource::allocate. Even an empty allocation has an address of its own.
  Allocation(std::string_view label, MemoryKind kind, std::size_t bytes, const Internal* ordered_on);
  // From a given resource, ready for any use. `space` is its name for tools.
  Allocation(std::string_view label, MemoryKind kind, std::size_t bytes, MemoryResource& resource, const char* space);
  ~Allocation() override;

  const std::string& label() const { return label_; }
  MemoryKind kind() const { return kind_; }
  // Null for a block that another library owns.
  const MemoryResource* resource() const { return resource_; }
  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }

  // For the kernel that initialises the contents. Empty, and so not built, when no tool is watching.
  std::string initialization_label() const;

  // To be run on the contents before they are freed.
  void set_destructor(Destructor destructor) { destructor_ = destructor; }
  bool has_destructor() const { return destructor_ != nullptr; }

 protected:
  // For a block that another library owns, and that tools are not told of. The subclass gives it back.
  explicit Allocation(std::string_view label) : label_(label) {}
  void refer_to(MemoryKind kind, void* data, std::size_t bytes) {
    kind_ = kind;
    data_ = data;
    bytes_ = bytes;
  }

 private:
  void free_block() noexcept;
  void take_block(const Internal* ordered_on);

  std::string label_;  // first, since gdb's printer finds it there without this class's debugging information
  MemoryKind kind_ = MemoryKind::host;
  const char* space_ = nullptr;
  std::size_t bytes_ = 0;
  MemoryResource* resource_ = nullptr;
  void* data_ = nullptr;
  Destructor destructor_ = nullptr;
};

// Allocations known by their address alone. A pointer that did not come from here, in that kind of memory, is an Error.
void* allocate_raw(std::string_view label, MemoryKind kind, std::size_t bytes);
void* reallocate_raw(MemoryKind kind, void* data, std::size_t bytes);
void deallocate_raw(MemoryKind kind, void* data);
bool is_in_raw_allocation(const void* address);

}  // namespace weft::impl
