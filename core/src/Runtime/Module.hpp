// Kernels from outside the program.
#pragma once

#include <array>
#include <span>
#include <string>
#include <type_traits>
#include <weft/Device/Modules/LoadedModule.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::runtime {

// It keeps its module loaded.
class Kernel {
 public:
  const std::string& name() const { return name_; }
  std::span<const KernelParameter> parameters() const;
  // In a block.
  int most_threads() const;
  void set_cache_preference(CachePreference preference) const { loaded().prefer(preference); }

  // A Buffer is passed as its address, and anything else bit for bit: there are no conversions.
  template <class... Arguments>
  void launch(const Stream& stream, const LaunchShape& shape, const Arguments&... arguments) const {
    launch_with(stream, shape, std::array<Argument, sizeof...(Arguments)>{argument(arguments)...});
  }

 private:
  friend class Module;

  struct Argument {
    impl::KernelArgument plain;
    const Buffer* buffer = nullptr;
  };

  Kernel(impl::SharedHandle module, impl::LoadedKernel& kernel, std::string name);

  static Argument argument(const Buffer& buffer) { return {{nullptr, sizeof(void*), true}, &buffer}; }
  template <class T>
  static Argument argument(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_array_v<T>,
                  "weft::runtime::Kernel: an argument must be a Buffer, or trivially copyable and not an array");
    return {{static_cast<const void*>(std::addressof(value)), sizeof(T),
             std::is_pointer_v<T> || std::is_null_pointer_v<T>}};
  }

  impl::LoadedKernel& loaded() const;
  void check_shape(const DeviceDescription& description, const LaunchShape& shape) const;
  void check_arguments(std::span<const Argument> arguments) const;
  void launch_with(const Stream& stream, const LaunchShape& shape, std::span<const Argument> arguments) const;

  impl::SharedHandle module_;
  impl::LoadedKernel* kernel_;
  std::string name_;
};

// Code on one device. It is unloaded with its last handle, Kernel and symbol, once the queued work is done.
class Module {
 public:
  static Module from_file(const Device& device, const std::string& path);
  // The contents of such a file. Host and Sim need the file.
  static Module from_image(const Device& device, std::string image);

  Device device() const;
  Kernel kernel(const std::string& name) const;
  // A variable of the module.
  Buffer symbol(const std::string& name) const;

 private:
  Module(const Device& device, const impl::ModuleImage& image);

  impl::SharedHandle record_;
};

}  // namespace weft::runtime
