// copy_if by hand: the vendor's library on a GPU, two passes under OpenMP. It returns how many it copied.
#pragma once

#include <weft/Config.hpp>

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_ENABLE_HIP)
#include "GpuTwins.hpp"
#ifdef __HIP__
#include <rocprim/device/device_select.hpp>
#else
#include <cub/device/device_select.cuh>
#endif

namespace twin {

template <class Predicate>
int copy_if(int n, int* out, const int* in, Predicate is_kept) {
  std::size_t bytes = workspace_bytes;
  auto* const total = reinterpret_cast<int*>(workspace() + workspace_bytes);
#ifdef __HIP__
  check(rocprim::select(workspace(), bytes, in, out, total, n, is_kept));
#else
  check(cub::DeviceSelect::If(workspace(), bytes, in, out, total, n, is_kept));
#endif
  int count = 0;
  check(TWIN_RUNTIME(Memcpy)(&count, total, sizeof count, TWIN_RUNTIME(MemcpyDeviceToHost)));
  return count;
}

}  // namespace twin

#else
#include <numeric>

#include "HostTwins.hpp"

namespace twin {

template <class Predicate>
int copy_if(int n, int* out, const int* in, Predicate is_kept) {
  const int parts = omp_get_max_threads();
  const auto edge = [=](int part) { return in + static_cast<long>(n) * part / parts; };
  static std::vector<int> counts(parts);
  TWIN_OMP(omp parallel)
  {
    TWIN_OMP(omp for)
    for (int part = 0; part < parts; ++part) counts[part] = std::count_if(edge(part), edge(part + 1), is_kept);
    TWIN_OMP(omp for nowait)
    for (int part = 0; part < parts; ++part)
      std::copy_if(edge(part), edge(part + 1), out + std::accumulate(counts.begin(), counts.begin() + part, 0),
                   is_kept);
  }
  return std::accumulate(counts.begin(), counts.end(), 0);
}

}  // namespace twin
#endif
