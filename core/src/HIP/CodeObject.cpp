#include <elf.h>

#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/HIP/CodeObject.hpp>
#include <weft/HIP/MessagePack.hpp>
#include <weft/Utility/Elf.hpp>

namespace weft::impl {
namespace {

std::string_view find_amd_metadata(std::string_view code_object, std::string_view what) {
  constexpr std::uint32_t metadata_note = 32;
  const ElfFile file(code_object, what);
  if (file.machine() != EM_AMDGPU) fail(what, " is an ELF file, but not for an AMD GPU");
  if (const auto metadata = file.note("AMDGPU", metadata_note)) return *metadata;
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
  if (looks_like_elf(image)) return image;
  if (image.starts_with("CCOB")) fail(what, " is a compressed bundle; compile it with --no-offload-compress");
  if (!image.starts_with(bundle_magic)) fail(what, " is not a HIP code object or a bundle of them");

  ByteCursor table{image, what, bundle_magic.size()};
  std::string targets;
  for (auto left = table.read<std::uint64_t>(); left > 0; --left) {
    const auto offset = table.read<std::uint64_t>();
    const auto size = table.read<std::uint64_t>();
    const std::string_view name = table.take(table.read<std::uint64_t>());
    const std::size_t found = name.find(before_target);
    if (found == std::string_view::npos) continue;  // the host's entry
    const std::string_view target = name.substr(found + before_target.size());
    if (target_suits(target, device)) return ByteCursor{image, what, offset}.take(size);
    targets.append(targets.empty() ? ", only for " : " and ").append(target);
  }
  fail(what, " has no code for ", device, targets);
}

KernelSlots read_kernel_slots(std::string_view code_object, std::string_view what) {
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
