#include <hip/hip_runtime.h>

#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/rocprim_version.hpp>
#include <weft/Algorithms/Sorting/VendorSort.hpp>

namespace weft::impl {
namespace {

#if ROCPRIM_VERSION_MAJOR == 2 && ROCPRIM_VERSION_MINOR <= 10
// These versions compile a dozen single-block kernels per type, each for a range of small counts. With just one, such
// counts go to the kernels for middling ones.
template <class Key, class Value>
struct Config : rocprim::detail::default_radix_sort_config<ROCPRIM_TARGET_ARCH, Key, Value> {
  using sort_single = rocprim::kernel_config<64, 1>;
};
#else
template <class Key, class Value>
using Config = rocprim::default_config;
#endif

struct Rocprim {
  template <class T>
  using Buffers = rocprim::double_buffer<T>;

  template <class T>
  static T* current(Buffers<T>& buffers) {
    return buffers.current();
  }

  static hipError_t select(int device) { return hipSetDevice(device); }

  static std::string explain(hipError_t status) {
    static_cast<void>(hipGetLastError());
    return concatenate(hipGetErrorName(status), " (", hipGetErrorString(status), ")");
  }

  template <class Key>
  static hipError_t sort(WordSort& job, void* stream, Buffers<Key>& keys) {
    return rocprim::radix_sort_keys<Config<Key, rocprim::empty_type>>(
        job.storage, job.storage_bytes, keys, job.count, 0, job.key_bits, static_cast<hipStream_t>(stream));
  }

  template <class Key, class Value>
  static hipError_t sort(WordSort& job, void* stream, Buffers<Key>& keys, Buffers<Value>& values) {
    return rocprim::radix_sort_pairs<Config<Key, Value>>(job.storage, job.storage_bytes, keys, values, job.count, 0,
                                                         job.key_bits, static_cast<hipStream_t>(stream));
  }
};

}  // namespace

void sort_words_on_gpu(Instance& instance, WordSort& sort) { sort_words_with<Rocprim>(instance, sort); }

}  // namespace weft::impl
