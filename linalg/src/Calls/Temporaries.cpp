#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <weft/Linalg/Calls/Temporaries.hpp>

namespace weft::impl::linalg {
namespace {

std::size_t bytes_of(std::size_t count, std::size_t element_bytes) {
  std::size_t bytes = 0;
  return __builtin_mul_overflow(count, element_bytes, &bytes) ? SIZE_MAX : bytes;
}

// A block that is outgrown is freed during a capture, so it lasts as long as the captured work does.
class CaptureWorkspace : public Attachment {
 public:
  explicit CaptureWorkspace(Internal& lane) : lane_(lane) {}

  void* reserve(std::size_t bytes) {
    if (!block_ || bytes > bytes_) {
      const std::size_t grown = std::max(bytes, bytes_ + bytes_ / 2);
      block_ = std::make_unique<Temporary>(lane_, grown, 1);
      bytes_ = grown;
    }
    return block_->data();
  }

 private:
  Internal& lane_;
  std::unique_ptr<Temporary> block_;
  std::size_t bytes_ = 0;
};

}  // namespace

Shape packed_in_order(Shape shape, std::initializer_list<int> slowest_first) {
  std::size_t next = 1;
  for (auto d = std::rbegin(slowest_first); d != std::rend(slowest_first); ++d) {
    shape.stride[*d] = next;
    next *= shape.extent[*d];
  }
  return shape;
}

Temporary::Temporary(Internal& instance, std::size_t count, std::size_t element_bytes)
    : allocation_("weft::linalg temporary", instance.is_gpu() ? MemoryKind::device : MemoryKind::host,
                  bytes_of(count, element_bytes), &instance) {}

LibraryWorkspace::LibraryWorkspace(Internal& instance, std::size_t bytes)
    : data_(instance.is_capturing() ? instance.attachment<CaptureWorkspace>().reserve(bytes)
                                    : own_.emplace(instance, bytes, 1).data()) {}

Staged::Staged(Internal& instance, const RawArray& original, const Shape& wanted, bool always_copies)
    : instance_(instance), original_(original), array_(original) {
  array_.shape = wanted;
  if (!always_copies && have_same_strides(original.shape, wanted)) return;
  const Temporary& copy = copy_.emplace(instance, wanted.size(), original.element_bytes);
  array_.data = copy.data();
  array_.kind = copy.kind();
}

void Staged::load() const {
  if (copy_) copy_bits(instance_, array_, original_);
}

void Staged::store() const {
  if (copy_) copy_bits(instance_, original_, array_);
}

}  // namespace weft::impl::linalg
