// The policy of a loop over one index.
#pragma once

#include <cstdint>
#include <string_view>
#include <weft/Base/Macros.hpp>
#include <weft/Policy/Bound.hpp>
#include <weft/Policy/PolicyTraits.hpp>

namespace weft {

// Host back ends share out indices in multiples of this. 0 lets them choose.
struct ChunkSize {
  // A policy refuses a negative size.
  explicit constexpr ChunkSize(int size) : value(size) {}
  int value;  // The size, in indices.
};

// A loop over the indices [begin, end), for `parallel_for`, `parallel_reduce` and `parallel_scan`.
//
// The template arguments, in any order, are an execution space, a `Schedule`, an `IndexType`, a `LaunchBounds` and a
// work tag. Each is optional.
template <class... Arguments>
class RangePolicy : public impl::PolicyTraits<Arguments...> {
 public:
  // What the template arguments mean.
  using traits = impl::PolicyTraits<Arguments...>;
  // Marks the type as a policy.
  using execution_policy = RangePolicy;
  using typename traits::execution_space;
  using typename traits::index_type;
  // The type of the index that the body is given.
  using member_type = index_type;
  static constexpr int impl_rank = 1;

  // An empty range on the default instance.
  RangePolicy() = default;

  // A range on that instance. Throws if the bounds are reversed, have a fraction or do not fit the index type.
  template <impl::Number Begin, impl::Number End>
  RangePolicy(const execution_space& space, Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : RangePolicy({}, space, impl::as_range_bound(begin),
                    impl::range_end(impl::as_range_bound(begin), impl::as_range_bound(end))) {
    set_chunk_size(chunk.value);
  }

  // The same, on the default instance.
  template <impl::Number Begin, impl::Number End>
  RangePolicy(Begin begin, End end, ChunkSize chunk = ChunkSize(0))
      : RangePolicy(execution_space(), begin, end, chunk) {}

  // Internal: for a plain count, whose errors can name the kernel.
  RangePolicy(std::string_view label, const execution_space& space, impl::Bound begin, impl::Bound end)
      : space_(space), begin_(static_cast<index_type>(begin)), end_(static_cast<index_type>(end)), has_bounds_(true) {
    impl::check_range<index_type>(label, begin, end, "the policy's index type");
  }

  // Takes the instance, bounds and chunk size of a policy with other template arguments.
  template <class... Others>
  RangePolicy(const RangePolicy<Others...>& other)
      : RangePolicy(other.space(), other.begin(), other.end(), ChunkSize(other.impl_chunk_size())) {}

  // The instance that the kernel is ordered on.
  WEFT_FUNCTION const execution_space& space() const { return space_; }
  // The first index.
  WEFT_FUNCTION index_type begin() const { return begin_; }
  // One past the last index.
  WEFT_FUNCTION index_type end() const { return end_; }
  // The chunk size that was set. It is 1 if the back end chooses, and 0 for a default-constructed policy.
  WEFT_FUNCTION index_type chunk_size() const {
    return static_cast<index_type>(chunk_size_ > 0 ? chunk_size_ : int{has_bounds_});
  }
  int impl_chunk_size() const { return chunk_size_; }

  // Has host back ends share out indices in multiples of `size`, or choose if that is 0. Throws if it is negative.
  RangePolicy& set_chunk_size(int size) {
    if (size < 0) impl::throw_bad_chunk_size(size);
    chunk_size_ = size;
    return *this;
  }

  // As `set_chunk_size`.
  void set(ChunkSize chunk) { set_chunk_size(chunk.value); }

  // One of several even shares of a range, each a whole number of chunks, for code that shares out a loop itself.
  class WorkRange {
   public:
    // As in the policy.
    using work_tag = typename traits::work_tag;
    using member_type = index_type;

    // Share number `rank` of `shares`, counted from 0. The last ones may be short or empty.
    WEFT_FUNCTION WorkRange(const RangePolicy& range, int rank, int shares) : begin_(range.end_), end_(range.end_) {
      using Size = std::uint64_t;
      const Size count = static_cast<Size>(range.end_) - static_cast<Size>(range.begin_);
      if (count == 0 || shares <= 0) return;
      const auto chunk = static_cast<Size>(range.chunk_size_ > 0 ? range.chunk_size_ : 1);
      const Size length = ((count - 1) / (chunk * static_cast<Size>(shares)) + 1) * chunk;
      const Size first = length * static_cast<Size>(rank);
      if (first >= count) return;
      begin_ = static_cast<index_type>(static_cast<Size>(range.begin_) + first);
      if (length < count - first) end_ = static_cast<index_type>(static_cast<Size>(begin_) + length);
    }

    // The share's first index.
    WEFT_FUNCTION index_type begin() const { return begin_; }
    // One past its last index.
    WEFT_FUNCTION index_type end() const { return end_; }

   private:
    index_type begin_;
    index_type end_;
  };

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
