// The members of every execution space.
#pragma once

#include <iosfwd>
#include <string_view>
#include <utility>
#include <weft/Memory/ScratchMemorySpace.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {

// What all execution spaces have. An object is a handle to an instance, which is a queue of ordered work; copies share
// the instance.
template <class Derived, class Memory, class Layout, Backend& (*GetBackend)()>
class ExecutionSpace {
 public:
  using execution_space = Derived;  // Marks the type as an execution space.
  using memory_space = Memory;      // Where its Views are by default.
  // This space paired with that one.
  using device_type = Device<Derived, Memory>;
  // The memory space of its teams' scratch.
  using scratch_memory_space = ScratchMemorySpace<Derived>;
  // The default layout of its Views: `LayoutRight` on the host, and `LayoutLeft` on a GPU.
  using array_layout = Layout;
  // As in its memory space.
  using size_type = typename Memory::size_type;
  using index_type = typename Memory::index_type;
  static constexpr bool impl_is_gpu = Memory::impl_kind == MemoryKind::device;

  // The default instance. The handle holds nothing, so it may be made before `initialize`.
  constexpr ExecutionSpace() = default;
  // Internal: shares an instance.
  explicit ExecutionSpace(SharedHandle instance) : instance_(std::move(instance)) {}

  // Waits for this instance's work. Tools and errors show the label. It does nothing unless the library is running.
  void fence(std::string_view label = "weft::fence of an instance") const {
    if (is_initialized()) impl_internal().fence(label);
  }

  // How many threads can run at once on the instance. With `WEFT_STATIC_CONCURRENCY` defined, or Kokkos 4's rules, it
  // is static and takes an optional instance: older programs ask the type, and C++ does not let one name be both.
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

  // Writes a description of the back end, with a GPU's limits. `verbose` has no effect. The library must be running.
  void print_configuration(std::ostream& out, bool /*verbose*/ = false) const {
    require_running("print_configuration");
    impl_internal().print_configuration(out);
  }

  // Whether the two are the same instance.
  friend bool operator==(const Derived& a, const Derived& b) { return a.instance_.get() == b.instance_.get(); }

  // Only while the library is running.
  Internal& impl_internal() const {
    return instance_.get() != nullptr ? *static_cast<Internal*>(instance_.get()) : GetBackend().default_instance();
  }

 private:
  SharedHandle instance_;
};

}  // namespace weft::impl
