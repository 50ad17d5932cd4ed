// The module that the runtime's tests load on CUDA and HIP.
#ifdef __HIP__
#include <weft/Base/Macros.hpp>  // for HIP's runtime
#endif

extern "C" {

__device__ int counter = 5;

__global__ void axpy(float* y, const float* x, float a, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) y[i] += a * x[i];
}

__global__ void number_threads(unsigned* out) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, width = gridDim.x * blockDim.x;
  const unsigned y = blockIdx.y * blockDim.y + threadIdx.y, height = gridDim.y * blockDim.y;
  const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  const unsigned i = (z * height + y) * width + x;
  out[i] = i + 1;
}

__global__ void reverse_blocks(int* data) {
  extern __shared__ int staged[];
  int& mine = data[blockIdx.x * blockDim.x + threadIdx.x];
  staged[threadIdx.x] = mine;
  __syncthreads();
  mine = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ void add_to_counter(int amount) { atomicAdd(&counter, amount); }

}  // extern "C"
