// deep_copy between a View and its mirror, by bytes. The twin's host memory is pinned.
#include "Inputs.hpp"

namespace bench {

template <bool ToDevice>
void transfer(Run& run) {
  const int n = run.size() / static_cast<int>(sizeof(int));
  const auto device = run.array<int>("device", n);
  using Mirror = decltype(Kokkos::create_mirror_view(device));
  const Mirror mirror = run.is(by_hand) ? run.view<Mirror>("mirror", n) : Kokkos::create_mirror_view(device);
  if (ToDevice) {
    for (int i = 0; i < n; ++i) mirror(i) = input(i);
    run.time([&] { Kokkos::deep_copy(device, mirror); }, [&] { twin::copy(device.data(), mirror.data(), run.size()); });
    run.expect_all(n, KOKKOS_LAMBDA(int i) { return device(i) == input(i); });
  } else {
    parallel_for(n, KOKKOS_LAMBDA(int i) { device(i) = input(i); });
    run.time([&] { Kokkos::deep_copy(mirror, device); }, [&] { twin::copy(mirror.data(), device.data(), run.size()); });
    expect_elements(run, mirror, input);
  }
}

const Cases transfers([] {
  if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Space::memory_space>::accessible) return;
  const auto bytes = {4 << 10, 64 << 10, 1 << 20, 16 << 20, 256 << 20};
  add("transfers/to_device", transfer<true>, bytes, kokkos_names | by_hand, "Bytes from a mirror to the device");
  add("transfers/to_host", transfer<false>, bytes, kokkos_names | by_hand, "Bytes from the device to a mirror");
});

}  // namespace bench
