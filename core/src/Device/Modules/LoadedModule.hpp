// The shapes and the parameters of kernels from outside the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace weft {
namespace runtime {

// A count, or a position, in three dimensions.
struct Extents {
  std::uint32_t x = 1, y = 1, z = 1;  // the three dimensions, of which x varies fastest

  // Those that are left out are 1, so a single number converts to it.
  constexpr Extents(std::uint32_t nx = 1, std::uint32_t ny = 1, std::uint32_t nz = 1) : x(nx), y(ny), z(nz) {}
  // The product of the three.
  constexpr std::uint64_t size() const { return std::uint64_t{x} * y * z; }
};

// The grid that a module's kernel is launched over.
struct LaunchShape {
  Extents blocks;                // of the grid; with none, nothing is launched
  Extents threads;               // of a block
  std::size_t shared_bytes = 0;  // for a block, beyond what the kernel declares
};

// How a multiprocessor divides its fast memory. It is a hint.
enum class CachePreference : std::uint8_t {
  none,           // as the driver chooses
  shared_memory,  // more of it for shared memory
  cache,          // more of it for the first-level cache
  equal           // as much for each
};

// One parameter of a module's kernel, as far as its driver tells.
struct KernelParameter {
  // What a launch accepts for it.
  enum Kind : std::uint8_t {
    unknown,  // either of the others
    pointer,  // a Buffer or a pointer
    value     // anything else
  };

  std::size_t bytes = 0;  // that the argument must have; 0 if the driver does not tell
  Kind kind = unknown;    // what the argument must be
};

}  // namespace runtime

namespace impl {

struct DriverStream;

struct KernelArgument {
  const void* value;
  std::size_t bytes;
  bool is_pointer;
};

class LoadedKernel {
 public:
  virtual ~LoadedKernel() = default;

  // The shape is within the limits, and the arguments fit the parameters. They are copied before this returns.
  virtual void launch(const DriverStream& stream, const runtime::LaunchShape& shape,
                      std::span<const KernelArgument> arguments) = 0;
  virtual void prefer(runtime::CachePreference /*preference*/) {}

  std::vector<runtime::KernelParameter> parameters;
  int most_threads = 0;
};

struct ModuleImage {
  std::string bytes;
  std::string path;  // absolute; empty unless it was read from a file
};

// None of its kernels is queued, and none of its LoadedKernels is left, when it is destroyed.
class LoadedModule {
 public:
  virtual ~LoadedModule() = default;

  // Each gives nothing if the module has none of that name.
  virtual std::unique_ptr<LoadedKernel> find_kernel(const std::string& name) = 0;
  virtual std::optional<std::span<std::byte>> find_symbol(const std::string& name) = 0;
};

}  // namespace impl
}  // namespace weft
