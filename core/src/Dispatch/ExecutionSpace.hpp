#pragma once

#include <iosfwd>
#include <string_view>
#include <utility>
#include <weft/Memory/ScratchMemorySpace.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {

// What all execution spaces have. An object is a handle to an instance; a default-constructed one means the default
// instance, and holds nothing.
template <class Derived, class Memory, class Layout, Backend& (*GetBackend)()>
class ExecutionSpace {
 public:
  using execution_space = Derived;
  using memory_space = Memory;
  using device_type = Device<Derived, Memory>;
  using scratch_memory_space = ScratchMemorySpace<Derived>;
  using array_layout = Layout;
  using size_type = typename Memory::size_type;
  using index_type = typename Memory::index_type;
  static constexpr bool impl_is_gpu = Memory::impl_kind == MemoryKind::device;

  constexpr ExecutionSpace() = default;
  explicit ExecutionSpace(SharedHandle instance) : instance_(std::move(instance)) {}

  // Waits for this instance's work.
  void fence(std::string_view label = "weft::fence of an instance") const {
    if (is_initialized()) impl_internal().fence(label);
  }

  // How many threads can run at once. Older programs ask the type, and C++ does not let one name be both.
#if defined(WEFT_STATIC_CONCURRENCY) || (defined(KOKKOS_VERSION) && KOKKOS_VERSION < 50000)
  static int concurrency(const ExecutionSpace& space = ExecutionSpace()) {
    require_running("concurrency");
    return space.impl_internal().concurrency();
  }
#else
  int concurrency() const {
    require_running("concurrency");
    return impl_internal().concurrency();
  }
#endif

  void print_configuration(std::ostream& out, bool /*verbose*/ = false) const {
    require_running("print_configuration");
    impl_internal().print_configuration(out);
  }

  friend bool operator==(const Derived& a, const Derived& b) { return a.instance_.get() == b.instance_.get(); }

  // Only while the library is running.
  Internal& impl_internal() const {
    return instance_.get() != nullptr ? *static_cast<Internal*>(instance_.get()) : GetBackend().default_instance();
  }

 private:
  SharedHandle instance_;
};

}  // namespace weft::impl
