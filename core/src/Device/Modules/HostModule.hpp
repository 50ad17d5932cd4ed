// A shared library of exported kernels, as the Host and Sim drivers load it.
#pragma once

#include <functional>
#include <string>
#include <weft/Device/HostKernel.hpp>

namespace weft::impl {

struct HostLaunch {
  const ExportedKernel* kernel;
  runtime::LaunchShape shape;

  // Both are counted with x fastest. The caller adds the rest.
  runtime::KernelThread thread_at(std::uint64_t block, std::uint32_t thread) const;
};

// Queues the launch. `packed` is the arguments as the kernel takes them.
using HostLauncher = std::function<void(const DriverStream& stream, const std::string& name, const HostLaunch& launch,
                                        std::string packed, std::span<const KernelArgument> arguments)>;

std::unique_ptr<LoadedModule> load_host_module(const ModuleImage& image, int most_threads, HostLauncher launcher);

}  // namespace weft::impl
