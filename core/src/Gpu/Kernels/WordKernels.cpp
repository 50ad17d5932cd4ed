#include <cstring>
#include <weft/Gpu/Kernels/GpuTranspose.hpp>
#include <weft/Gpu/Kernels/WordKernels.hpp>
#include <weft/Process/Word.hpp>

#include WEFT_IMPL_GPU_HEADER

namespace weft::impl {

void copy_words(Internal& instance, const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) {
  with_word_type(word_bytes, [&]<class Word>(std::type_identity<Word>) {
    const AssignElement<Word, Word> arrays{static_cast<Word*>(to), static_cast<const Word*>(from)};
    if (!try_gpu_transpose<GpuVendor>(instance, "weft::deep_copy", plan, arrays))
      gpu_for_each_offset<GpuVendor>(instance, "weft::deep_copy", plan, arrays);
  });
}

void fill_words(Internal& instance, const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) {
  with_word_type(word_bytes, [&]<class Word>(std::type_identity<Word>) {
    FillElement<Word> action{static_cast<Word*>(to), {}};
    std::memcpy(&action.value, word, sizeof(Word));
    gpu_for_each_offset<GpuVendor>(instance, "weft::deep_copy", plan, action);
  });
}

}  // namespace weft::impl
