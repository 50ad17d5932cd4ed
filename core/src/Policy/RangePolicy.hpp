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
      : RangePolicy({}, space, impl::as_range_bound(begin),
                    impl::range_end(impl::as_range_bound(begin), impl::as_range_bound(end))) {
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
  WEFT_FUNCTION index_type chunk_size() const {
    return static_cast<index_type>(chunk_size_ > 0 ? chunk_size_ : int{has_bounds_});
  }
  int impl_chunk_size() const { return chunk_size_; }

  RangePolicy& set_chunk_size(int size) {
    if (size < 0) impl::throw_bad_chunk_size(size);
    chunk_size_ = size;
    return *this;
  }

  void set(ChunkSize chunk) { set_chunk_size(chunk.value); }

  // Share number `rank` of `shares`, each a whole number of chunks.
  class WorkRange {
   public:
    using work_tag = typename traits::work_tag;
    using member_type = index_type;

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

    WEFT_FUNCTION index_type begin() const { return begin_; }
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
