// The twins for CUDA and HIP.
#include "Launch.hpp"
#include "Twins.hpp"

#ifdef WEFT_TWINS_ON_GPU
#include <cfloat>
#include <cstring>

#ifdef __HIP__
#include <iostream>  // rocPRIM 5.3 uses this and <cstring> without including them
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/device/device_select.hpp>
#include <rocprim/iterator/counting_iterator.hpp>
#include <rocprim/iterator/transform_iterator.hpp>
#define TWIN_EITHER(on_cuda, on_hip) on_hip
#else
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#define TWIN_EITHER(on_cuda, on_hip) on_cuda
#endif

namespace twin {

using problem::large;

Block allocate(std::size_t bytes, bool is_on_host) {
  void* data = nullptr;
  if (is_on_host) {
    check(TWIN_EITHER(cudaMallocHost, hipHostMalloc)(&data, bytes));
    std::memset(data, 0, bytes);
    return {data, TWIN_EITHER(cudaFreeHost, hipHostFree)};
  }
  check(TWIN_RUNTIME(Malloc)(&data, bytes));
  check(TWIN_RUNTIME(Memset)(data, 0, bytes));
  finish();
  return {data, [](void* block) { static_cast<void>(TWIN_RUNTIME(Free)(block)); }};
}

void copy(void* to, const void* from, std::size_t bytes) {
  check(TWIN_RUNTIME(MemcpyAsync)(to, from, bytes, TWIN_RUNTIME(MemcpyDefault), nullptr));
  finish();
}

// What the vendor's algorithms need, kept from call to call as a hand-written code would. It is never freed, since the
// runtime may end first.
struct Workspace {
  static constexpr std::size_t bytes = (std::size_t{64} << 20) + large.keys * sizeof(std::uint32_t);
  Block storage = allocate(bytes, false), result = allocate(16, true);
};

// Runs `algorithm(storage, bytes, result)`, and returns what it has written to `result`.
template <class Result, class Algorithm>
Result call_library(const Algorithm& algorithm) {
  static const Workspace& workspace = *new Workspace;
  std::size_t bytes = Workspace::bytes;
  auto* const result = static_cast<Result*>(workspace.result.get());
  check(algorithm(workspace.storage.get(), bytes, result));
  finish();
  return *result;
}

// Of term(i), for each i below n.
template <class T, class Term, class Join>
T reduce(int n, Term term, T initial, Join join) {
  namespace iterators = TWIN_EITHER(thrust, rocprim);
  const auto terms = iterators::make_transform_iterator(iterators::make_counting_iterator(0), term);
  return call_library<T>([&](void* storage, std::size_t& bytes, T* result) {
    return TWIN_EITHER(cub::DeviceReduce::Reduce(storage, bytes, terms, result, n, join, initial),
                       rocprim::reduce(storage, bytes, terms, result, initial, n, join));
  });
}

struct Plus {
  __host__ __device__ double operator()(double a, double b) const { return a + b; }
};

struct Product {
  const double *a, *b;
  __host__ __device__ double operator()(int i) const { return a[i] * b[i]; }
};

double dot(int n, const double* a, const double* b) { return reduce(n, Product{a, b}, 0.0, Plus()); }

struct Element {
  const double* u;
  __host__ __device__ double operator()(int i) const { return u[i]; }
};

double box_sum(const double* u) { return reduce(large.cube * large.cube * large.cube, Element{u}, 0.0, Plus()); }

struct alignas(8) Located {
  float value;
  int index;
};

struct Locate {
  const float* a;
  __host__ __device__ Located operator()(int i) const { return {a[i], i}; }
};

struct Lesser {
  __host__ __device__ Located operator()(Located a, Located b) const { return b.value < a.value ? b : a; }
};

int index_of_least(int n, const float* a) { return reduce(n, Locate{a}, Located{FLT_MAX, 0}, Lesser()).index; }

void exclusive_scan(int n, int* out, const int* in) {
  call_library<int>([&](void* storage, std::size_t& bytes, int* /*result*/) {
    return TWIN_EITHER(cub::DeviceScan::ExclusiveSum(storage, bytes, in, out, n),
                       rocprim::exclusive_scan(storage, bytes, in, out, 0, n, rocprim::plus<int>()));
  });
}

std::uint32_t* sort(int n, std::uint32_t* keys, std::uint32_t* spare) {
  call_library<int>([&](void* storage, std::size_t& bytes, int* /*result*/) {
    return TWIN_EITHER(cub::DeviceRadixSort::SortKeys, rocprim::radix_sort_keys)(storage, bytes, keys, spare, n);
  });
  return spare;
}

int copy_odd(int n, int* out, const int* in) {
  return call_library<int>([&](void* storage, std::size_t& bytes, int* count) {
    return TWIN_EITHER(cub::DeviceSelect::If, rocprim::select)(storage, bytes, in, out, count, n, problem::IsOdd());
  });
}

// What one instruction loads or stores.
template <class T>
struct alignas(16) Pack {
  static constexpr int width = 16 / sizeof(T);
  T lane[width];
};

template <class T>
void triad_of(T* a, const T* b, const T* c) {
  each(
      large.stream / Pack<T>::width, TWIN_LAMBDA(int i) {
        Pack<T> x = reinterpret_cast<const Pack<T>*>(b)[i];
        const Pack<T> y = reinterpret_cast<const Pack<T>*>(c)[i];
        for (int k = 0; k < Pack<T>::width; ++k) x.lane[k] += T(3) * y.lane[k];
        reinterpret_cast<Pack<T>*>(a)[i] = x;
      });
  finish();
}

void triad(double* a, const double* b, const double* c) { triad_of(a, b, c); }
void triad(float* a, const float* b, const float* c) { triad_of(a, b, c); }

__global__ void transpose_kernel(int n, double* __restrict__ to, const double* __restrict__ from) {
  __shared__ double tile[32][33];
  const int column = blockIdx.x * 32, row = blockIdx.y * 32, x = threadIdx.x, y = threadIdx.y;
#pragma unroll
  for (int r = 0; r < 32; r += 8) tile[r + y][x] = from[(row + r + y) * n + column + x];
  __syncthreads();
#pragma unroll
  for (int r = 0; r < 32; r += 8) to[(column + r + y) * n + row + x] = tile[x][r + y];
}

void transpose(double* to, const double* from) {
  constexpr int n = large.square;
  transpose_kernel<<<dim3(n / 32, n / 32), dim3(32, 8)>>>(n, to, from);
  finish();
}

void squared_norms(double* norm, const double* points) {
  constexpr int n = large.stream / 4;
  each(
      n, TWIN_LAMBDA(int i) {
        const double* const p = points + i;
        norm[i] = p[0] * p[0] + p[n] * p[n] + p[2 * n] * p[2 * n];
      });
  finish();
}

constexpr int stencil_depth = 4;  // planes that a thread marches through

__global__ void stencil_kernel(int n, double* __restrict__ v, const double* __restrict__ u) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < 1 || j < 1 || i >= n - 1 || j >= n - 1) return;
#pragma unroll
  for (int step = 0; step < stencil_depth; ++step) {
    const int k = blockIdx.z * stencil_depth + step, c = (k * n + j) * n + i;
    if (k >= 1 && k < n - 1) v[c] = u[c - 1] + u[c + 1] + u[c - n] + u[c + n] + u[c - n * n] + u[c + n * n] - 6 * u[c];
  }
}

void stencil(double* v, const double* u) {
  constexpr int n = large.cube;
  stencil_kernel<<<dim3(n / 64, n / 4, n / stencil_depth), dim3(64, 4)>>>(n, v, u);
  finish();
}

// Four lanes a row.
__global__ void sparse_product_kernel(double* __restrict__ y, const int* __restrict__ start,
                                      const int* __restrict__ columns, const double* __restrict__ values,
                                      const double* __restrict__ x) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / 4, lane = thread % 4;
  double sum = 0;
  for (int e = start[row] + lane; e < start[row + 1]; e += 4) sum += values[e] * x[columns[e]];
  sum += TWIN_EITHER(__shfl_xor_sync(~0U, sum, 1), __shfl_xor(sum, 1));
  sum += TWIN_EITHER(__shfl_xor_sync(~0U, sum, 2), __shfl_xor(sum, 2));
  if (lane == 0) y[row] = sum;
}

void sparse_product(double* y, const int* start, const int* columns, const double* values, const double* x) {
  sparse_product_kernel<<<large.rows * 4 / 256, 256>>>(y, start, columns, values, x);
  finish();
}

void histogram(double* weight) {
  each(large.keys, TWIN_LAMBDA(int i) { atomicAdd(&weight[problem::mix(i) % problem::histogram_bins], 1.0); });
  finish();
}

// A hash of the index: the cost of the stores, and little else.
void fill_random(double* a) {
  each(
      large.stream / 2, TWIN_LAMBDA(int i) {
        reinterpret_cast<Pack<double>*>(a)[i] = {{problem::mix(2 * i) * 0x1p-32, problem::mix(2 * i + 1) * 0x1p-32}};
      });
  finish();
}

void scatter(int n, const int* bin, const double* weight, int bins, double* sums, double* /*copies*/) {
  clear(bins, sums);
  each(n, TWIN_LAMBDA(int i) { atomicAdd(&sums[bin[i]], weight[i]); });
  finish();
}

}  // namespace twin
#endif
