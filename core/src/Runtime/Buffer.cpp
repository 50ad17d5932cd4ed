#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Process/Allocation.hpp>
#include <weft/Runtime/Buffer.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::impl {
namespace {

class Registration final : public SharedRecord, public DeviceObject {
 public:
  Registration(DeviceContext& context, void* data, std::size_t bytes)
      : DeviceObject(context, "registered memory"),
        on_host(static_cast<char*>(data)),
        on_device(static_cast<char*>(context.driver().register_memory(context.id(), data, bytes))) {}
  ~Registration() override { close(); }

  char* const on_host;
  char* const on_device;

 private:
  void release() noexcept override {
    device().streams().wait_for_queued_work();
    device().driver().unregister_memory(device().id(), on_host);
  }
};

runtime::Device host_device() {
  static const runtime::Device device = runtime::Platform(host_platform()).device(0);
  return device;
}

}  // namespace

void check_copy(const runtime::Buffer& to, const runtime::Buffer& from, std::size_t bytes) {
  to.impl_require_writable(bytes, "a copy");
  from.impl_require_readable(bytes, "a copy");
  const auto first = reinterpret_cast<std::uintptr_t>(to.data()),
             second = reinterpret_cast<std::uintptr_t>(from.data());
  if (std::max(first, second) - std::min(first, second) < bytes)
    fail("a copy of ", bytes, " bytes within ", to.name(), " would overlap itself");
}

}  // namespace weft::impl

namespace weft::runtime {

Buffer::Buffer() : Buffer({}, impl::host_device(), Memory::host, nullptr, 0) {}

Buffer::Buffer(impl::SharedHandle owner, const Device& device, Memory kind, void* data, std::size_t bytes,
               bool is_read_only)
    : owner_(std::move(owner)), device_(device), kind_(kind), is_read_only_(is_read_only), data_(data), bytes_(bytes) {
  if (data == nullptr && bytes > 0) impl::fail("a Buffer of ", bytes, " bytes cannot be at a null pointer");
}

Buffer::Buffer(const Device& device, std::size_t bytes, Memory kind, std::string_view label)
    : device_(device), kind_(kind), bytes_(bytes) {
  impl::CachingAllocator& allocator = device.allocator(kind).impl_allocator();
  const DeviceDescription& description = device.impl_context("the allocation of a Buffer").description();
  if (kind == Memory::mapped && !description.maps_pinned_memory) impl::fail(device.name(), " has no mapped memory");
  if (kind == Memory::unified && !description.has_unified_memory) impl::fail(device.name(), " has no unified memory");
  auto* const allocation = new impl::Allocation(label, allocator.kind(), bytes, allocator, allocator.name());
  owner_ = impl::SharedHandle(allocation);
  data_ = allocation->data();
}

Buffer Buffer::borrow(void* data, std::size_t bytes) { return {{}, impl::host_device(), Memory::host, data, bytes}; }

Buffer Buffer::borrow(const void* data, std::size_t bytes) {
  return {{}, impl::host_device(), Memory::host, const_cast<void*>(data), bytes, true};
}

Buffer Buffer::register_memory(const Device& device, void* data, std::size_t bytes) {
  impl::DeviceContext& context = device.impl_context("registering memory");
  if (data == nullptr || bytes == 0) impl::fail("memory cannot be registered with a null pointer or no bytes");
  impl::host_page_locks().exempt(data);
  return {impl::SharedHandle(new impl::Registration(context, data, bytes)), device, Memory::registered, data, bytes};
}

Buffer Buffer::slice(std::size_t offset, std::size_t bytes) const {
  if (offset > bytes_ || bytes > bytes_ - offset)
    impl::fail("a slice of ", bytes, " bytes at offset ", offset, " goes beyond ", name());
  return {owner_, device_, kind_, static_cast<char*>(data_) + offset, bytes, is_read_only_};
}

bool Buffer::is_on_host() const {
  return kind_ != Memory::device || &device_.platform().impl_record() == &impl::host_platform();
}

std::string Buffer::name() const {
  constexpr const char* kinds[] = {"device", "pinned", "mapped", "unified", "registered", "host"};
  const impl::Allocation* const allocation = impl_allocation();
  return impl::concatenate(allocation != nullptr ? "the Buffer " + impl::quote(allocation->label()) : "a Buffer",
                           " of ", bytes_, " bytes of ", kinds[static_cast<int>(kind_)], " memory",
                           kind_ == Memory::host ? "" : " on " + device_.name());
}

void* Buffer::address_on(const Device& user) const {
  const bool is_host = &user.platform().impl_record() == &impl::host_platform();
  if (data_ == nullptr || (is_host && is_on_host())) return data_;
  if (user.platform() == device_.platform()) {
    impl::DeviceContext& context = user.impl_context("using a Buffer");
    const DeviceDescription& description = context.description();
    if (kind_ == Memory::registered && description.maps_registered_memory) {
      const auto& registration = static_cast<const impl::Registration&>(*owner_.get());
      return registration.on_device + (static_cast<char*>(data_) - registration.on_host);
    }
    if (kind_ == Memory::device
            ? context.has_access_to(device_.id())
            : kind_ == Memory::unified || (kind_ != Memory::registered && description.maps_pinned_memory))
      return data_;
    if (kind_ == Memory::device && user.can_access(device_))
      impl::fail("the kernels of ", user.name(), " cannot use ", name(),
                 " until enable_access_to has been called for that device");
  }
  impl::fail("the kernels of ", user.name(), " cannot use ", name());
}

impl::Allocation* Buffer::impl_allocation() const { return dynamic_cast<impl::Allocation*>(owner_.get()); }

void Buffer::impl_require_readable(std::size_t bytes, std::string_view action) const {
  if (bytes > bytes_) impl::fail(action, " of ", bytes, " bytes goes beyond ", name());
}

void Buffer::impl_require_writable(std::size_t bytes, std::string_view action) const {
  impl_require_readable(bytes, action);
  if (is_read_only_) impl::fail(action, " cannot write ", name(), ", which is const");
}

void copy(const Buffer& to, const Buffer& from, std::size_t bytes) {
  impl::check_copy(to, from, bytes);
  impl::require_running("a copy");
  fence("weft::runtime::copy");
  const auto copy_on = [bytes](const Buffer& of_device, const Buffer& target, const Buffer& source) {
    const Stream stream(of_device.device());
    stream.copy(target, source, bytes);
    stream.synchronize();
  };
  if (to.is_on_host() && from.is_on_host()) {
    if (bytes > 0) std::memcpy(to.data(), from.data(), bytes);
  } else if (to.is_on_host() || from.is_on_host() || to.device().platform() == from.device().platform()) {
    copy_on(to.is_on_host() ? from : to, to, from);
  } else {
    const Buffer staged(from.device(), bytes, Memory::pinned, "weft::runtime::copy");
    copy_on(from, staged, from);
    copy_on(to, to, staged);
  }
}

}  // namespace weft::runtime
