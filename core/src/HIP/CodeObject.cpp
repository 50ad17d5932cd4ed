#include <elf.h>

#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/SharedLibrary.hpp>
#include <weft/HIP/CodeObject.hpp>
#include <weft/HIP/MessagePack.hpp>

namespace weft::impl {
namespace {

// Reads on from an offset, and throws at the end of the bytes.
struct ImageCursor {
  std::string_view bytes, what;
  std::uint64_t offset;

  std::string_view take(std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset)
      fail(what, " is cut short or corrupt: it refers to ", size, " bytes at offset ", offset, " of ", bytes.size());
    offset += size;
    return bytes.substr(offset - size, size);
  }

  template <class T>
  T read() {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }
};

std::string_view find_amd_metadata(std::string_view code_object, std::string_view what) {
  constexpr std::uint32_t metadata_note = 32;
  const auto header = ImageCursor{code_object, what, 0}.read<Elf64_Ehdr>();
  if (header.e_machine != EM_AMDGPU) fail(what, " is an ELF file, but not for an AMD GPU");
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = ImageCursor{code_object, what, header.e_phoff + i * header.e_phentsize}.read<Elf64_Phdr>();
    if (segment.p_type != PT_NOTE) continue;
    for (ImageCursor notes{code_object, what, segment.p_offset}; notes.offset < segment.p_offset + segment.p_filesz;) {
      const auto note = notes.read<Elf64_Nhdr>();
      const std::string_view owner = notes.take(round_up(std::uint64_t{note.n_namesz}, std::uint64_t{4}));
      const std::string_view contents = notes.take(round_up(std::uint64_t{note.n_descsz}, std::uint64_t{4}));
      if (note.n_type == metadata_note && owner.starts_with("AMDGPU")) return contents;
    }
  }
  fail(what, " has no metadata: it must be a linked code object of version 3 or later");
}

std::vector<ArgumentSlot> read_argument_slots(MessagePackReader& metadata) {
  constexpr std::size_t more_than_any_kernel_takes = std::size_t{1} << 24;
  std::vector<ArgumentSlot> slots;
  metadata.array([&] {
    ArgumentSlot slot;
    std::string_view kind;
    metadata.map([&](std::string_view key) {
      if (key == ".offset") slot.offset = metadata.number();
      else if (key == ".size") slot.bytes = metadata.number();
      else if (key == ".value_kind") kind = metadata.text();
      else metadata.skip();
    });
    if (kind.empty() || slot.bytes == 0 || greater(slot.offset, slot.bytes) > more_than_any_kernel_takes)
      metadata.throw_corrupt();
    slot.is_pointer = kind == "global_buffer";
    if (!kind.starts_with("hidden_")) slots.push_back(slot);
  });
  return slots;
}

}  // namespace

bool target_suits(std::string_view target, std::string_view device) {
  if (target.substr(0, target.find(':')) != device.substr(0, device.find(':'))) return false;
  for (std::size_t start = target.find(':'); start != std::string_view::npos;) {
    const std::size_t end = target.find(':', start + 1);
    if (device.find(target.substr(start, end - start)) == std::string_view::npos) return false;
    start = end;
  }
  return true;
}

std::string_view choose_code_object(std::string_view image, std::string_view device, std::string_view what) {
  constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__", before_target = "amdhsa--";
  if (image.starts_with(ELFMAG)) return image;
  if (image.starts_with("CCOB")) fail(what, " is a compressed bundle; compile it with --no-offload-compress");
  if (!image.starts_with(bundle_magic)) fail(what, " is not a HIP code object or a bundle of them");

  ImageCursor table{image, what, bundle_magic.size()};
  std::string targets;
  for (auto left = table.read<std::uint64_t>(); left > 0; --left) {
    const auto offset = table.read<std::uint64_t>();
    const auto size = table.read<std::uint64_t>();
    const std::string_view name = table.take(table.read<std::uint64_t>());
    const std::size_t found = name.find(before_target);
    if (found == std::string_view::npos) continue;  // the host's entry
    const std::string_view target = name.substr(found + before_target.size());
    if (target_suits(target, device)) return ImageCursor{image, what, offset}.take(size);
    targets.append(targets.empty() ? ", only for " : " and ").append(target);
  }
  fail(what, " has no code for ", device, targets);
}

KernelSlots read_kernel_slots(std::string_view code_object, std::string_view what) {
  require_whole_elf(code_object, what);
  MessagePackReader metadata(find_amd_metadata(code_object, what), what);
  KernelSlots kernels;
  const auto read_kernel = [&] {
    std::string name;
    std::vector<ArgumentSlot> slots;
    metadata.map([&](std::string_view key) {
      if (key == ".name") name = metadata.text();
      else if (key == ".args") slots = read_argument_slots(metadata);
      else metadata.skip();
    });
    kernels[name] = std::move(slots);
  };
  metadata.map([&](std::string_view key) {
    if (key == "amdhsa.kernels") metadata.array(read_kernel);
    else metadata.skip();
  });
  return kernels;
}

}  // namespace weft::impl
