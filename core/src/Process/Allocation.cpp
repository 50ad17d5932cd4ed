#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Process/Allocation.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Deferral.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

Allocation::Allocation(std::string_view label, MemoryKind kind, std::size_t bytes, const Internal* ordered_on)
    : label_(label), kind_(kind), space_(memory_name(kind)), bytes_(bytes) {
  require_running("the allocation of", label);
  resource_ = &memory_resource(kind, ordered_on);
  take_block(ordered_on);
}

Allocation::Allocation(std::string_view label, MemoryKind kind, std::size_t bytes, MemoryResource& resource,
                       const char* space)
    : label_(label), kind_(kind), space_(space), bytes_(bytes), resource_(&resource) {
  take_block(nullptr);
}

void Allocation::take_block(const Internal* ordered_on) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = has_tool() ? Clock::now() : Clock::time_point();
  try {
    data_ = resource_->allocate(bytes_, ordered_on);
    WEFT_IMPL_TELL_CHECKER(block_named(data_, bytes_, label_));
  } catch (const Error&) {
    rethrow_during("allocating", label_);
  }
  if (active_tool != nullptr)
    active_tool->allocated(
        {space_, label_, data_, bytes_, false, std::chrono::nanoseconds(Clock::now() - start).count()});
}

Allocation::~Allocation() {
  if (resource_ != nullptr) free_block();
}

void Allocation::free_block() noexcept {
  const auto free = [label = std::move(label_), space = space_, data = data_, bytes = bytes_, resource = resource_,
                     destructor = destructor_] {
    try {
      if (destructor != nullptr) destructor(data, bytes);
    } catch (const std::exception& error) {
      std::cerr << error.what() << " (while destroying the elements of \"" << label << "\")\n";
    }
    if (active_tool != nullptr) active_tool->deallocated({space, label, data, bytes});
    WEFT_IMPL_TELL_CHECKER(twin_freed(data));
    resource->deallocate(data);
  };
  // Work that is being recorded may use it at every submission.
  if (!is_making_graph() || !try_defer_release(free)) free();
}

std::string Allocation::initialization_label() const {
  return has_tool() ? "weft::View::initialization [" + label_ + ']' : std::string();
}

namespace {

class RawAllocations {
 public:
  void* add(std::unique_ptr<Allocation> allocation) {
    void* const data = allocation->data();
    const std::lock_guard lock(mutex_);
    by_address_.emplace(data, std::move(allocation));
    return data;
  }

  const Allocation& find(MemoryKind kind, void* data) {
    const std::lock_guard lock(mutex_);
    return *locate(kind, data)->second;
  }

  std::unique_ptr<Allocation> take(MemoryKind kind, void* data) {
    const std::lock_guard lock(mutex_);
    return std::move(by_address_.extract(locate(kind, data)).mapped());
  }

  bool covers(const void* address) {
    const std::lock_guard lock(mutex_);
    const auto next = by_address_.upper_bound(address);
    if (next == by_address_.begin()) return false;
    const Allocation& before = *std::prev(next)->second;
    return std::less<const void*>()(address, static_cast<const char*>(before.data()) + before.bytes());
  }

  std::mutex& mutex() { return mutex_; }

 private:
  using Map = std::map<const void*, std::unique_ptr<Allocation>>;

  Map::iterator locate(MemoryKind kind, void* data) {
    const auto entry = by_address_.find(data);
    if (entry == by_address_.end()) fail("the pointer ", data, " was not allocated by Weft, or is already freed");
    if (entry->second->kind() != kind)
      fail(quote(entry->second->label()), " was allocated in ", memory_name(entry->second->kind()), " memory, not in ",
           memory_name(kind), " memory");
    return entry;
  }

  std::mutex mutex_;
  Map by_address_;
};

// Never destroyed: static objects may free after it would be.
RawAllocations& raw_allocations() {
  static NeverDestroyed<RawAllocations> one;
  return *one;
}

std::mutex& raw_allocations_mutex() { return raw_allocations().mutex(); }
[[maybe_unused]] const bool raw_allocations_outlive_forks = hold_across_forks<raw_allocations_mutex>();

}  // namespace

void* allocate_raw(std::string_view label, MemoryKind kind, std::size_t bytes) {
  WEFT_IMPL_TELL_CHECKER(host_call(sim::HostCall::allocate, label));
  return raw_allocations().add(std::make_unique<Allocation>(label, kind, bytes, nullptr));
}

void* reallocate_raw(MemoryKind kind, void* data, std::size_t bytes) {
  if (data == nullptr) return allocate_raw({}, kind, bytes);
  const Allocation& old = raw_allocations().find(kind, data);
  auto replacement = std::make_unique<Allocation>(old.label(), kind, bytes, nullptr);
  Internal& copier = (host_reaches(kind) ? default_host_backend() : default_backend()).default_instance();
  const Shape kept = flat_shape(std::min(bytes, old.bytes()));
  fence("weft::reallocate");
  copier.copy({kept, kept}, replacement->data(), data, 1);
  copier.fence("weft::reallocate");
  void* const moved = raw_allocations().add(std::move(replacement));
  deallocate_raw(kind, data);
  return moved;
}

void deallocate_raw(MemoryKind kind, void* data) {
  if (data == nullptr) return;
  std::unique_ptr<Allocation> freed = raw_allocations().take(kind, data);
  if (freed->is_inherited()) abandon(freed.release());
}

bool is_in_raw_allocation(const void* address) { return raw_allocations().covers(address); }

}  // namespace weft::impl
