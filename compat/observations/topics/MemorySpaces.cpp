// Memory spaces and raw memory.
#include <cstdint>

#include "ViewText.hpp"

namespace observations::memory_spaces {
using namespace view_text;
using Kokkos::kokkos_free, Kokkos::kokkos_malloc, Kokkos::kokkos_realloc;

bool is_aligned(const void* data) { return reinterpret_cast<std::uintptr_t>(data) % 64 == 0; }

OBSERVE(RawMemory) {
  auto* data = static_cast<int*>(kokkos_malloc("raw", 3 * sizeof(int)));
  SEE(is_aligned(data));
  numbered(View<int*>(data, 3));
  data = static_cast<int*>(kokkos_realloc(data, 5000 * sizeof(int)));
  see("grown", is_aligned(data), elements(View<int*>(data, 3)));
  data = static_cast<int*>(kokkos_realloc(data, 2 * sizeof(int)));
  see("shrunk", elements(View<int*>(data, 2)));
  kokkos_free(data);
  kokkos_free(nullptr);
}

OBSERVE(NoBytes) {
  void* const data = kokkos_malloc<HostSpace>(0);
  see("allocated: null", data == nullptr);
  kokkos_free<HostSpace>(data);
  void* const shrunk = kokkos_realloc<HostSpace>(kokkos_malloc<HostSpace>(8), 0);
  see("reallocated: null", shrunk == nullptr);
  kokkos_free<HostSpace>(shrunk);
}

OBSERVE_DIFFERENCE(ReallocOfNull, "Corners of Views") {
  void* const data = kokkos_realloc<HostSpace>(nullptr, 8);
  SEE(data == nullptr);
  kokkos_free<HostSpace>(data);
}

OBSERVE(ThroughTheSpace) {
  const HostSpace space;
  void* const data = space.allocate("raw", 24);
  SEE(is_aligned(data));
  space.deallocate("raw", data, 24);
}

OBSERVE_DIFFERENCE(NoBytesThroughTheSpace, "Corners of Views") {
  const HostSpace space;
  void* const none = space.allocate(0);
  SEE(none == nullptr);
  space.deallocate(none, 0);
}

OBSERVE(TooMuch) {
  try {
    kokkos_malloc<HostSpace>("huge", std::size_t{1} << 55);
  } catch (const std::runtime_error&) {
    see("kokkos_malloc throws a runtime_error", true);
  } catch (const std::bad_alloc&) {
    see("kokkos_malloc throws a bad_alloc", true);
  }
  try {
    const Right<char*> huge("huge", std::size_t{1} << 55);
  } catch (const std::runtime_error&) {
    see("View throws a runtime_error", true);
  } catch (const std::bad_alloc&) {
    see("View throws a bad_alloc", true);
  }
}

OBSERVE(Traits) {
  using Default = Kokkos::DefaultExecutionSpace;
  using Host = Kokkos::DefaultHostExecutionSpace;
  using Kokkos::SpaceAccessibility;
  SEE(HostSpace::name(), Kokkos::AnonymousSpace::name());
  SEE(std::is_same_v<HostSpace::execution_space, Host>, std::is_same_v<HostSpace::size_type, std::size_t>);
  SEE(Kokkos::is_memory_space_v<HostSpace>, Kokkos::is_memory_space_v<Host>,
      Kokkos::is_memory_space_v<const HostSpace>);
  SEE(Kokkos::is_device_v<HostSpace::device_type>, Kokkos::is_device_v<HostSpace>);
  SEE(Kokkos::is_space<HostSpace>::value, Kokkos::is_space<Host::device_type>::value, Kokkos::is_space<int>::value);
  SEE(Kokkos::has_shared_space, Kokkos::has_shared_host_pinned_space);
  using Same = SpaceAccessibility<Host, HostSpace>;
  SEE(bool{Same::accessible}, bool{Same::assignable}, std::is_same_v<Same::space, Host>);
  SEE(bool{SpaceAccessibility<Default, Kokkos::SharedSpace>::accessible});
  SEE(bool{SpaceAccessibility<Host, Kokkos::SharedHostPinnedSpace>::accessible});
  SEE(bool{SpaceAccessibility<Default, Default::scratch_memory_space>::accessible});
  SEE(bool{SpaceAccessibility<Host, Kokkos::AnonymousSpace>::accessible});
  SEE(bool{SpaceAccessibility<HostSpace, HostSpace>::assignable});
  SEE(bool{SpaceAccessibility<Host, Kokkos::AnonymousSpace>::assignable});
  SEE(bool{SpaceAccessibility<HostSpace::device_type, HostSpace>::assignable});
  SEE(bool{SpaceAccessibility<Host, Host::scratch_memory_space>::assignable});
}

}  // namespace observations::memory_spaces
