// Mistakes that must stop the build with one sentence. See CMakeLists.txt.
#include <weft/Algorithms/Random.hpp>
#include <weft/Core.hpp>
#if defined(SIMD_OF_BOOL) || defined(MASKED_REDUCE_WITHOUT_IDENTITY)
#include <weft/Simd/Simd.hpp>
#elif defined(SUBMDSPAN_OF_WRONG_RANK) || defined(MDSPAN_REAL_INDEX) || defined(SUBMDSPAN_REAL_INDEX)
#include <weft/View/Mdspan.hpp>
#endif

namespace weft::test {

struct Tag {};
struct NoSum {};

struct Body {
  void operator()(int /*i*/, double& /*sum*/) const {}
};
struct JoinNotConst : Body {
  void join(double& /*into*/, const double& /*from*/) {}
};
struct JoinByValue : Body {
  void join(double /*into*/, const double& /*from*/) const {}
};
struct JoinOfAnotherType : Body {
  void join(float& /*into*/, const float& /*from*/) const {}
};
struct InitNotConst : Body {
  void init(double& /*value*/) {}
};
struct ArrayBody {
  using value_type = double[];
  int value_count = 2;
  void operator()(int /*i*/, value_type /*sums*/) const {}
};
struct ArrayJoinOfAnotherType : ArrayBody {
  void join(float* /*into*/, const float* /*from*/) const {}
};

void make_mistake([[maybe_unused]] const TeamPolicy<Serial>::member_type& member) {
  [[maybe_unused]] const RangePolicy<Serial> range(0, 1);
  [[maybe_unused]] double sum = 0;
  [[maybe_unused]] const double constant = 0;
  [[maybe_unused]] double sums[2] = {};
  [[maybe_unused]] const View<double**, HostSpace> matrix;

#ifdef FOR_WRONG_ARGUMENTS  // the body must be const-callable as body.i.
  parallel_for(range, [](int, int) {});
#endif
#ifdef FOR_MUTABLE_BODY  // the body must be const-callable
  parallel_for(range, [sum](int) mutable { sum = 1; });
#endif
#ifdef FOR_MISSING_TAG  // with a work tag
  parallel_for(RangePolicy<Serial, Tag>(0, 1), [](int) {});
#endif
#ifdef FOR_TOO_FEW_INDICES  // with an index per dimension
  parallel_for(MDRangePolicy<Serial, Rank<2>>({0, 0}, {1, 1}), [](int) {});
#endif
#ifdef TEAM_BODY_TAKES_AN_INDEX  // a team's member_type
  parallel_for(TeamPolicy<Serial>(1, 1), [](int) {});
#endif
#ifdef NESTED_RESULT_IS_CONST  // inside a team, each result must be a non-const variable
  parallel_for(TeamPolicy<Serial>(1, 1), [sum = 0](const TeamPolicy<Serial>::member_type& team) {
    parallel_reduce(TeamThreadRange(team, 1), [](int, int&) {}, sum);
  });
#endif
#ifdef FOR_FLOATING_INDEX  // each index as an integer
  parallel_for(range, [](double) {});
#endif
#ifdef FOR_BOOL_INDEX  // each index as an integer
  parallel_for(range, [](bool) {});
#endif
#ifdef BOX_FLOATING_INDEX  // each index as an integer
  parallel_for(MDRangePolicy<Serial, Rank<2>>({0, 0}, {1, 1}), [](int, const float&) {});
#endif
#ifdef REDUCE_FLOATING_INDEX  // each index as an integer
  parallel_reduce(range, [](double, double&) {}, sum);
#endif
#ifdef SCAN_FLOATING_INDEX  // each index as an integer
  parallel_scan(range, [](double, double&, bool) {}, sum);
#endif
#ifdef SCAN_OF_A_BOX  // a count or a RangePolicy
  parallel_scan(MDRangePolicy<Serial, Rank<2>>({0, 0}, {1, 1}), [](int, int, double&, bool) {}, sum);
#endif
#ifdef REDUCE_GENERIC_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_reduce(range, [](int, auto) {}, sum);
#endif
#ifdef SCAN_GENERIC_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_scan(range, [](auto, auto, bool) {}, sum);
#endif
#ifdef NESTED_FOR_WRONG_ARGUMENTS  // inside a team, the body must be const-callable
  parallel_for(TeamThreadRange(member, 1), [](int, int) {});
#endif
#ifdef NESTED_FOR_MUTABLE_BODY  // inside a team, the body must be const-callable
  parallel_for(ThreadVectorRange(member, 1), [sum](int) mutable { sum = 1; });
#endif
#ifdef NESTED_BOX_TOO_FEW_INDICES  // with an index per dimension
  parallel_for(TeamVectorMDRange(member, 1, 1), [](int) {});
#endif
#ifdef NESTED_FLOATING_INDEX  // each index as an integer
  parallel_for(TeamVectorRange(member, 1), [](double) {});
#endif
#ifdef NESTED_BOX_FLOATING_INDEX  // each index as an integer
  parallel_reduce(TeamThreadMDRange(member, 1, 1), [](float, int, double&) {}, sum);
#endif
#ifdef NESTED_FLOATING_COUNT  // bounds of a nested range must be integers
  parallel_for(TeamThreadRange(member, 2.5), [](int) {});
#endif
#ifdef NESTED_FLOATING_END  // bounds of a nested range must be integers
  parallel_for(ThreadVectorRange(member, 0, 2.5), [](int) {});
#endif
#ifdef NESTED_FLOATING_EXTENT  // bounds of a nested range must be integers
  parallel_for(TeamThreadMDRange(member, 1, 2.5), [](int, int) {});
#endif
#ifdef NESTED_REDUCE_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_reduce(TeamThreadRange(member, 1), [](int, double) {}, sum);
#endif
#ifdef NESTED_REDUCE_GENERIC_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_reduce(TeamThreadRange(member, 1), [](const int&, auto) {}, sum);
#endif
#ifdef NESTED_REDUCE_SECOND_PARTIAL_CONST  // its partial result by non-const reference
  parallel_reduce(ThreadVectorRange(member, 1), [](int, double&, const double&) {}, sum, Max<double>(sums[0]));
#endif
#ifdef NESTED_BOX_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_reduce(ThreadVectorMDRange(member, 1, 1), [](int, int, double) {}, sum);
#endif
#ifdef NESTED_REDUCE_WRONG_RESULT_TYPE  // a reference to each result's type
  parallel_reduce(TeamVectorRange(member, 1), [](int, float&) {}, sum);
#endif
#ifdef NESTED_SCAN_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_scan(TeamThreadRange(member, 1), [](int, double, bool) {}, sum);
#endif
#ifdef NESTED_SCAN_PARTIAL_CONST  // parallel_scan: the body must be const-callable
  parallel_scan(TeamThreadRange(member, 1), [](int, const double&, bool) {});
#endif
#ifdef NESTED_SCAN_WRONG_TOTAL_TYPE  // a reference to the total's type
  parallel_scan(ThreadVectorRange(member, 1), [](int, int&, bool) {}, sum);
#endif
#ifdef NESTED_SCAN_CONST_TOTAL  // the total must be a non-const variable
  parallel_scan(ThreadVectorRange(member, 1), [](int, double&, bool) {}, constant);
#endif
#ifdef NESTED_SCAN_WITHOUT_PLUS  // has no operator
  parallel_scan(TeamThreadRange(member, 1), [](int, NoSum&, bool) {});
#endif
#ifdef NESTED_SCAN_OF_A_BOX  // a nested MD range cannot be scanned
  parallel_scan(TeamThreadMDRange(member, 1, 1), [](int, int, double&, bool) {}, sum);
#endif
#ifdef SINGLE_WRONG_ARGUMENTS  // with no value, the body must be const-callable
  single(PerTeam(member), [](double&) {});
#endif
#ifdef SINGLE_VALUE_BY_VALUE  // that value by non-const reference
  single(PerTeam(member), [](double) {}, sum);
#endif
#ifdef SINGLE_IGNORES_ITS_VALUE  // that value by non-const reference
  single(PerThread(member), [] {}, sum);
#endif
#ifdef BROADCAST_VALUE_BY_VALUE  // that value by non-const reference
  member.team_broadcast([](double) {}, sum, 0);
#endif
#ifdef SCRATCH_VIEW_WITH_LABEL  // a View in scratch cannot allocate
  View<int*, Serial::scratch_memory_space> scratch("scratch", 1);
#endif
#ifdef MDRANGE_WITHOUT_RANK  // exactly one Rank
  MDRangePolicy<Serial> box;
#endif
#ifdef REDUCE_WRONG_RESULT_TYPE  // a reference to each result's type
  parallel_reduce(range, [](int, float&) {}, sum);
#endif
#ifdef REDUCE_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_reduce(range, [](int, double) {}, sum);
#endif
#ifdef REDUCE_SECOND_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_reduce(range, [](int, double&, double) {}, sum, sums[0]);
#endif
#ifdef REDUCE_CONST_RESULT  // each result must be a non-const variable
  parallel_reduce(range, Body(), constant);
#endif
#ifdef REDUCE_TEMPORARY_RESULT  // each result must be a non-const variable
  parallel_reduce(range, Body(), 0.0);
#endif
#ifdef REDUCE_MISSING_RESULT  // give it a result
  parallel_reduce(range, Body());
#endif
#ifdef REDUCE_WITHOUT_PLUS  // has no operator
  NoSum value;
  parallel_reduce(range, [](int, NoSum&) {}, value);
#endif
#ifdef REDUCE_ARRAY_WITHOUT_COUNT  // an array result needs a functor with
  parallel_reduce(range, Body(), sums);
#endif
#ifdef REDUCE_ARRAY_OF_ANOTHER_TYPE  // of the functor's element type
  float floats[2];
  parallel_reduce(range, ArrayBody(), floats);
#endif
#ifdef RESULT_OUT_OF_REACH  // cannot be in device memory
  parallel_reduce(range, Body(), View<double>());
#endif
#ifdef JOIN_NOT_CONST  // join must be declared as
  parallel_reduce(range, JoinNotConst(), sum);
#endif
#ifdef JOIN_BY_VALUE  // join must be declared as
  parallel_reduce(range, JoinByValue(), sum);
#endif
#ifdef JOIN_OF_ANOTHER_TYPE  // join must be declared as
  parallel_reduce(range, JoinOfAnotherType(), sum);
#endif
#ifdef ARRAY_JOIN_OF_ANOTHER_TYPE  // join must be declared as
  parallel_reduce(range, ArrayJoinOfAnotherType(), sums);
#endif
#ifdef INIT_NOT_CONST  // init and final must be const
  parallel_reduce(range, InitNotConst(), sum);
#endif
#ifdef SCAN_WRONG_ARGUMENTS  // parallel_scan: the body must be const-callable
  parallel_scan(range, Body());
#endif
#ifdef SCAN_WRONG_TOTAL_TYPE  // a reference to the total's type
  parallel_scan(range, [](int, int&, bool) {}, sum);
#endif
#ifdef SCAN_PARTIAL_BY_VALUE  // its partial result by non-const reference
  parallel_scan(range, [](int, double, bool) {}, sum);
#endif
#ifdef VIEW_WRONG_NUMBER_OF_INDICES  // the number of indices must equal the rank
  matrix(1) = 0;
#endif
#ifdef VIEW_UNKNOWN_PROPERTY  // at most one layout, one space
  View<int*, Tag> view;
#endif
#ifdef SUBVIEW_WRONG_NUMBER_OF_SLICES  // one slice per dimension
  subview(matrix, ALL);
#endif
#ifdef COPY_TO_CONST  // must not be const
  deep_copy(View<const double**, HostSpace>(), matrix);
#endif
#ifdef COPY_BETWEEN_RANKS  // the same rank
  deep_copy(View<double*, HostSpace>(), matrix);
#endif
#ifdef FILL_RANDOM_WITHOUT_POOL  // from a random pool or a Random_Philox
  fill_random(matrix, 2026, 1);
#endif
#ifdef FILL_RANDOM_OF_CONST  // must not be const
  fill_random(View<const double*, HostSpace>(), Random_Philox(1), 1);
#endif
#ifdef FILL_RANDOM_WITHOUT_RAND  // must be specialised
  fill_random(View<Tag*, HostSpace>(), Random_Philox(1), Tag());
#endif
#ifdef SIMD_OF_BOOL  // float, double or an integer
  simd<bool, 1> flags;
#endif
#ifdef MASKED_REDUCE_WITHOUT_IDENTITY  // needs its identity
  reduce(simd<int>(1), simd_mask<int>(true), [](int a, int b) { return a + b; });
#endif
#ifdef REAL_INDEX  // an index must be an integer
  matrix(0, 0.5) = 1;
#endif
#ifdef SUBVIEW_OF_REAL_BOUNDS  // where an index is an integer
  subview(matrix, ALL, pair(0.0, 1.5));
#endif
#ifdef MDSPAN_REAL_INDEX  // an index must be an integer
  matrix.to_mdspan()(0, 0.5) = 1;
#endif
#ifdef SUBMDSPAN_REAL_INDEX  // an index must be an integer
  submdspan(matrix.to_mdspan(), full_extent, 0.5);
#endif
#ifdef SUBMDSPAN_OF_WRONG_RANK  // must equal the rank
  submdspan(matrix.to_mdspan(), 1);
#endif
#ifdef REPRODUCIBLE_SUM_OF_INTEGERS  // must be float or double
  static_assert(sizeof(ReproducibleSum<int>) > 0);
#endif
#ifdef REPRODUCIBLE_TEAM_REDUCE  // for parallel_reduce only
  parallel_for(TeamPolicy<Serial>(1, 1), [&](const auto& team) { team.team_reduce(ReproducibleSum(sum)); });
#endif
#ifdef TAG_INSIDE_A_TEAM  // takes no work tag
  static_assert(sizeof(RangePolicy<TeamPolicy<Serial>::member_type, Tag>) > 0);
#endif
#ifdef LAYOUT_WITHOUT_MAPPING  // needs a member type named mapping
  struct Bare : LayoutBase<Bare> {
    using LayoutBase::LayoutBase;
  };
  View<int*, Bare> bare;
#endif
#ifdef STRIDE_OF_OWN_LAYOUT  // only Views whose layout has strides
  struct Own : LayoutBase<Own> {
    using LayoutBase::LayoutBase;
    struct mapping {
      mapping() = default;
      explicit mapping(const Own& /*layout*/) {}
      std::size_t operator()(std::size_t i) const { return i; }
      std::size_t span() const { return 0; }
    };
  };
  View<int*, Own>().stride(0);
#endif
#ifdef COMPLEX_OF_INTEGERS  // a floating-point type
  complex<int> z;
#endif
#ifdef POLICY_WITH_MEMORY_SPACE  // not a memory space
  RangePolicy<HostSpace> policy;
#endif
}

}  // namespace weft::test
