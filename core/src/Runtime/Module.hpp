// Kernels from outside the program.
#pragma once

#include <array>
#include <span>
#include <string>
#include <type_traits>
#include <weft/Device/Modules/LoadedModule.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::runtime {

// A function of a Module, to be launched on its device. It keeps the module loaded.
class Kernel {
 public:
  // The one that it was looked up by.
  const std::string& name() const { return name_; }
  // What `launch` checks the arguments against, in order. They last as long as the module.
  std::span<const KernelParameter> parameters() const;
  // The largest block that it can be launched with.
  int most_threads() const;
  // A hint for its later launches, which a platform may ignore.
  void set_cache_preference(CachePreference preference) const { loaded().prefer(preference); }

  // Queues it on a stream of its device. A Buffer is passed as its address, and anything else bit for bit: there are no
  // conversions. Throws if the shape exceeds the device's limits, or the arguments do not fit `parameters()`.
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
  // Loads PTX, a cubin or a fatbin for Cuda, a code object for HIP, a shared library for Host and Sim, or whatever a
  // plug-in takes. Throws if the file cannot be read, or does not suit the device.
  static Module from_file(const Device& device, const std::string& path);
  // As `from_file`, from the file's contents. It throws on Host and Sim, which need the file.
  static Module from_image(const Device& device, std::string image);

  // The one that it was loaded on.
  Device device() const;
  // Throws if the module has no kernel of that name.
  Kernel kernel(const std::string& name) const;
  // A variable of the module, as a Buffer that keeps it loaded. Throws if there is none of that name.
  Buffer symbol(const std::string& name) const;

 private:
  Module(const Device& device, const impl::ModuleImage& image);

  impl::SharedHandle record_;
};

}  // namespace weft::runtime
