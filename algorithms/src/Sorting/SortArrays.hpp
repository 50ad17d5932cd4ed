// The arrays of a sort without their types: checks, temporaries and contiguous copies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Memory/BitCopy.hpp>

namespace weft::impl {

inline constexpr const char* sort_label = "weft::sort";

// The values of a sort that has only keys.
inline constexpr RawArray no_values{nullptr, MemoryKind::host, {1, {0}, {1}}, 0, {}};

// The extent of dimension 0; none if the array was never allocated.
inline std::size_t row_count(const RawArray& array) { return array.data == nullptr ? 0 : array.shape.extent[0]; }

// The rows [begin, end). Throws if the array does not have them.
RawArray rows_to_sort(const RawArray& array, std::int64_t begin, std::int64_t end);

// Throws unless there is a row of values for each key, in memory of its own.
void check_keys_and_values(const RawArray& keys, const RawArray& values);

[[noreturn]] void throw_unequal_extents(std::string_view keys, std::size_t key_count, std::string_view values,
                                        std::size_t value_count);

// Call from a handler of Error: throws it again, naming the array.
[[noreturn]] void rethrow_while_sorting(const RawArray& array);

// Uninitialised elements on the side of an instance, for work that is ordered on it. An empty one takes no memory.
class SortBuffer {
 public:
  SortBuffer(Internal& instance, std::size_t count, std::size_t element_bytes);

  const RawArray& array() const { return array_; }
  template <class T>
  T* as() const {
    return static_cast<T*>(array_.data);
  }

 private:
  SharedHandle allocation_;
  RawArray array_;
};

// What a sort works in: a rank-1 array, or a copy if that is strided or far from the instance, and a spare of the same
// size. An array with no data stays so.
class WorkingArray {
 public:
  WorkingArray(Internal& instance, const RawArray& original);

  void* data() const { return working().data; }
  void* spare() const { return spare_.array().data; }

  // Leaves the contents of `data()`, or of `spare()`, in the original.
  void finish(bool from_spare = false) const;

 private:
  const RawArray& working() const { return copy_.array().data != nullptr ? copy_.array() : original_; }

  Internal& instance_;
  RawArray original_;
  SortBuffer copy_;
  SortBuffer spare_;
};

}  // namespace weft::impl
