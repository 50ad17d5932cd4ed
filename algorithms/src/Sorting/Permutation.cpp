#include <algorithm>
#include <bit>
#include <weft/Algorithms/Sorting/LibraryLoops.hpp>
#include <weft/Algorithms/Sorting/Permutation.hpp>
#include <weft/Process/Word.hpp>

namespace weft::impl {
namespace {

template <class Index>
struct WriteIndex {
  Index* indices;
  WEFT_FUNCTION void operator()(std::size_t i) const { indices[i] = static_cast<Index>(i); }
};

template <class Word>
struct GatherWord {
  Word* array;
  const Word* copy;
  RowGather::Sources source;

  WEFT_FUNCTION void on_device(std::size_t to, std::size_t from) const { array[to] = copy[source(from)]; }
  void on_host(std::size_t to, std::size_t from) const { on_device(to, from); }
};

}  // namespace

SortBuffer make_indices(Internal& instance, std::size_t count, std::size_t index_bytes) {
  SortBuffer indices(instance, count, index_bytes);
  if (index_bytes == 4) run_light_loop(instance, count, WriteIndex<std::uint32_t>{indices.as<std::uint32_t>()});
  else run_light_loop(instance, count, WriteIndex<std::uint64_t>{indices.as<std::uint64_t>()});
  return indices;
}

Shape RowGather::shape_of_copy(const Shape& shape) {
  Shape copy = shape;
  copy.stride[0] = SIZE_MAX;
  return copy.packed();
}

RowGather::RowGather(const Shape& shape, std::size_t words, const RowOrder& order)
    : source{order, 0, 0}, plan(shape, shape) {
  Shape copy = shape_of_copy(shape);
  source.row_size = copy.stride[0] * words;
  source.shift = std::bit_width(source.row_size - 1);
  // A gap after each row keeps the plan from fusing rows with anything else, so their stride can be found and changed.
  ++copy.stride[0];
  plan = CopyPlan(shape, copy, words);
  std::replace(plan.from_stride, plan.from_stride + plan.rank, copy.stride[0] * words, std::size_t{1} << source.shift);
}

void Permutation::move_bits(const RowOrder& order) const {
  RawArray copy = copy_.array();
  copy.shape = RowGather::shape_of_copy(array_.shape);
  copy_bits(instance_, copy, array_);

  const std::size_t word_bytes = widest_word_bytes(array_);
  const RowGather gather(array_.shape, array_.element_bytes / word_bytes, order);
  with_word_type(word_bytes, [&]<class Word>(std::type_identity<Word>) {
    run_on_offsets(instance_, gather.plan,
                   GatherWord<Word>{static_cast<Word*>(array_.data), copy_.as<Word>(), gather.source});
  });
}

}  // namespace weft::impl
