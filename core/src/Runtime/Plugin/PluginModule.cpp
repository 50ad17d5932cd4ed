// The modules and kernels of a plug-in.
#include <map>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>

namespace weft::impl {
namespace {

class PluginKernel final : public LoadedKernel {
 public:
  PluginKernel(PluginDriver& driver, WeftKernel* kernel, const WeftKernelInfo& info)
      : driver_(driver), kernel_(kernel, driver.table().modules->release_kernel) {
    using Parameter = runtime::KernelParameter;
    for (const WeftParameter& parameter : std::span(info.parameters, info.parameter_count))
      parameters.push_back({parameter.bytes, parameter.kind == WEFT_PARAMETER_POINTER ? Parameter::pointer
                                             : parameter.kind == WEFT_PARAMETER_VALUE ? Parameter::value
                                                                                      : Parameter::unknown});
    most_threads = info.most_threads;
  }

  void launch(const DriverStream& stream, const runtime::LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    std::vector<WeftArgument> passed;
    passed.reserve(arguments.size());
    for (const auto& [value, bytes, is_pointer] : arguments)
      passed.push_back(is_pointer
                           ? WeftArgument{nullptr, bytes, driver_.addresses().locate(*static_cast<void* const*>(value))}
                           : WeftArgument{value, bytes, {}});
    const WeftLaunchShape grid{{shape.blocks.x, shape.blocks.y, shape.blocks.z},
                               {shape.threads.x, shape.threads.y, shape.threads.z},
                               shape.shared_bytes};
    driver_.check(driver_.table().modules->launch(PluginDriver::handle_of(stream), kernel_.get(), &grid, passed.data(),
                                                  passed.size()),
                  "launch a kernel");
  }

 private:
  PluginDriver& driver_;
  std::unique_ptr<WeftKernel, void (*)(WeftKernel*)> kernel_;
};

class PluginModule final : public LoadedModule {
 public:
  PluginModule(PluginDriver& driver, WeftModule* module)
      : driver_(driver), calls_(*driver.table().modules), module_(module, calls_.unload) {}
  ~PluginModule() override {
    for (const auto& [name, symbol] : symbols_) driver_.addresses().remove(symbol.data());
  }

  std::unique_ptr<LoadedKernel> find_kernel(const std::string& name) override {
    WeftKernel* kernel = nullptr;
    WeftKernelInfo info{};
    if (!driver_.succeeded(calls_.find_kernel(module_.get(), name.c_str(), &kernel, &info), WEFT_STATUS_NOT_FOUND,
                           "look up the kernel " + quote(name)))
      return nullptr;
    return std::make_unique<PluginKernel>(driver_, kernel, info);
  }

  std::optional<std::span<std::byte>> find_symbol(const std::string& name) override {
    const std::lock_guard lock(symbols_mutex_);
    if (const auto known = symbols_.find(name); known != symbols_.end()) return known->second;
    WeftMemory* memory = nullptr;
    std::size_t bytes = 0;
    if (calls_.find_symbol == nullptr ||
        !driver_.succeeded(calls_.find_symbol(module_.get(), name.c_str(), &memory, &bytes), WEFT_STATUS_NOT_FOUND,
                           "look up the symbol " + quote(name)))
      return std::nullopt;
    void* const address = driver_.addresses().add(memory, nullptr, bytes);
    if (address == nullptr) fail<OutOfMemory>("no addresses are left for the symbol ", quote(name));
    return symbols_[name] = {static_cast<std::byte*>(address), bytes};
  }

 private:
  PluginDriver& driver_;
  const WeftModuleTable& calls_;
  std::unique_ptr<WeftModule, void (*)(WeftModule*)> module_;
  std::mutex symbols_mutex_;
  std::map<std::string, std::span<std::byte>> symbols_;
};

}  // namespace

std::unique_ptr<LoadedModule> PluginDriver::load_module(int device, const ModuleImage& image) {
  if (table_.modules == nullptr) fail("the platform ", name(), " loads no modules");
  WeftModule* module = nullptr;
  check(table_.modules->load(device, image.bytes.c_str(), image.bytes.size(), image.path.c_str(), &module),
        image.path.empty() ? "load a module" : "load the module " + quote(image.path));
  return std::make_unique<PluginModule>(*this, module);
}

}  // namespace weft::impl
