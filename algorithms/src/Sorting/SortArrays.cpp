#include <weft/Algorithms/Sorting/SortArrays.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft::impl {
namespace {

// A sort makes several passes, which a GPU should not make over the bus.
bool needs_copy(const Internal& instance, const RawArray& array) {
  return array.shape.stride[0] != 1 || (instance.is_gpu() && array.kind == MemoryKind::pinned);
}

}  // namespace

RawArray rows_to_sort(const RawArray& array, std::int64_t begin, std::int64_t end) {
  if (begin < 0 || end < begin || static_cast<std::size_t>(end) > row_count(array))
    fail("cannot sort the range [", begin, ", ", end, ") of ", quote(array.label), ", whose extent is ",
         row_count(array));
  RawArray rows = array;
  rows.data = static_cast<char*>(array.data) + begin * array.shape.stride[0] * array.element_bytes;
  rows.shape.extent[0] = end - begin;
  return rows;
}

void check_keys_and_values(const RawArray& keys, const RawArray& values) {
  if (row_count(keys) != row_count(values))
    throw_unequal_extents(keys.label, row_count(keys), values.label, row_count(values));
  if (row_count(keys) > 1 && keys.data == values.data)
    fail("sort_by_key of the keys ", quote(keys.label), " and the values ", quote(values.label),
         ": they must not share elements");
}

void throw_unequal_extents(std::string_view keys, std::size_t key_count, std::string_view values,
                           std::size_t value_count) {
  fail("sort_by_key of the keys ", quote(keys), " with extent ", key_count, " and the values ", quote(values),
       " with extent ", value_count, ": they must be equal");
}

void rethrow_while_sorting(const RawArray& array) { rethrow_during("sorting", array.label); }

SortBuffer::SortBuffer(Internal& instance, std::size_t count, std::size_t element_bytes)
    : array_{nullptr, instance.is_gpu() ? MemoryKind::device : MemoryKind::host, flat_shape(count), element_bytes,
             "weft::sort temporary"} {
  if (count == 0) return;
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, element_bytes, &bytes)) bytes = SIZE_MAX;
  auto* const allocation = new Allocation(array_.label, array_.kind, bytes, &instance);
  allocation_ = SharedHandle(allocation);
  array_.data = allocation->data();
}

WorkingArray::WorkingArray(Internal& instance, const RawArray& original)
    : instance_(instance),
      original_(original),
      copy_(instance, needs_copy(instance, original) ? row_count(original) : 0, original.element_bytes),
      spare_(instance, row_count(original), original.element_bytes) {
  if (data() != original.data) copy_bits(instance, working(), original);
}

void WorkingArray::finish(bool from_spare) const {
  const RawArray& result = from_spare ? spare_.array() : working();
  if (result.data != original_.data) copy_bits(instance_, original_, result);
}

}  // namespace weft::impl
