// Reads ELF files and notes. `what` names the bytes in messages, such as `the module "a.so"`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace weft::impl {

// Reads on from an offset, and throws at the end of the bytes.
struct ByteCursor {
  std::string_view bytes, what;
  std::uint64_t offset = 0;

  std::string_view take(std::uint64_t size);

  template <class T>
  T read() {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }
};

// The contents of the first note of that owner and type, among the notes of one segment.
std::optional<std::string_view> find_elf_note(std::string_view notes, std::uint64_t segment_alignment,
                                              std::string_view owner, std::uint32_t type) noexcept;

bool looks_like_elf(std::string_view bytes);

class ElfFile {
 public:
  // Loaders trust an ELF file's tables, and crash on one that is cut short. This throws for such a file, and for any
  // that is not 64-bit ELF.
  ElfFile(std::string_view bytes, std::string_view what);

  // One of <elf.h>'s EM_ constants.
  int machine() const;
  std::optional<std::string_view> note(std::string_view owner, std::uint32_t type) const;

 private:
  template <class T>
  T read_at(std::uint64_t offset) const {
    return ByteCursor{bytes_, what_, offset}.read<T>();
  }
  std::string_view part(std::uint64_t offset, std::uint64_t size) const {
    return ByteCursor{bytes_, what_, offset}.take(size);
  }

  std::string_view bytes_, what_;
};

}  // namespace weft::impl
