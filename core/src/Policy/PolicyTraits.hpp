// The template arguments that all policies take, in any order.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Config.hpp>

namespace weft {

// For `Schedule`: each host thread gets an even part of the work.
struct Static {};
// For `Schedule`: whichever host thread is free takes the next chunk.
struct Dynamic {};

// How a host back end shares out the work. `Kind` is `Static`, the default, or `Dynamic`. Scans ignore it.
template <class Kind>
struct Schedule {
  static_assert(std::is_same_v<Kind, Static> || std::is_same_v<Kind, Dynamic>,
                "weft::Schedule: the argument must be Static or Dynamic");
  using schedule_type = Schedule;  // Marks the type as a schedule.
  using type = Kind;               // `Static` or `Dynamic`.
};

// The type of a policy's bounds, which is otherwise `std::int64_t`.
template <class Integer>
struct IndexType {
  static_assert(std::is_integral_v<Integer>, "weft::IndexType: the argument must be an integer type");
  using index_type = IndexType;  // Marks the type as this argument.
  using type = Integer;          // The integer type.
};

// Hints for a GPU compiler: the largest block, and how many should fit on a multiprocessor. 0 is no hint.
template <unsigned MaxThreads = 0, unsigned MinBlocks = 0>
struct LaunchBounds {
  // The type itself.
  using launch_bounds = LaunchBounds;
  using type = LaunchBounds;
  // The most threads in a block, or 0.
  static constexpr unsigned maxTperB = MaxThreads;
  // The blocks that should fit on a multiprocessor, or 0. HIP reads it as wavefronts per execution unit.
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

// What a policy's template arguments mean. It takes at most one each of an execution space, a `Schedule`, an
// `IndexType`, a `LaunchBounds` and a work tag.
template <class... Arguments>
struct PolicyTraits {
  static_assert(
      count_matches<is_execution_space, Arguments...> <= 1 && count_matches<IsSchedule, Arguments...> <= 1 &&
          count_matches<IsIndexType, Arguments...> <= 1 && count_matches<IsLaunchBounds, Arguments...> <= 1 &&
          count_matches<IsWorkTag, Arguments...> <= 1,
      "weft: a policy takes at most one each of execution space, Schedule, IndexType, LaunchBounds and work tag");
  static_assert(!((is_memory_space_v<Arguments> || is_device_v<Arguments>) || ...),
                "weft: a policy takes an execution space, not a memory space or a Device");

  // Where the kernel runs: `DefaultExecutionSpace` unless one is given.
  using execution_space = first_match_t<is_execution_space, DefaultExecutionSpace, Arguments...>;
  // The `Schedule`, which is static unless one is given.
  using schedule_type = first_match_t<IsSchedule, Schedule<Static>, Arguments...>;
  // The integer type of the bounds: `std::int64_t` unless one is given.
  using index_type = typename IntegerOf<first_match_t<IsIndexType, std::int64_t, Arguments...>>::type;
  // The `LaunchBounds`, which are no hint unless they are given.
  using launch_bounds = first_match_t<IsLaunchBounds, LaunchBounds<>, Arguments...>;
  // The `Rank` of a box, or `void`.
  using iteration_pattern = first_match_t<IsRank, void, Arguments...>;
  // The argument that is none of the others, or `void`. The body gets an object of it before the indices.
  using work_tag = first_match_t<IsWorkTag, void, Arguments...>;
  static constexpr bool impl_is_dynamic = std::is_same_v<schedule_type, Schedule<Dynamic>>;
};

}  // namespace impl
}  // namespace weft
