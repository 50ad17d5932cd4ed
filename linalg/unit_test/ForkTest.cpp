// The host's libraries, in a child that is forked after the parent has run them on several threads.

#include "ForkSupport.hpp"
#include "LinalgSupport.hpp"

namespace weft::test {

// Each job is large enough for its library to share it among threads.
bool host_libraries_compute() {
  const DefaultHostExecutionSpace host;
  constexpr int points = 1 << 16, side = 200, channels = 16;
  const View<complex<double>*, HostSpace> signal("signal", points), spectrum("spectrum", points);
  deep_copy(signal, 1.0);
  linalg::fft(host, signal, spectrum);

  const View<double**, HostSpace> ones("ones", side, side), square("square", side, side);
  deep_copy(ones, 1.0);
  linalg::gemm(host, linalg::Op::none, linalg::Op::none, 1.0, ones, ones, 0.0, square);

  const View<float****, HostSpace> image("image", 1, channels, 34, 34), filter("filter", channels, channels, 3, 3);
  const View<float****, HostSpace> filtered("filtered", 1, channels, 32, 32);
  deep_copy(image, 1.0F);
  deep_copy(filter, 1.0F);
  linalg::convolve(host, image, filter, filtered);
  host.fence();
  return spectrum(0) == complex<double>(points) && square(side - 1, 0) == side &&
         filtered(0, 1, 31, 31) == 9 * channels;
}

// Under ThreadSanitizer the child of a process with threads may start none.
#ifndef WEFT_TEST_FINDS_RACES
WEFT_PROCESS_TEST(LinalgFork, LeavesTheChildTheHostsLibraries) {
  const ScopeGuard guard(InitializationSettings().set_num_threads(3));
  ASSERT_TRUE(host_libraries_compute());
  EXPECT_EQ(status_of_child(host_libraries_compute), 0);
}
#endif

}  // namespace weft::test
