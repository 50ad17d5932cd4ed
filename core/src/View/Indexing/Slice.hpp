// The slices of `subview`, and the dimensions, layout and extents that they leave.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Base/Index.hpp>
#include <weft/Utility/Pair.hpp>
#include <weft/View/Indexing/Mapping.hpp>

namespace weft {

// The type of `ALL`.
struct ALL_t {
  // Lets a program write `ALL()` for `ALL`.
  WEFT_FUNCTION constexpr const ALL_t& operator()() const { return *this; }
  // Always true.
  WEFT_FUNCTION constexpr bool operator==(const ALL_t&) const { return true; }
};

// nvcc lets kernels use a host constant only if it is a scalar or passed by value; `ALL()` needs one on the device.
#if defined(__CUDACC__) && defined(WEFT_IMPL_DEVICE_PASS)
static WEFT_IMPL_DEVICE constexpr ALL_t ALL{};
#else
// The slice that keeps a whole dimension.
inline constexpr ALL_t ALL{};
#endif

namespace impl {

template <class T>
concept IndexRange = Index<typename T::first_type> && Index<typename T::second_type>;

// A concept of its own, or else CUDA 12.4 lets the missing member types fail all of Slice.
template <class T>
concept IntegerRange = IntegerIndex<typename T::first_type> && IntegerIndex<typename T::second_type>;

template <class T>
concept Slice = IntegerIndex<T> || IntegerRange<T> || std::is_same_v<T, ALL_t>;

struct Interval {
  std::size_t first, last;
};

template <class S>
WEFT_FORCEINLINE_FUNCTION constexpr Interval interval_of([[maybe_unused]] const S& slice,
                                                         [[maybe_unused]] std::size_t extent) {
  if constexpr (std::is_same_v<S, ALL_t>) return {0, extent};
  else if constexpr (IndexRange<S>)
    return {static_cast<std::size_t>(slice.first), static_cast<std::size_t>(slice.second)};
  else return {static_cast<std::size_t>(slice), static_cast<std::size_t>(slice) + 1};
}

struct SlicePlan {
  int rank = 0;
  int source[max_rank] = {};  // of each kept dimension
  std::size_t fixed[max_rank] = {};
  bool keeps_layout = true;
};

template <class Layout, class ExtentList, class... Slices>
constexpr SlicePlan plan_slices() {
  constexpr int source_rank = sizeof...(Slices);
  constexpr bool is_kept[] = {!Index<Slices>..., false};
  constexpr bool is_whole[] = {std::is_same_v<Slices, ALL_t>..., false};
  SlicePlan plan;
  for (int d = 0; d < source_rank; ++d)
    if (is_kept[d]) plan.source[plan.rank++] = d;
  const int last = plan.rank - 1;
  if (last < 0) return plan;

  // The contiguous dimension must survive, and only a matrix may skip another.
  if constexpr (std::is_same_v<Layout, LayoutLeft>) {
    plan.keeps_layout = plan.source[0] == 0 && (last < 2 || plan.source[last] == last);
    for (int k = 1; k < last; ++k) plan.keeps_layout &= is_whole[plan.source[k]];
  } else if constexpr (std::is_same_v<Layout, LayoutRight>) {
    plan.keeps_layout = plan.source[last] == source_rank - 1 && (last < 2 || plan.source[0] == source_rank - 1 - last);
    for (int k = 1; k <= last && last > 1; ++k) plan.keeps_layout &= is_whole[source_rank - k];
  }

  for (int k = last; k >= 0 && is_whole[plan.source[k]]; --k) plan.fixed[k] = ExtentList::fixed(plan.source[k]);
  // With every extent fixed there is no free stride.
  const bool skips = plan.source[last] - plan.source[0] != last;
  if (skips && plan.keeps_layout && !std::is_same_v<Layout, LayoutStride>) plan.fixed[0] = 0;
  return plan;
}

template <class Layout, class ExtentList, class... Slices>
class Slicer {
  static constexpr SlicePlan plan = plan_slices<Layout, ExtentList, Slices...>();
  using Kept = std::make_integer_sequence<int, plan.rank>;

  // Scalars, since a kernel cannot refer to `plan`.
  template <int K>
  static constexpr int source = plan.source[K];
  template <int K>
  static constexpr std::size_t fixed = plan.fixed[K];

  template <int... K>
  static Extents<fixed<K>...> extents_of(std::integer_sequence<int, K...>);

 public:
  using extents = decltype(extents_of(Kept()));
  using layout = std::conditional_t<plan.keeps_layout, Layout, LayoutStride>;

  template <class From>
  WEFT_FORCEINLINE_FUNCTION static constexpr Mapping<layout, extents> mapping(const From& from,
                                                                              const Interval* intervals) {
    return mapping(from, intervals, Kept());
  }

 private:
  template <class From, int... K>
  WEFT_FORCEINLINE_FUNCTION static constexpr Mapping<layout, extents> mapping(
      [[maybe_unused]] const From& from, [[maybe_unused]] const Interval* intervals, std::integer_sequence<int, K...>) {
    return Mapping<layout, extents>(Shape{
        sizeof...(K), {(intervals[source<K>].last - intervals[source<K>].first)...}, {from.stride(source<K>)...}});
  }
};

}  // namespace impl
}  // namespace weft
