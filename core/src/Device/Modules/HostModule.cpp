#include <dlfcn.h>
#include <link.h>

#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Device/Modules/HostModule.hpp>
#include <weft/Device/Modules/SharedLibrary.hpp>

// Null in a program without AddressSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void* __asan_region_is_poisoned(void* first, std::size_t bytes);

namespace weft::impl {
namespace {

class LibraryKernel final : public LoadedKernel {
 public:
  LibraryKernel(const ExportedKernel& exported, std::string name, const HostLauncher& launcher)
      : exported_(exported), name_(std::move(name)), launcher_(launcher) {
    parameters.assign(exported.parameters, exported.parameters + exported.parameter_count);
  }

  void launch(const DriverStream& stream, const runtime::LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    std::string packed;
    for (const KernelArgument& argument : arguments)
      packed.append(static_cast<const char*>(argument.value), argument.bytes);
    launcher_(stream, name_, {&exported_, shape}, std::move(packed), arguments);
  }

 private:
  const ExportedKernel& exported_;
  std::string name_;
  const HostLauncher& launcher_;
};

class LibraryModule final : public LoadedModule {
 public:
  LibraryModule(const std::string& path, int most_threads, HostLauncher launcher)
      : library_(open_shared_library(path, "the module")),
        most_threads_(most_threads),
        launcher_(std::move(launcher)) {}
  LibraryModule(const LibraryModule&) = delete;
  LibraryModule& operator=(const LibraryModule&) = delete;
  ~LibraryModule() override { dlclose(library_); }

  std::unique_ptr<LoadedKernel> find_kernel(const std::string& name) override {
    const auto bytes = find_symbol("weft_kernel_" + name);
    if (!bytes) return nullptr;
    const auto& exported = *reinterpret_cast<const ExportedKernel*>(bytes->data());
    if (bytes->size() != sizeof exported || exported.version != ExportedKernel::current_version)
      fail("the kernel \"", name, "\" was exported for another version of Weft; compile its library again");
    auto kernel = std::make_unique<LibraryKernel>(exported, name, launcher_);
    kernel->most_threads = most_threads_;
    return kernel;
  }

  // dlsym also finds functions, and what the library's own dependencies define.
  std::optional<std::span<std::byte>> find_symbol(const std::string& name) override {
    void* const address = dlsym(library_, name.c_str());
    Dl_info info;
    const ElfW(Sym)* entry = nullptr;
    const link_map *definer = nullptr, *own = nullptr;
    if (address == nullptr || dladdr1(address, &info, as_result(entry), RTLD_DL_SYMENT) == 0 || entry == nullptr)
      return std::nullopt;
    dladdr1(address, &info, as_result(definer), RTLD_DL_LINKMAP);
    dlinfo(library_, RTLD_DI_LINKMAP, static_cast<void*>(&own));
    if (definer != own || ELF64_ST_TYPE(entry->st_info) != STT_OBJECT) return std::nullopt;
    auto* const first = static_cast<std::byte*>(address);
    // Under clang's AddressSanitizer a symbol's size counts the forbidden bytes after it.
    if (__asan_region_is_poisoned != nullptr)
      if (void* const end = __asan_region_is_poisoned(address, entry->st_size))
        return std::span(first, static_cast<std::byte*>(end));
    return std::span(first, entry->st_size);
  }

 private:
  template <class T>
  static void** as_result(const T*& pointer) {
    return reinterpret_cast<void**>(const_cast<T**>(&pointer));
  }

  void* library_;
  int most_threads_;
  HostLauncher launcher_;
};

runtime::Extents position_in(const runtime::Extents& extents, std::uint64_t number) {
  return {static_cast<std::uint32_t>(number % extents.x), static_cast<std::uint32_t>(number / extents.x % extents.y),
          static_cast<std::uint32_t>(number / extents.x / extents.y)};
}

}  // namespace

runtime::KernelThread HostLaunch::thread_at(std::uint64_t block, std::uint32_t thread) const {
  return {
      position_in(shape.blocks, block), shape.blocks, position_in(shape.threads, thread), shape.threads, {}, {}, {}};
}

std::unique_ptr<LoadedModule> load_host_module(const ModuleImage& image, int most_threads, HostLauncher launcher) {
  if (image.path.empty()) fail("a module for the host is a shared library, and must be loaded from its file");
  return std::make_unique<LibraryModule>(image.path, most_threads, std::move(launcher));
}

}  // namespace weft::impl
