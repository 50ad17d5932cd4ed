#include <cstdint>
#include <weft/Distributed/Collective/PackedArray.hpp>

namespace weft::impl::dist {
namespace {

Shape row_major(Shape shape) {
  std::size_t stride = 1;
  for (int d = shape.rank - 1; d >= 0; stride *= shape.extent[d--]) shape.stride[d] = stride;
  return shape;
}

bool is_row_major(const Shape& shape) {
  const Shape wanted = row_major(shape);
  for (int d = 0; d < shape.rank; ++d)
    if (shape.extent[d] > 1 && shape.stride[d] != wanted.stride[d]) return false;
  return true;
}

std::size_t bytes_of(const RawArray& array) { return array.shape.size() * array.element_bytes; }

void copy_array(Internal& instance, const RawArray& to, const RawArray& from) {
  const CopyScope scope(instance, to, from);
  copy_bits(instance, to, from);
}

}  // namespace

PackedArray::PackedArray(const RawArray& array, MemoryKind kind, bool must_be_buffer) : array_(&array) {
  if (bytes_of(array) > 0 && (must_be_buffer || kind != array.kind || !is_row_major(array.shape)))
    buffer_ = std::make_unique<Allocation>("weft::distributed packing", kind, bytes_of(array), nullptr);
}

bool PackedArray::overlaps(const PackedArray& other) const {
  if (buffer_ || other.buffer_ || array_ == nullptr || other.array_ == nullptr) return false;
  const auto mine = reinterpret_cast<std::uintptr_t>(data()), theirs = reinterpret_cast<std::uintptr_t>(other.data());
  return theirs - mine < bytes_of(*array_) || mine - theirs < bytes_of(*other.array_);
}

RawArray PackedArray::buffer_array() const {
  return {buffer_->data(), buffer_->kind(), row_major(array_->shape), array_->element_bytes, buffer_->label()};
}

void PackedArray::pack(Internal& instance) const {
  if (buffer_) copy_array(instance, buffer_array(), *array_);
}

void PackedArray::unpack(Internal& instance) const {
  if (buffer_) copy_array(instance, *array_, buffer_array());
}

}  // namespace weft::impl::dist
