#include <elf.h>

#include <cstdint>
#include <weft/Base/Message.hpp>
#include <weft/Cuda/CudaImage.hpp>
#include <weft/Utility/Elf.hpp>

namespace weft::impl {
namespace {

constexpr std::string_view fatbin_magic = "\x50\xED\x55\xBA";

struct FatbinHeader {
  std::uint32_t magic;
  std::uint16_t version, header_bytes;
  std::uint64_t content_bytes;
};

// The start of the header of each cubin or PTX text within.
struct FatbinEntry {
  std::uint16_t kind, version;
  std::uint32_t header_bytes;
  std::uint64_t content_bytes;
};

// Takes a header and its contents off the front of `bytes`, and returns the contents.
template <class Header>
std::string_view take_fatbin_part(std::string_view& bytes, std::string_view what) {
  Header header{};
  bytes.copy(reinterpret_cast<char*>(&header), sizeof header);
  if (header.header_bytes < sizeof header || header.header_bytes > bytes.size() ||
      header.content_bytes > bytes.size() - header.header_bytes)
    fail(what, " is cut short or corrupt: a part of the fatbin does not fit in the ", bytes.size(), " bytes left");
  const std::string_view contents = bytes.substr(header.header_bytes, header.content_bytes);
  bytes.remove_prefix(header.header_bytes + header.content_bytes);
  return contents;
}

// It may come with the null that ends it.
bool looks_like_ptx(std::string_view bytes) {
  const std::string_view text = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
  return text.find('\0') == std::string_view::npos && text.find(".version") != std::string_view::npos;
}

}  // namespace

void require_whole_cuda_image(std::string_view bytes, std::string_view what) {
  if (looks_like_elf(bytes)) {
    if (ElfFile(bytes, what).machine() != EM_CUDA) fail(what, " is an ELF file, but not for an NVIDIA GPU");
  } else if (bytes.starts_with(fatbin_magic)) {
    std::string_view entries = take_fatbin_part<FatbinHeader>(bytes, what);
    while (!entries.empty()) take_fatbin_part<FatbinEntry>(entries, what);
  } else if (!looks_like_ptx(bytes)) {
    fail(what, " is not PTX, a cubin or a fatbin");
  }
}

}  // namespace weft::impl
