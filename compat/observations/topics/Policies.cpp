// What RangePolicy, MDRangePolicy and TeamPolicy say about themselves.
#include <cstdint>

#include "../Observe.hpp"

namespace observations::policies {

using Kokkos::IndexType, Kokkos::Iterate, Kokkos::MDRangePolicy, Kokkos::RangePolicy, Kokkos::Rank, Kokkos::TeamPolicy;
using Kokkos::Serial;
using Space = Kokkos::DefaultExecutionSpace;
using std::is_same_v;

struct Tag {};
struct Idle {
  KOKKOS_FUNCTION void operator()(const TeamPolicy<>::member_type& /*team*/) const {}
};
struct Counts {
  KOKKOS_FUNCTION void operator()(const TeamPolicy<>::member_type& /*team*/, int& count) const { ++count; }
};

template <class Policy>
void see_default_traits(const char* name) {
  see(name, is_same_v<typename Policy::execution_space, Space>, is_same_v<typename Policy::work_tag, void>,
      is_same_v<typename Policy::schedule_type::type, Kokkos::Static>,
      is_same_v<typename Policy::launch_bounds, Kokkos::LaunchBounds<>>,
      is_same_v<typename Policy::execution_policy, Policy>, Kokkos::is_execution_policy_v<Policy>);
}

OBSERVE(DefaultTraits) {
  see_default_traits<RangePolicy<>>("range");
  see_default_traits<MDRangePolicy<Rank<2>>>("box");
  see_default_traits<TeamPolicy<>>("teams");
  SEE(is_same_v<RangePolicy<>::iteration_pattern, void>);
  SEE(is_same_v<RangePolicy<>::member_type, RangePolicy<>::index_type>);
  SEE(Kokkos::LaunchBounds<>::maxTperB, Kokkos::LaunchBounds<>::minBperSM);
}

OBSERVE(TraitsInAnyOrder) {
  using Bounds = Kokkos::LaunchBounds<128, 2>;
  using Policy = RangePolicy<Tag, Bounds, IndexType<short>, Kokkos::Schedule<Kokkos::Dynamic>, Serial>;
  SEE(is_same_v<Policy::execution_space, Serial>, is_same_v<Policy::work_tag, Tag>);
  SEE(is_same_v<Policy::index_type, short>, is_same_v<Policy::member_type, short>);
  SEE(is_same_v<Policy::schedule_type::type, Kokkos::Dynamic>);
  SEE(Policy::launch_bounds::maxTperB, Policy::launch_bounds::minBperSM);
  SEE(is_same_v<RangePolicy<unsigned>::index_type, unsigned>, is_same_v<RangePolicy<unsigned>::work_tag, void>);
  SEE(is_same_v<RangePolicy<Serial, void>::work_tag, void>);
  SEE(is_same_v<TeamPolicy<IndexType<long>>::index_type, long>);
  SEE(is_same_v<MDRangePolicy<Rank<2>, IndexType<int>>::index_type, int>);
}

OBSERVE_DIFFERENCE(DefaultIndexType, "Index type") { SEE(std::is_signed_v<RangePolicy<Serial>::index_type>); }

OBSERVE(RangeBounds) {
  const RangePolicy<> unset;
  SEE(unset.begin(), unset.end(), unset.chunk_size(), unset.space() == Space());
  const RangePolicy<> some(3, 17);
  SEE(some.begin(), some.end());
  const RangePolicy<> empty(Space(), 5, 5);
  SEE(empty.begin(), empty.end());
  const RangePolicy<IndexType<int>> negative(-4, -1);
  SEE(negative.begin(), negative.end());
  const RangePolicy<IndexType<std::int64_t>> mixed(char{2}, std::uint64_t{1} << 40);
  SEE(mixed.begin(), mixed.end());
  SEE(RangePolicy<>(0, 1e3).end());
  SEE(RangePolicy<>(false, true).end());
  SEE(RangePolicy<>(0, std::integral_constant<int, 6>()).end());
}

OBSERVE_CORNER_OF_4(ReversedRange) { SEE(RangePolicy<>(5, 2).end()); }
OBSERVE(RangeBeyondItsIndexType) { SEE(RangePolicy<IndexType<short>>(0, 70000).end()); }
OBSERVE(NegativeBoundOfUnsignedRange) { SEE(RangePolicy<IndexType<unsigned>>(-1, 4).end()); }
OBSERVE(FractionalBound) { SEE(RangePolicy<>(0, 2.5).end()); }

OBSERVE(RangeChunks) {
  SEE(RangePolicy<>(0, 0).chunk_size() > 0);
  SEE(RangePolicy<>(0, 10).chunk_size() > 0);
  SEE(RangePolicy<>(0, 1000000).chunk_size() > 0);
  SEE(RangePolicy<>(0, 10, Kokkos::ChunkSize(8)).chunk_size());
  SEE(RangePolicy<>(Space(), 0, 10, Kokkos::ChunkSize(3)).chunk_size());
  RangePolicy<> policy(0, 100);
  SEE(&policy.set_chunk_size(16) == &policy);
  SEE(policy.chunk_size(), policy.begin(), policy.end());
  SEE(Kokkos::ChunkSize(5).value);
}

OBSERVE(RangeConversion) {
  const RangePolicy<> from(2, 9, Kokkos::ChunkSize(4));
  const RangePolicy<Tag> tagged(from);
  SEE(tagged.begin(), tagged.end(), tagged.chunk_size());
  const auto hinted = Kokkos::Experimental::require(from, Kokkos::Experimental::WorkItemProperty::HintLightWeight);
  SEE(hinted.begin(), hinted.end(), hinted.chunk_size());
  const auto preferring = Kokkos::Experimental::prefer(from, Kokkos::Experimental::DesiredOccupancy(50));
  SEE(preferring.begin(), preferring.end(), preferring.chunk_size());
}

OBSERVE(Deduction) {
  SEE(is_same_v<decltype(RangePolicy(0, 1)), RangePolicy<>>);
  SEE(is_same_v<decltype(RangePolicy(Space(), 0, 1)), RangePolicy<>>);
  SEE(is_same_v<decltype(RangePolicy(Serial(), 0, 1, Kokkos::ChunkSize(1)))::execution_space, Serial>);
  SEE(is_same_v<decltype(TeamPolicy(1, 1)), TeamPolicy<>>);
  SEE(is_same_v<decltype(TeamPolicy(Space(), 1, Kokkos::AUTO, 1)), TeamPolicy<>>);
  SEE(is_same_v<decltype(TeamPolicy(Serial(), 1, 1))::execution_space, Serial>);
  SEE(is_same_v<decltype(MDRangePolicy({0, 0, 0}, {1, 1, 1})), MDRangePolicy<Rank<3>>>);
  SEE(is_same_v<decltype(MDRangePolicy(Serial(), {0, 0}, {1, 1}))::execution_space, Serial>);
}

OBSERVE(BoxBounds) {
  using Box = MDRangePolicy<Rank<3>>;
  const Box box({1, 0, 2}, {4, 5, 6}, {2, 3, 4});
  SEE(Box::rank, box.m_lower[0], box.m_lower[2], box.m_upper[1], box.m_tile[0], box.m_tile[2]);
  const Box unset;
  SEE(unset.m_lower[0], unset.m_upper[2], unset.m_tile[1]);
  const Kokkos::Array<int, 3> lower{1, 2, 3};
  const Kokkos::Array<int, 3> upper{7, 8, 9};
  const Box from_arrays(lower, upper, Kokkos::Array<int, 2>{4, 2});
  SEE(from_arrays.m_lower[1], from_arrays.m_upper[2], from_arrays.m_tile[0], from_arrays.m_tile[1]);
  const MDRangePolicy<Rank<3>, Tag> tagged(box);
  SEE(tagged.m_lower[0], tagged.m_upper[1], tagged.m_tile[1]);
  SEE(is_same_v<Box::array_index_type, std::int64_t>, sizeof(Box::point_type), sizeof(Box::tile_type));
}

OBSERVE(BoxTiles) {
  for (const int side : {0, 1, 100}) {
    const MDRangePolicy<Rank<2>> box({0, 0}, {side, side});
    const auto tile = box.tile_size_recommended();
    see("recommended", tile[0] > 0, tile[1] > 0, tile[0] * tile[1] <= box.max_total_tile_size());
  }
}

OBSERVE(BoxDirections) {
  using OnSerial = MDRangePolicy<Serial, Rank<2>>;
  SEE(OnSerial::outer_direction == Iterate::Right, OnSerial::inner_direction == Iterate::Right);
  using OuterOnly = MDRangePolicy<Serial, Rank<2, Iterate::Left>>;
  SEE(OuterOnly::outer_direction == Iterate::Left, OuterOnly::inner_direction == Iterate::Left);
  SEE(Rank<4>::rank, Rank<4>::outer_direction == Iterate::Default);
  SEE(Iterate::Default, Iterate::Left, Iterate::Right);
}

OBSERVE_CORNER_OF_4(ReversedBox) { SEE(MDRangePolicy<Rank<2>>({0, 5}, {3, 2}).m_upper[1]); }
OBSERVE(NegativeTile) { SEE(MDRangePolicy<Rank<2>>({0, 0}, {3, 2}, {-1, -1}).m_tile[0] > 0); }

OBSERVE(TeamSizes) {
  SEE(TeamPolicy<>().league_size());
  SEE(TeamPolicy<>(7, 1).league_size(), TeamPolicy<>(7, 1).team_size());
  SEE(TeamPolicy<>(0, 1).league_size());
  SEE(TeamPolicy<>(Space(), 7, Kokkos::AUTO, Kokkos::AUTO).league_size());
  SEE(TeamPolicy<Serial>(7, Kokkos::AUTO()).team_size());
  SEE(TeamPolicy<>(7, Kokkos::AUTO).impl_auto_team_size(), TeamPolicy<>(7, 1).impl_auto_team_size());
  SEE(TeamPolicy<>(4.5, 1).league_size());
  SEE(TeamPolicy<>(7, 1).chunk_size() > 0);
  SEE(TeamPolicy<>(7, 1).set_chunk_size(4).chunk_size());
  const TeamPolicy<Tag> tagged(TeamPolicy<>(7, 1).set_chunk_size(2).set_scratch_size(1, Kokkos::PerTeam(24)));
  SEE(tagged.league_size(), tagged.team_size(), tagged.chunk_size(), tagged.scratch_size(1));
}

OBSERVE_DIFFERENCE(NegativeLeague, "Errors") { SEE(TeamPolicy<>(-1, 1).league_size()); }
OBSERVE(TeamOfNone) { SEE(TeamPolicy<>(1, 0).league_size()); }

OBSERVE(TeamLimits) {
  const TeamPolicy<> policy(10, Kokkos::AUTO);
  const int most = policy.team_size_max(Idle(), Kokkos::ParallelForTag());
  const int advised = policy.team_size_recommended(Idle(), Kokkos::ParallelForTag());
  see("for", advised >= 1, advised <= most, most <= Space().concurrency());
  const int most_reducing = policy.team_size_max(Counts(), Kokkos::ParallelReduceTag());
  see("reduce", policy.team_size_recommended(Counts(), Kokkos::ParallelReduceTag()) <= most_reducing);
  int threads = 0;
  Kokkos::parallel_reduce(TeamPolicy<>(2, most_reducing), Counts(), threads);
  SEE(threads == 2 * most_reducing);
  SEE(TeamPolicy<>::vector_length_max() >= 32);
  SEE(TeamPolicy<>::scratch_size_max(0) >= 32768, TeamPolicy<>::scratch_size_max(1) >= 20 << 20);
  SEE(TeamPolicy<Serial>::vector_length_max());
}

OBSERVE(TeamTooLarge) {
  Kokkos::parallel_for(TeamPolicy<>(1, 100000), Idle());
  Kokkos::fence();
}

OBSERVE(ScratchSizes) {
  TeamPolicy<> policy(3, 1);
  SEE(policy.scratch_size(0), policy.scratch_size(1));
  SEE(&policy.set_scratch_size(0, Kokkos::PerTeam(100)) == &policy);
  policy.set_scratch_size(0, Kokkos::PerThread(7));
  SEE(policy.scratch_size(0), policy.scratch_size(0, 5));
  policy.set_scratch_size(1, Kokkos::PerThread(3), Kokkos::PerTeam(11)).set_scratch_size(0, Kokkos::PerTeam(1));
  SEE(policy.scratch_size(0), policy.scratch_size(1), policy.scratch_size(1, 0));
  SEE(Kokkos::PerTeam(9).value, Kokkos::PerThread(5).value);
}

OBSERVE(ScratchLevelTwo) { SEE(TeamPolicy<>(1, 1).set_scratch_size(2, Kokkos::PerTeam(8)).league_size()); }

}  // namespace observations::policies
