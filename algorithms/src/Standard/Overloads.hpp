// Gives an algorithm all its public forms: with an instance, a label and an instance, or a team; and with Views or
// iterators, which reach the algorithm as Operands.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <weft/Algorithms/Standard/Completion.hpp>
#include <weft/Algorithms/Standard/OnInstance.hpp>
#include <weft/Algorithms/Standard/OnTeam.hpp>

namespace weft::impl::algo {

// What an algorithm takes ahead of its values and functions. A View can stand for any of the iterators.
enum class Takes : std::uint8_t {
  range,           // first, last
  start,           // first
  end,             // last; the Operand's `first` is that, and its size is the room before it
  range_or_start,  // first, and last if that is given
  start_if_given,  // for the second form of transform and transform_reduce
  pivoted_range,   // first, middle, last; or a View and a position. Both become an Operand and a position
  count,           // an integer
};

template <class... Arguments>
inline constexpr bool starts_with_iterator = false;
template <class First, class... Rest>
inline constexpr bool starts_with_iterator<First, Rest...> = RandomAccessIterator<First>;

template <class On, class Iterator>
WEFT_FUNCTION Operand<Iterator> operand(const Iterator& first, Size size, const ViewOwner* owner = nullptr) {
  if constexpr (OverView<Iterator>)
    static_assert(SpaceAccessibility<typename On::execution_space, typename Iterator::impl_elements_memory>::accessible,
                  "weft: an algorithm's Views must be in memory that its execution space can reach");
  return {first, size, owner};
}

WEFT_IMPL_FOR_EITHER_SIDE
template <class On, class First, class Last>
WEFT_FUNCTION Operand<First> between(const On& on, const First& first, const Last& last) {
  const Size size = last - first;
  require_not_negative(on, "the distance from first to last", size);
  return algo::operand<On>(first, size);
}

template <class Integer>
WEFT_FUNCTION Size as_size(Integer count) {
  if constexpr (std::is_unsigned_v<Integer>) return static_cast<Size>(lesser<std::uint64_t>(count, unbounded));
  else return static_cast<Size>(count);
}

// Reads the arguments from left to right. Each result goes to the back of the list; `Unread` says how many from the
// front are still to be read, and once the kinds are used up those go round too.
template <class Algorithm, int Unread, Takes... Kinds>
struct Reader {
  template <class On, class First, class... Rest>
  WEFT_FORCEINLINE_FUNCTION static auto read(const On& on, const First& first, const Rest&... rest) {
    if constexpr (Unread == 0) return Algorithm::run(on, first, rest...);
    else return Reader<Algorithm, Unread - 1>::read(on, rest..., first);
  }
};

template <class Algorithm, int Unread, Takes Kind, Takes... Later>
struct Reader<Algorithm, Unread, Kind, Later...> {
  template <int Used>
  using Next = Reader<Algorithm, Unread - Used, Later...>;

  template <class On, class First, class... Rest>
  WEFT_FORCEINLINE_FUNCTION static auto read(const On& on, const First& first, const Rest&... rest) {
    constexpr bool is_iterator = Unread > 0 && RandomAccessIterator<First>;
    constexpr bool is_pair = is_iterator && Unread > 1 && starts_with_iterator<Rest...>;
    constexpr bool wants_pair = Kind == Takes::range || Kind == Takes::pivoted_range;

    if constexpr (Kind == Takes::count) {
      return Next<1>::read(on, rest..., algo::as_size(first));
    } else if constexpr (Unread > 0 && is_view_v<First>) {
      on.keep(first.impl_owner());
      const auto whole = algo::operand<On>(Kind == Takes::end ? algorithms::end(first) : algorithms::begin(first),
                                           static_cast<Size>(first.size()), &first.impl_owner());
      if constexpr (Kind == Takes::pivoted_range)
        return Reader<Algorithm, Unread - 1, Takes::count, Later...>::read(on, rest..., whole);
      else return Next<1>::read(on, rest..., whole);
    } else if constexpr (is_pair && Kind == Takes::pivoted_range) {
      return read_three(on, first, rest...);
    } else if constexpr (is_pair && (wants_pair || Kind == Takes::range_or_start)) {
      return read_two(on, first, rest...);
    } else if constexpr (is_iterator && !wants_pair) {
      return Next<1>::read(on, rest..., algo::operand<On>(first, unbounded));
    } else {
      static_assert(Kind == Takes::start_if_given,
                    "weft: each range of an algorithm must be a View of rank 1, or random-access iterators");
      if constexpr (Kind == Takes::start_if_given) return Next<0>::read(on, first, rest...);
    }
  }

 private:
  WEFT_FORCEINLINE_FUNCTION static auto read_two(const auto& on, const auto& first, const auto& last,
                                                 const auto&... rest) {
    return Next<2>::read(on, rest..., algo::between(on, first, last));
  }

  WEFT_FORCEINLINE_FUNCTION static auto read_three(const auto& on, const auto& first, const auto& middle,
                                                   const auto& last, const auto&... rest) {
    return Next<3>::read(on, rest..., algo::between(on, first, last), algorithms::distance(first, middle));
  }
};

// Runs an algorithm on an instance, so that it is complete on return.
template <class Read, class Space, class... Arguments>
auto run_to_completion(const OnInstance<Space>& on, const Arguments&... arguments) {
  static_assert(!Space::impl_is_gpu || !(std::is_function_v<Arguments> || ...),
                "weft: a GPU cannot call a function that is passed by its name; pass a lambda or an object");
  require_running("the algorithm", *on.label);
  if constexpr (std::is_void_v<decltype(Read::read(on, arguments...))>) {
    Read::read(on, arguments...);
    impl::complete(on.space, *on.label);
  } else {
    auto result = Read::read(on, arguments...);
    impl::complete(on.space, *on.label);
    return result;
  }
}

}  // namespace weft::impl::algo

// Declares the public forms of impl::algo::name. The other arguments are its Takes.
#define WEFT_IMPL_ALGORITHM(name, ...)                                                          \
  namespace impl::algo {                                                                        \
  struct name##_entry {                                                                         \
    template <int Arguments>                                                                    \
    using Read = Reader<name##_entry, Arguments, __VA_ARGS__>;                                  \
    template <class... Arguments>                                                               \
    WEFT_FORCEINLINE_FUNCTION static auto run(const Arguments&... arguments) {                  \
      constexpr bool fits = requires { algo::name(arguments...); };                             \
      static_assert(fits, "weft: no form of " #name " takes these arguments");                  \
      if constexpr (fits) return algo::name(arguments...);                                      \
    }                                                                                           \
  };                                                                                            \
  }                                                                                             \
  namespace algorithms {                                                                        \
  template <class Space, class... Arguments>                                                    \
    requires is_execution_space_v<Space>                                                        \
  auto name(std::string_view label, const Space& space, const Arguments&... arguments) {        \
    return impl::algo::run_to_completion<impl::algo::name##_entry::Read<sizeof...(Arguments)>>( \
        impl::algo::OnInstance<Space>{{"weft::" #name, &label}, space}, arguments...);          \
  }                                                                                             \
  template <class Space, class... Arguments>                                                    \
    requires is_execution_space_v<Space>                                                        \
  auto name(const Space& space, const Arguments&... arguments) {                                \
    return algorithms::name("weft::" #name, space, arguments...);                               \
  }                                                                                             \
  template <class Space, class... Arguments>                                                    \
  WEFT_FUNCTION auto name(const impl::TeamMember<Space>& team, const Arguments&... arguments) { \
    return impl::algo::name##_entry::Read<sizeof...(Arguments)>::read(                          \
        impl::algo::OnTeam<Space>{{"weft::" #name, nullptr}, team}, arguments...);              \
  }                                                                                             \
  }
