#include <weft/Base/Macros.hpp>  // HIP's runtime, which rocPRIM needs first

#include <rocprim/device/device_radix_sort.hpp>
#include <weft/Algorithms/Sorting/VendorSort.hpp>

namespace weft::impl {
namespace {

struct Rocprim {
  template <class T>
  using Buffers = rocprim::double_buffer<T>;

  template <class T>
  static T* current(Buffers<T>& buffers) {
    return buffers.current();
  }

  static hipError_t select(int device) {
    // From HIP 7 an error stays until it is read, and rocPRIM would report it as its own.
    static_cast<void>(hipGetLastError());
    return hipSetDevice(device);
  }

  static std::string explain(hipError_t status) {
    static_cast<void>(hipGetLastError());
    return concatenate(hipGetErrorName(status), " (", hipGetErrorString(status), ")");
  }

  template <class Key>
  static hipError_t sort(WordSort& job, void* stream, Buffers<Key>& keys) {
    return rocprim::radix_sort_keys(job.storage, job.storage_bytes, keys, job.count, 0, job.key_bits,
                                    static_cast<hipStream_t>(stream));
  }

  template <class Key, class Value>
  static hipError_t sort(WordSort& job, void* stream, Buffers<Key>& keys, Buffers<Value>& values) {
    return rocprim::radix_sort_pairs(job.storage, job.storage_bytes, keys, values, job.count, 0, job.key_bits,
                                     static_cast<hipStream_t>(stream));
  }
};

}  // namespace

void sort_words_on_gpu(Internal& instance, WordSort& sort) { sort_words_with<Rocprim>(instance, sort); }

}  // namespace weft::impl
