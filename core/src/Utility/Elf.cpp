#include <elf.h>

#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Utility/Elf.hpp>

namespace weft::impl {

std::string_view ByteCursor::take(std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    fail(what, " is cut short or corrupt: it has ", bytes.size(), " bytes, and refers to ", size, " at offset ",
         offset);
  offset += size;
  return bytes.substr(offset - size, size);
}

std::optional<std::string_view> find_elf_note(std::string_view notes, std::uint64_t segment_alignment,
                                              std::string_view owner, std::uint32_t type) noexcept {
  const std::size_t alignment = segment_alignment == 8 ? 8 : 4;
  for (std::size_t at = 0; at + sizeof(Elf64_Nhdr) <= notes.size();) {
    Elf64_Nhdr header{};
    notes.copy(reinterpret_cast<char*>(&header), sizeof header, at);
    const std::size_t contents = round_up(at + sizeof header + header.n_namesz, alignment);
    if (contents + header.n_descsz > notes.size()) break;
    const std::string_view name = notes.substr(at + sizeof header, header.n_namesz);
    if (header.n_type == type && name.substr(0, name.find('\0')) == owner)
      return notes.substr(contents, header.n_descsz);
    at = round_up(contents + header.n_descsz, alignment);
  }
  return std::nullopt;
}

bool looks_like_elf(std::string_view bytes) { return bytes.starts_with(ELFMAG); }

ElfFile::ElfFile(std::string_view bytes, std::string_view what) : bytes_(bytes), what_(what) {
  if (!looks_like_elf(bytes)) fail(what, " is not an ELF file");
  const auto header = read_at<Elf64_Ehdr>(0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64) fail(what, " is not a 64-bit ELF file");
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = read_at<Elf64_Phdr>(header.e_phoff + i * header.e_phentsize);
    part(segment.p_offset, segment.p_filesz);
  }
  for (std::uint64_t i = 0; i < header.e_shnum; ++i) {
    const auto section = read_at<Elf64_Shdr>(header.e_shoff + i * header.e_shentsize);
    // A vendor's own kinds of section, as for shared memory, may have a size and no contents.
    if (section.sh_type != SHT_NOBITS && section.sh_type < SHT_LOOS) part(section.sh_offset, section.sh_size);
  }
}

int ElfFile::machine() const { return read_at<Elf64_Ehdr>(0).e_machine; }

std::optional<std::string_view> ElfFile::note(std::string_view owner, std::uint32_t type) const {
  const auto header = read_at<Elf64_Ehdr>(0);
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = read_at<Elf64_Phdr>(header.e_phoff + i * header.e_phentsize);
    if (segment.p_type != PT_NOTE) continue;
    if (const auto found = find_elf_note(part(segment.p_offset, segment.p_filesz), segment.p_align, owner, type))
      return found;
  }
  return std::nullopt;
}

}  // namespace weft::impl
