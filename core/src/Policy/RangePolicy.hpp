#pragma once

#include <cstdint>
#include <string_view>
#include <weft/Base/Macros.hpp>
#include <weft/Policy/Bound.hpp>
#include <weft/Policy/PolicyTraits.hpp>

namespace weft {

// Host back ends share out indices in multiples of this. 0 lets them choose.
struct ChunkSize {
  explicit constexpr ChunkSize(int size) : value(size) {}
  int value;
};

// The indices [begin, end). Throws if they are reversed, or do not fit the index type.
template <class... Arguments>
class RangePolicy : public impl::PolicyTraits<Arguments...> {
 public:
  using traits = impl::PolicyTraits<Arguments...>;
  using execution_policy = RangePolicy;
  using typename traits::execution_space;
  using typename traits::index_type;
  using member_type = index_type;
  static constexpr int impl_rank = 1;

  RangePolicy() = default;

  template <impl::Number Begin, impl::Number End>
  RangePolicy(const execution_space& space, Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : RangePolicy({}, space, impl::as_bound(begin), impl::as_bound(end)) {
    set_chunk_size(chunk.value);
  }

  template <impl::Number Begin, impl::Number End>
  RangePolicy(Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : RangePolicy(execution_space(), begin, end, chunk) {}

  // For a plain count, whose errors can name the kernel.
  RangePolicy(std::string_view label, const execution_space& space, impl::Bound begin, impl::Bound end)
      : space_(space), begin_(static_cast<index_type>(begin)), end_(static_cast<index_type>(end)), has_bounds_(true) {
    impl::check_range<index_type>(label, begin, end, "the policy's index type");
  }

  template <class... Others>
  RangePolicy(const RangePolicy<Others...>& other)
      : RangePolicy(other.space(), other.begin(), other.end(), ChunkSize(other.impl_chunk_size())) {}

  WEFT_FUNCTION const execution_space& space() const { return space_; }
  WEFT_FUNCTION index_type begin() const { return begin_; }
  WEFT_FUNCTION index_type end() const { return end_; }
  // 1 if the back end chooses, and 0 for a default-constructed policy.
  WEFT_FUNCTION int chunk_size() const { return chunk_size_ > 0 ? chunk_size_ : int{has_bounds_}; }
  int impl_chunk_size() const { return chunk_size_; }

  RangePolicy& set_chunk_size(int size) {
    if (size < 0) impl::throw_bad_chunk_size(size);
    chunk_size_ = size;
    return *this;
  }

  void impl_set_space(const execution_space& space) { space_ = space; }

 private:
  execution_space space_;
  index_type begin_ = 0;
  index_type end_ = 0;
  int chunk_size_ = 0;
  bool has_bounds_ = false;
};

RangePolicy() -> RangePolicy<>;

template <impl::Number Begin, impl::Number End, class... Chunk>
RangePolicy(Begin, End, Chunk...) -> RangePolicy<>;

template <class Space, impl::Number Begin, impl::Number End, class... Chunk>
  requires(is_execution_space_v<Space> && !std::is_same_v<Space, DefaultExecutionSpace>)
RangePolicy(Space, Begin, End, Chunk...) -> RangePolicy<Space>;

}  // namespace weft
