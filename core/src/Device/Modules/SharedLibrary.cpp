#include <dlfcn.h>

#include <filesystem>
#include <fstream>
#include <weft/Base/Message.hpp>
#include <weft/Device/Modules/SharedLibrary.hpp>
#include <weft/Utility/Elf.hpp>

namespace weft::impl {

std::string read_whole_file(const std::string& path, std::string_view what) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure) fail(what, " cannot be read: ", failure.message());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    fail(what, " cannot be read: ", std::generic_category().message(errno));
  return bytes;
}

void* open_shared_library(const std::string& path, std::string_view what) {
  const std::string bytes = read_whole_file(path, what);
  [[maybe_unused]] const ElfFile checked(bytes, what);
  void* const library = dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) fail(what, " cannot be loaded: ", dlerror());
  return library;
}

}  // namespace weft::impl
