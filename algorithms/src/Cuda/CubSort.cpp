#include <cub/device/device_radix_sort.cuh>
#include <weft/Algorithms/Sorting/VendorSort.hpp>

namespace weft::impl {
namespace {

struct Cub {
  template <class T>
  using Buffers = cub::DoubleBuffer<T>;

  template <class T>
  static T* current(Buffers<T>& buffers) {
    return buffers.Current();
  }

  static cudaError_t select(int device) {
    // CUB reports any earlier error as its own, even one that the program has dealt with. A kernel's fault stays.
    static_cast<void>(cudaGetLastError());
    return cudaSetDevice(device);
  }

  static std::string explain(cudaError_t status) {
    static_cast<void>(cudaGetLastError());
    return concatenate(cudaGetErrorName(status), " (", cudaGetErrorString(status), ")");
  }

  template <class Key>
  static cudaError_t sort(WordSort& job, void* stream, Buffers<Key>& keys) {
    return cub::DeviceRadixSort::SortKeys(job.storage, job.storage_bytes, keys, job.count, 0, job.key_bits,
                                          static_cast<cudaStream_t>(stream));
  }

  template <class Key, class Value>
  static cudaError_t sort(WordSort& job, void* stream, Buffers<Key>& keys, Buffers<Value>& values) {
    return cub::DeviceRadixSort::SortPairs(job.storage, job.storage_bytes, keys, values, job.count, 0, job.key_bits,
                                           static_cast<cudaStream_t>(stream));
  }
};

}  // namespace

void sort_words_on_gpu(Internal& instance, WordSort& sort) { sort_words_with<Cub>(instance, sort); }

}  // namespace weft::impl
