// The benchmarks' kernels, written by hand for CUDA and HIP, with the vendor's library for reductions and scans.
// Each is complete on return.
#pragma once

#include <cstddef>
#include <stdexcept>

#ifdef __HIP__
#include <cstring>
#include <iostream>  // rocPRIM 5.3 uses these two without including them
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/iterator/counting_iterator.hpp>
#include <rocprim/iterator/transform_iterator.hpp>
#define TWIN_RUNTIME(name) hip##name
#else
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#define TWIN_RUNTIME(name) cuda##name
#endif

namespace twin {

inline void check(TWIN_RUNTIME(Error_t) status) {
  if (status != TWIN_RUNTIME(Success)) throw std::runtime_error(TWIN_RUNTIME(GetErrorString)(status));
}

inline void finish() {
  check(TWIN_RUNTIME(GetLastError)());
  check(TWIN_RUNTIME(DeviceSynchronize)());
}

// Kept from call to call, as a hand-written code would.
constexpr std::size_t workspace_bytes = std::size_t{64} << 20;
inline char* workspace() {
  static void* data = nullptr;
  if (data == nullptr) check(TWIN_RUNTIME(Malloc)(&data, workspace_bytes + sizeof(double)));
  return static_cast<char*>(data);
}

static __global__ void triad_kernel(int n, double* __restrict__ a, const double* __restrict__ b,
                                    const double* __restrict__ c) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + 3 * c[i];
}

inline void triad(int n, double* a, const double* b, const double* c) {
  triad_kernel<<<(n + 255) / 256, 256>>>(n, a, b, c);
  finish();
}

struct Product {
  const double *a, *b;
  __host__ __device__ double operator()(int i) const { return a[i] * b[i]; }
};

inline double dot(int n, const double* a, const double* b) {
  std::size_t bytes = workspace_bytes;
  auto* const total = reinterpret_cast<double*>(workspace() + workspace_bytes);
#ifdef __HIP__
  check(rocprim::reduce(workspace(), bytes,
                        rocprim::make_transform_iterator(rocprim::make_counting_iterator(0), Product{a, b}), total, 0.0,
                        n, rocprim::plus<double>()));
#else
  check(cub::DeviceReduce::Sum(
      workspace(), bytes, thrust::make_transform_iterator(thrust::make_counting_iterator(0), Product{a, b}), total, n));
#endif
  double sum = 0;
  check(TWIN_RUNTIME(Memcpy)(&sum, total, sizeof sum, TWIN_RUNTIME(MemcpyDeviceToHost)));
  return sum;
}

inline void exclusive_scan(int n, int* out, const int* in) {
  std::size_t bytes = workspace_bytes;
#ifdef __HIP__
  check(rocprim::exclusive_scan(workspace(), bytes, in, out, 0, n, rocprim::plus<int>()));
#else
  check(cub::DeviceScan::ExclusiveSum(workspace(), bytes, in, out, n));
#endif
  finish();
}

static __global__ void transpose_kernel(int n, double* __restrict__ to, const double* __restrict__ from) {
  __shared__ double tile[32][33];
  const int column = blockIdx.x * 32;
  const int row = blockIdx.y * 32;
  const int x = threadIdx.x;
  for (int y = threadIdx.y; y < 32; y += 8)
    if (row + y < n && column + x < n) tile[y][x] = from[(row + y) * n + column + x];
  __syncthreads();
  for (int y = threadIdx.y; y < 32; y += 8)
    if (column + y < n && row + x < n) to[(column + y) * n + row + x] = tile[x][y];
}

inline void transpose(int n, double* to, const double* from) {
  transpose_kernel<<<dim3((n + 31) / 32, (n + 31) / 32), dim3(32, 8)>>>(n, to, from);
  finish();
}

inline void clear(int n, double* a) {
  check(TWIN_RUNTIME(MemsetAsync)(a, 0, n * sizeof(double), nullptr));
  finish();
}

}  // namespace twin
