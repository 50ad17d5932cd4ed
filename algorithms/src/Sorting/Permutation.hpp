// Puts the rows of an array of any rank and type into an order that a sort found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>
#include <weft/Algorithms/Sorting/SortArrays.hpp>
#include <weft/Host/Kernels/HostOffsets.hpp>

namespace weft::impl {

// Row i is to get what row `indices[i] - base` has. The indices are integers of any width, and not negative.
struct RowOrder {
  const void* indices;
  std::size_t index_bytes;
  std::size_t base = 0;

  WEFT_FUNCTION std::size_t source_of(std::size_t row) const {
    if (index_bytes == 8) return static_cast<const std::uint64_t*>(indices)[row] - base;
    if (index_bytes == 4) return static_cast<const std::uint32_t*>(indices)[row] - base;
    if (index_bytes == 2) return static_cast<const std::uint16_t*>(indices)[row] - base;
    return static_cast<const std::uint8_t*>(indices)[row] - base;
  }
};

// 0, 1, 2 and so on, as integers of 4 or 8 bytes.
SortBuffer make_indices(Internal& instance, std::size_t count, std::size_t index_bytes);

// A walk over an array and a copy of it whose rows are contiguous, so that fetching one touches few cache lines. In
// `plan` the copy's rows are a power of two apart, which lets `source` find the row without a division.
struct RowGather {
  // With `words` above 1, the walk is over that many parts of each element.
  RowGather(const Shape& shape, std::size_t words, const RowOrder& order);

  static Shape shape_of_copy(const Shape& shape);

  struct Sources {
    RowOrder order;
    std::size_t row_size;
    int shift;

    // Where the copy has what belongs at the plan's source offset.
    WEFT_FUNCTION std::size_t operator()(std::size_t offset) const {
      const std::size_t row = offset >> shift;
      return order.source_of(row) * row_size + (offset - (row << shift));
    }
  } source;
  CopyPlan plan;
};

// Takes its memory when it is made, so that a sort which runs out has changed nothing.
class Permutation {
 public:
  Permutation(Internal& instance, const RawArray& array)
      : instance_(instance), array_(array), copy_(instance, array.shape.size(), array.element_bytes) {}

  // A GPU moves elements of any type bit for bit.
  template <class T, bool OnGpu>
  void apply(const RowOrder& order) const {
    if (array_.shape.size() == 0) return;
    if constexpr (OnGpu || (std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>))
      move_bits(order);
    else move_objects<T>(order);
  }

 private:
  template <class Action>
  struct HostAction {
    Action on_host;
  };

  template <class Action>
  void for_each(const CopyPlan& plan, const Action& action) const {
    host_for_each_offset(instance_, plan, HostAction<Action>{action});
  }

  void move_bits(const RowOrder& order) const;

  template <class T>
  void move_objects(const RowOrder& order) const {
    T* const elements = static_cast<T*>(array_.data);
    T* const copy = copy_.as<T>();
    for_each(CopyPlan(RowGather::shape_of_copy(array_.shape), array_.shape), [=](std::size_t to, std::size_t from) {
      ::new (static_cast<void*>(copy + to)) T(std::move(elements[from]));
    });
    const RowGather gather(array_.shape, 1, order);
    for_each(gather.plan, [elements, copy, source = gather.source](std::size_t to, std::size_t from) {
      T* const moved = copy + source(from);
      elements[to] = std::move(*moved);
      moved->~T();
    });
  }

  Internal& instance_;
  RawArray array_;
  SortBuffer copy_;
};

}  // namespace weft::impl
