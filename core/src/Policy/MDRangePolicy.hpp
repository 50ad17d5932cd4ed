// The policy of a loop over several indices.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Memory/Layout.hpp>
#include <weft/Policy/Bound.hpp>
#include <weft/Policy/PolicyTraits.hpp>
#include <weft/Utility/Array.hpp>

namespace weft {

// Which index varies fastest: the first for `Left`, and the last for `Right`. `Default` suits the execution space's
// layout.
enum class Iterate : std::uint8_t { Default, Left, Right };

// A template argument of a policy: a box has `N` dimensions. `Outer` orders the tiles, and `Inner` the points of a
// tile.
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank {
  static_assert(N >= 1 && N <= 8, "weft::Rank: the rank is 1 to 6, or to 8 inside a team");
  // Marks the type as a `Rank`.
  using iteration_pattern = Rank;
  // The number of dimensions: 1 to 6, or to 8 inside a team.
  static constexpr int rank = N;
  // The order of the tiles, as it was given.
  static constexpr Iterate outer_direction = Outer;
  // The order of a tile's points, as it was given.
  static constexpr Iterate inner_direction = Inner;
};

namespace impl {

template <unsigned N, Iterate Outer, Iterate Inner>
struct IsRank<Rank<N, Outer, Inner>> : std::true_type {};

// From the arguments, not the policy's members, so that deducing the arguments does not instantiate a policy with none.
template <class... Arguments>
inline constexpr int rank_among = first_match_t<IsRank, Rank<1>, Arguments...>::rank;

// Every GPU runs a block of this many threads.
inline constexpr int largest_gpu_tile = 1024;

// Throws unless `tile` is at most `most` points, and the box has fewer than 2^63.
void check_box(const std::int64_t* lower, const std::int64_t* upper, const Bound* tile, int rank, int most);

// The tile that a GPU takes: sides of 0 are chosen, and the slowest are cut until it has at most `threads` points.
// Both arrays have the fastest dimension first.
void complete_gpu_tile(std::uint64_t* tile, const std::uint64_t* count, int rank, int threads);

// A corner or a tile as programs write it: a braced list of any integers, in single or double braces; a built-in
// array; or an Array. Coordinates that are left out are 0.
template <std::size_t Least, std::size_t Most>
struct Coordinates {
  struct List {
    template <Number... T>
      requires(Least <= sizeof...(T) && sizeof...(T) <= Most)
    List(T... given) : values{as_range_bound(given)...} {}
    Bound values[Most];
  };

  template <Number... T>
    requires(Least <= sizeof...(T) && sizeof...(T) <= Most)
  Coordinates(T... given) : list(given...) {}
  Coordinates(const List& given) : list(given) {}

  template <Number T, std::size_t N>
    requires(Least <= N && N <= Most)
  Coordinates(const T (&given)[N]) : Coordinates(given, std::make_index_sequence<N>()) {}
  template <Number T, std::size_t N>
    requires(Least <= N && N <= Most)
  Coordinates(const Array<T, N>& given) : Coordinates(given, std::make_index_sequence<N>()) {}

  List list;

 private:
  template <class Indexable, std::size_t... K>
  Coordinates(const Indexable& given, std::index_sequence<K...>) : list(given[K]...) {}
};

}  // namespace impl

// A loop over the points of a box, for `parallel_for` and `parallel_reduce`. The body gets an index for each dimension.
//
// It takes one `Rank`, of 1 to 6, and the template arguments of a `RangePolicy`.
template <class... Arguments>
class MDRangePolicy : public impl::PolicyTraits<Arguments...> {
 public:
  // What the template arguments mean.
  using traits = impl::PolicyTraits<Arguments...>;
  // Marks the type as a policy.
  using execution_policy = MDRangePolicy;
  using typename traits::execution_space;
  using typename traits::index_type;
  // The type of each index that the body is given.
  using member_type = index_type;
  static_assert(impl::count_matches<impl::IsRank, Arguments...> == 1,
                "weft::MDRangePolicy: it needs exactly one Rank<N>");
  // The `Rank` that was given.
  using iteration_pattern = impl::first_match_t<impl::IsRank, Rank<1>, Arguments...>;

  // The number of dimensions.
  static constexpr int rank = iteration_pattern::rank;
  static_assert(rank <= 6, "weft::MDRangePolicy: the rank is 1 to 6");
  static constexpr int impl_rank = rank;
  // The type of a stored coordinate.
  using array_index_type = std::int64_t;
  // A corner of the box.
  using point_type = Array<array_index_type, rank>;
  // The sides of a tile.
  using tile_type = Array<array_index_type, rank>;

 private:
  using Corner = impl::Coordinates<impl::rank_among<Arguments...>, impl::rank_among<Arguments...>>;
  using Tile = impl::Coordinates<0, impl::rank_among<Arguments...>>;

  static constexpr Iterate resolve(Iterate order) {
    if (order != Iterate::Default) return order;
    return std::is_same_v<typename execution_space::array_layout, LayoutLeft> ? Iterate::Left : Iterate::Right;
  }

 public:
  // The directions of `Iterate`, as members.
  static constexpr Iterate Left = Iterate::Left;    // NOLINT(readability-identifier-naming)
  static constexpr Iterate Right = Iterate::Right;  // NOLINT(readability-identifier-naming)
  // The order of the tiles, with `Default` resolved. A GPU ignores it.
  static constexpr Iterate outer_direction = resolve(iteration_pattern::outer_direction);
  // The order of a tile's points, with `Default` resolved.
  static constexpr Iterate inner_direction = resolve(iteration_pattern::inner_direction);

  // An empty box on the default instance.
  MDRangePolicy() = default;

  // The box from `lower` up to but not including `upper`, on that instance. Corners and tiles are braced lists,
  // built-in arrays or `Array`s. A tile's side that is 0 or left out is the back end's choice. Throws if bounds are
  // reversed or do not fit the index type, or if the tile is too large.
  template <class Instance>  // so that a braced corner is never taken for the arguments of an instance
    requires std::is_convertible_v<const Instance&, typename impl::PolicyTraits<Arguments...>::execution_space>
  [[gnu::noinline]] MDRangePolicy(const Instance& space, const Corner& lower, const Corner& upper,
                                  const Tile& tile = Tile(0))
      : space_(space) {
    for (int d = 0; d < rank; ++d) {
      const impl::Bound end = impl::range_end(lower.list.values[d], upper.list.values[d]);
      impl::check_range<index_type>({}, lower.list.values[d], end, "the policy's index type");
      impl::check_range<array_index_type>({}, lower.list.values[d], end, "an MDRangePolicy");
      m_lower[d] = static_cast<array_index_type>(lower.list.values[d]);
      m_upper[d] = static_cast<array_index_type>(end);
      m_tile[d] = static_cast<array_index_type>(tile.list.values[d]);
    }
    impl::check_box(m_lower.data(), m_upper.data(), tile.list.values, rank, max_total_tile_size());
  }

  // The same, on the default instance.
  MDRangePolicy(const Corner& lower, const Corner& upper, const Tile& tile = Tile(0))
      : MDRangePolicy(execution_space(), lower, upper, tile) {}

  // Takes the instance, corners and tile of a policy with other template arguments.
  template <class... Others>
  MDRangePolicy(const MDRangePolicy<Others...>& other)
      : MDRangePolicy(other.space(), other.m_lower, other.m_upper, other.m_tile) {}

  // The instance that the kernel is ordered on.
  const execution_space& space() const { return space_; }
  void impl_set_space(const execution_space& space) { space_ = space; }

  // The most points in a tile: 1,024 on a GPU.
  int max_total_tile_size() const { return execution_space::impl_is_gpu ? impl::largest_gpu_tile : INT32_MAX; }

  // A good tile for this box. On the host that is whole rows.
  tile_type tile_size_recommended() const {
    std::uint64_t count[rank];
    std::uint64_t tile[rank] = {};
    for (int k = 0; k < rank; ++k) count[k] = impl_count(impl_dimension(k));
    if constexpr (execution_space::impl_is_gpu) impl::complete_gpu_tile(tile, count, rank, 256);
    else tile[0] = count[0] < INT32_MAX ? count[0] : INT32_MAX;
    tile_type result{};
    for (int k = 0; k < rank; ++k) result[impl_dimension(k)] = tile[k] > 0 ? static_cast<array_index_type>(tile[k]) : 1;
    return result;
  }

  // The dimension that is `k`th fastest within a tile.
  static constexpr int impl_dimension(int k) { return inner_direction == Iterate::Left ? k : rank - 1 - k; }
  std::uint64_t impl_count(int d) const {
    return static_cast<std::uint64_t>(m_upper[d]) - static_cast<std::uint64_t>(m_lower[d]);
  }

  // The first index in each dimension. This and the next two have the names by which Kokkos programs read them.
  point_type m_lower{};
  // One past the last index in each dimension.
  point_type m_upper{};
  // The tile as it was given, with 0 where the back end chooses.
  tile_type m_tile{};

 private:
  execution_space space_;
};

namespace impl {

template <class Space>
concept OtherSpace = is_execution_space_v<Space> && !std::is_same_v<Space, DefaultExecutionSpace>;

}  // namespace impl

// The rank is deduced from the lower corner. The others may be braced lists, so their types must not need deducing.
#define WEFT_IMPL_GUIDES(...)                                                                   \
  template <class T, std::size_t N>                                                             \
  MDRangePolicy(__VA_ARGS__, std::type_identity_t<impl::Coordinates<N, N>>,                     \
                std::type_identity_t<impl::Coordinates<0, N>> = {0}) -> MDRangePolicy<Rank<N>>; \
  template <std::same_as<DefaultExecutionSpace> Space, class T, std::size_t N>                  \
  MDRangePolicy(const Space&, __VA_ARGS__, std::type_identity_t<impl::Coordinates<N, N>>,       \
                std::type_identity_t<impl::Coordinates<0, N>> = {0}) -> MDRangePolicy<Rank<N>>; \
  template <impl::OtherSpace Space, class T, std::size_t N>                                     \
  MDRangePolicy(const Space&, __VA_ARGS__, std::type_identity_t<impl::Coordinates<N, N>>,       \
                std::type_identity_t<impl::Coordinates<0, N>> = {0}) -> MDRangePolicy<Space, Rank<N>>;

WEFT_IMPL_GUIDES(const T (&)[N])
WEFT_IMPL_GUIDES(const Array<T, N>&)

#undef WEFT_IMPL_GUIDES

}  // namespace weft
