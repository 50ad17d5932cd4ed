// Strided copies and fills of words, compiled into the library so that programs do not compile them again.
#pragma once

#include <weft/Process/Internal.hpp>

namespace weft::impl {

void copy_words(Internal& instance, const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes);
void fill_words(Internal& instance, const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes);

}  // namespace weft::impl
