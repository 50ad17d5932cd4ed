#include <filesystem>
#include <weft/Base/Message.hpp>
#include <weft/Device/Modules/SharedLibrary.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Runtime/Module.hpp>

namespace weft::impl {
namespace {

class ModuleRecord final : public SharedRecord, public DeviceObject {
 public:
  ModuleRecord(DeviceContext& context, const ModuleImage& image)
      : DeviceObject(context, "a module"),
        name_(image.path.empty() ? "the module" : "the module " + quote(image.path)),
        module_(context.driver().load_module(context.id(), image)) {}
  ~ModuleRecord() override { close(); }

  static ModuleRecord& of(const SharedHandle& handle) {
    require_running("the use of a module");
    if (handle.get() == nullptr) fail("a Module or a Kernel was used after it was moved from");
    return *static_cast<ModuleRecord*>(handle.get());
  }

  LoadedKernel& kernel(const std::string& name) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<LoadedKernel>& known = kernels_[name];
    if (!known) known = module_->find_kernel(name);
    if (!known) fail(name_, " has no kernel named \"", name, '"');
    return *known;
  }

  std::span<std::byte> symbol(const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (const auto bytes = module_->find_symbol(name)) return *bytes;
    fail(name_, " has no variable named \"", name, '"');
  }

 private:
  void release() noexcept override {
    device().streams().wait_for_queued_work();
    kernels_.clear();
    module_.reset();
  }

  std::string name_;
  std::mutex mutex_;
  std::unique_ptr<LoadedModule> module_;
  std::map<std::string, std::unique_ptr<LoadedKernel>> kernels_;
};

// With copies of the arguments, for a graph to keep.
struct ModuleLaunch {
  struct Value {
    std::string bytes;
    bool is_pointer;
  };

  SharedHandle module;
  LoadedKernel* kernel;
  std::string name;
  runtime::LaunchShape shape;
  std::vector<Value> values = {};
  std::vector<runtime::Buffer> buffers = {};

  void operator()(Internal& instance) const {
    std::vector<KernelArgument> arguments;
    arguments.reserve(values.size());
    for (const auto& [bytes, is_pointer] : values) arguments.push_back({bytes.data(), bytes.size(), is_pointer});
    const ToolScope scope(Activity::parallel_for, name, &instance);
    kernel->launch(instance.open_stream(Priority::normal).stream(), shape, arguments);
    keep_if_recording(module.get());
    for (const runtime::Buffer& buffer : buffers) keep_until_done(instance, buffer);
  }
};

}  // namespace
}  // namespace weft::impl

namespace weft::runtime {

Module::Module(const Device& device, const impl::ModuleImage& image) {
  impl::DeviceContext& context = device.impl_context("loading a module");
  try {
    if (image.bytes.empty()) impl::fail("the module is empty");
    record_ = impl::SharedHandle(new impl::ModuleRecord(context, image));
  } catch (const Error&) {
    if (image.path.empty()) throw;
    impl::rethrow_during("loading the module", image.path);
  }
}

Module Module::from_file(const Device& device, const std::string& path) {
  return {device, {impl::read_whole_file(path, "the module \"" + path + '"'), std::filesystem::absolute(path)}};
}

Module Module::from_image(const Device& device, std::string image) { return {device, {std::move(image), {}}}; }

Device Module::device() const { return Device(impl::ModuleRecord::of(record_).device()); }

Kernel Module::kernel(const std::string& name) const {
  return {record_, impl::ModuleRecord::of(record_).kernel(name), name};
}

Buffer Module::symbol(const std::string& name) const {
  const std::span<std::byte> bytes = impl::ModuleRecord::of(record_).symbol(name);
  return {record_, device(), Memory::device, bytes.data(), bytes.size()};
}

Kernel::Kernel(impl::SharedHandle module, impl::LoadedKernel& kernel, std::string name)
    : module_(std::move(module)), kernel_(&kernel), name_(std::move(name)) {}

impl::LoadedKernel& Kernel::loaded() const {
  impl::ModuleRecord::of(module_);
  return *kernel_;
}

std::span<const KernelParameter> Kernel::parameters() const { return loaded().parameters; }

int Kernel::most_threads() const { return loaded().most_threads; }

void Kernel::check_shape(const DeviceDescription& description, const LaunchShape& shape) const {
  const auto require = [&](std::uint64_t asked, std::uint64_t least, std::uint64_t most, const auto&... what) {
    if (asked < least || asked > most)
      impl::fail("the kernel \"", name_, "\" cannot be launched with ", asked, ' ', what..., "; it takes ", least,
                 " to ", most);
  };
  const std::array blocks{shape.blocks.x, shape.blocks.y, shape.blocks.z};
  const std::array threads{shape.threads.x, shape.threads.y, shape.threads.z};
  for (int axis = 0; axis < 3; ++axis) {
    require(blocks[axis], 0, description.grid_extents[axis], "blocks in ", "xyz"[axis]);
    require(threads[axis], 1, description.block_extents[axis], "threads in ", "xyz"[axis]);
  }
  require(shape.threads.size(), 1, most_threads(), "threads in a block");
  const impl::DeviceLimits& limits = description.limits;
  require(shape.shared_bytes, 0, std::max(limits.shared_bytes_on_request, limits.shared_bytes_per_block),
          "bytes of shared memory");
}

void Kernel::check_arguments(std::span<const Argument> arguments) const {
  const std::span<const KernelParameter> expected = parameters();
  if (arguments.size() != expected.size())
    impl::fail("the kernel \"", name_, "\" takes ", expected.size(), expected.size() == 1 ? " argument" : " arguments",
               ", but was given ", arguments.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const impl::KernelArgument& given = arguments[i].plain;
    const auto refuse = [&](const auto&... reason) {
      impl::fail("argument ", i + 1, " of the kernel \"", name_, "\" must ", reason...);
    };
    if (expected[i].kind == KernelParameter::pointer && !given.is_pointer) refuse("be a Buffer or a pointer");
    if (expected[i].kind == KernelParameter::value && given.is_pointer) refuse("be a value, not a Buffer or a pointer");
    if (expected[i].bytes != 0 && expected[i].bytes != given.bytes)
      refuse("have ", expected[i].bytes, " bytes, but has ", given.bytes);
  }
}

void Kernel::launch_with(const Stream& stream, const LaunchShape& shape, std::span<const Argument> arguments) const {
  impl::DeviceContext& context = impl::ModuleRecord::of(module_).device();
  const Device device = stream.device();
  if (&context != &stream.impl_open_stream().device())
    impl::fail("the kernel \"", name_, "\" was loaded on ", Device(context).name(), ", but the stream is of ",
               device.name());
  check_shape(context.description(), shape);
  check_arguments(arguments);

  impl::ModuleLaunch launch{module_, kernel_, name_, shape};
  for (const auto& [plain, buffer] : arguments) {
    const void* const address = buffer != nullptr ? launch.buffers.emplace_back(*buffer).address_on(device) : nullptr;
    const void* const value = buffer != nullptr ? static_cast<const void*>(&address) : plain.value;
    launch.values.push_back({std::string(static_cast<const char*>(value), plain.bytes), plain.is_pointer});
  }
  if (shape.blocks.size() > 0) impl::call_in_order(stream.impl_internal(), name_, impl::Replay::captured, launch);
}

}  // namespace weft::runtime
