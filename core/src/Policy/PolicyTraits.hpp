// The template arguments that all policies take, in any order.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Config.hpp>

namespace weft {

struct Static {};
struct Dynamic {};

// How a host back end shares out the work: in even parts, or chunk by chunk to whichever thread is free.
template <class Kind>
struct Schedule {
  static_assert(std::is_same_v<Kind, Static> || std::is_same_v<Kind, Dynamic>,
                "weft::Schedule: the argument must be Static or Dynamic");
  using schedule_type = Schedule;
  using type = Kind;
};

template <class Integer>
struct IndexType {
  static_assert(std::is_integral_v<Integer>, "weft::IndexType: the argument must be an integer type");
  using index_type = IndexType;
  using type = Integer;
};

// Hints for a GPU compiler: the largest block, and how many should fit on a multiprocessor. 0 is no hint.
template <unsigned MaxThreads = 0, unsigned MinBlocks = 0>
struct LaunchBounds {
  using launch_bounds = LaunchBounds;
  using type = LaunchBounds;
  static constexpr unsigned maxTperB = MaxThreads;
  static constexpr unsigned minBperSM = MinBlocks;
};

namespace impl {

template <class T>
struct IsSchedule : std::false_type {};
template <class Kind>
struct IsSchedule<Schedule<Kind>> : std::true_type {};

template <class T>
struct IsIndexType : std::is_integral<T> {};
template <class Integer>
struct IsIndexType<IndexType<Integer>> : std::true_type {};

template <class T>
struct IsLaunchBounds : std::false_type {};
template <unsigned MaxThreads, unsigned MinBlocks>
struct IsLaunchBounds<LaunchBounds<MaxThreads, MinBlocks>> : std::true_type {};

template <class T>
struct IsRank : std::false_type {};

// The base of template arguments that a policy accepts and ignores.
struct PolicyHint {};

template <class T>
struct IsWorkTag : std::bool_constant<!is_execution_space_v<T> && !std::is_convertible_v<T*, const PolicyHint*> &&
                                      !IsSchedule<T>::value && !IsIndexType<T>::value && !IsLaunchBounds<T>::value &&
                                      !IsRank<T>::value && !std::is_void_v<T>> {};

template <class T>
struct IntegerOf : std::type_identity<T> {};
template <class Integer>
struct IntegerOf<IndexType<Integer>> : std::type_identity<Integer> {};

template <class... Arguments>
struct PolicyTraits {
  static_assert(
      count_matches<is_execution_space, Arguments...> <= 1 && count_matches<IsSchedule, Arguments...> <= 1 &&
          count_matches<IsIndexType, Arguments...> <= 1 && count_matches<IsLaunchBounds, Arguments...> <= 1 &&
          count_matches<IsWorkTag, Arguments...> <= 1,
      "weft: a policy takes at most one each of execution space, Schedule, IndexType, LaunchBounds and work tag");
  static_assert(!((is_memory_space_v<Arguments> || is_device_v<Arguments>) || ...),
                "weft: a policy takes an execution space, not a memory space or a Device");

  using execution_space = first_match_t<is_execution_space, DefaultExecutionSpace, Arguments...>;
  using schedule_type = first_match_t<IsSchedule, Schedule<Static>, Arguments...>;
  using index_type = typename IntegerOf<first_match_t<IsIndexType, std::int64_t, Arguments...>>::type;
  using launch_bounds = first_match_t<IsLaunchBounds, LaunchBounds<>, Arguments...>;
  using iteration_pattern = first_match_t<IsRank, void, Arguments...>;
  using work_tag = first_match_t<IsWorkTag, void, Arguments...>;
  static constexpr bool impl_is_dynamic = std::is_same_v<schedule_type, Schedule<Dynamic>>;
};

}  // namespace impl
}  // namespace weft
