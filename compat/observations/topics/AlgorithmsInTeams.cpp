#include "../Positions.hpp"

namespace observations::algorithms_in_teams {

using Array = Kokkos::View<int*>;
using Team = Kokkos::TeamPolicy<>::member_type;

// `Calls()(k, team, v, out, pattern, spare)` makes call k, and `names` has the text of each.
template <class Calls>
void see_calls(const std::vector<std::string>& names) {
  for (const auto& values : std::vector<std::vector<int>>{{}, {12}, {11, 12, 12, 25, 24, 12, 7}})
    for (int k = 0; k < static_cast<int>(names.size()); ++k) {
      const Array v = sample(values), out = sample(std::vector<int>(values.size() + 1, -1));
      const Array pattern = sample({12, 25}), spare("spare", values.size()), result = sample({0});
      Kokkos::parallel_for(
          Kokkos::TeamPolicy<>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
            const int mine = Calls()(k, team, v, out, pattern, spare);
            if (team.team_rank() == team.team_size() - 1) result(0) = mine;
          });
      see(names[k] + ' ' + text(values), elements(result), elements(v), elements(out));
    }
}

// What follows the end that these return is unspecified.
template <class Iterator>
KOKKOS_FUNCTION int cut(const Team& team, const Array& v, const Iterator& end) {
  KE::fill(team, end, KE::end(v), 0);
  return position(v, end);
}

#define NAME_OF_CALL(...) #__VA_ARGS__,
#define MAKE_CALL(...) \
  if (k-- == 0) return static_cast<int>((__VA_ARGS__));
#define OBSERVE_CALLS(Name, CALLS)                                                                       \
  struct Name {                                                                                          \
    KOKKOS_FUNCTION int operator()(int k, const Team& team, const Array& v, [[maybe_unused]] Array out,  \
                                   [[maybe_unused]] Array pattern, [[maybe_unused]] Array spare) const { \
      CALLS(MAKE_CALL)                                                                                   \
      return 0;                                                                                          \
    }                                                                                                    \
  };                                                                                                     \
  OBSERVE(Name) { see_calls<Name>({CALLS(NAME_OF_CALL)}); }

// clang-format off
#define READING(X)                                                    \
  X(position(v, KE::find(team, v, 12)))                               \
  X(position(v, KE::find_if(team, v, IsEven())))                      \
  X(position(v, KE::find_if_not(team, v, IsEven())))                  \
  X(position(v, KE::adjacent_find(team, v)))                          \
  X(position(v, KE::search(team, v, pattern)))                        \
  X(position(v, KE::find_end(team, v, pattern)))                      \
  X(position(v, KE::find_first_of(team, v, pattern)))                 \
  X(position(v, KE::search_n(team, v, 2, 12)))                        \
  X(position(v, KE::mismatch(team, v, pattern).first))                \
  X(position(v, KE::is_sorted_until(team, v)))                        \
  X(position(pattern, KE::partition_point(team, pattern, IsEven())))  \
  X(position(v, KE::min_element(team, v)))                            \
  X(position(out, KE::max_element(team, out)))                        \
  X(position(out, KE::minmax_element(team, out).second))              \
  X(KE::count(team, v, 12))                                           \
  X(KE::count_if(team, v, IsEven()))                                  \
  X(KE::all_of(team, v, IsEven()))                                    \
  X(KE::any_of(team, v, IsEven()))                                    \
  X(KE::none_of(team, v, IsEven()))                                   \
  X(KE::is_sorted(team, v))                                           \
  X(KE::is_partitioned(team, v, IsEven()))                            \
  X(KE::equal(team, v, v))                                            \
  X(KE::lexicographical_compare(team, v, pattern))
OBSERVE_CALLS(Reading, READING)

#define WRITING(X)                                                                  \
  X(KE::fill(team, v, 3), 0)                                                        \
  X(position(out, KE::fill_n(team, out, v.size(), 3)))                              \
  X(KE::generate(team, v, Seven()), 0)                                              \
  X(position(out, KE::generate_n(team, out, v.size(), Seven())))                    \
  X(KE::for_each(team, v, Doubles()), 0)                                            \
  X(position(out, KE::for_each_n(team, out, v.size(), Doubles())))                  \
  X(KE::replace(team, v, 12, 0), 0)                                                 \
  X(KE::replace_if(team, v, IsEven(), 0), 0)                                        \
  X(position(out, KE::replace_copy(team, v, out, 12, 0)))                           \
  X(position(out, KE::replace_copy_if(team, v, out, IsEven(), 0)))                  \
  X(position(out, KE::transform(team, v, out, Negated())))                          \
  X(position(out, KE::copy(team, v, out)))                                          \
  X(position(out, KE::copy_n(team, v, v.size() / 2, out)))                          \
  X(position(out, KE::copy_backward(team, v, out)))                                 \
  X(position(out, KE::move(team, v, out)))                                          \
  X(position(out, KE::move_backward(team, v, out)))                                 \
  X(position(out, KE::swap_ranges(team, KE::begin(v), KE::end(v), KE::begin(out)))) \
  X(KE::reverse(team, v), 0)                                                        \
  X(position(out, KE::reverse_copy(team, v, out)))                                  \
  X(position(v, KE::rotate(team, v, v.size() / 3)))                                 \
  X(position(out, KE::rotate_copy(team, v, v.size() / 3, out)))                     \
  X(position(v, KE::shift_left(team, v, 2)))                                        \
  X(position(v, KE::shift_right(team, v, 2)))
OBSERVE_CALLS(Writing, WRITING)

#define SELECTING(X)                                                         \
  X(position(out, KE::copy_if(team, v, out, IsEven())))                      \
  X(position(out, KE::remove_copy(team, v, out, 12)))                        \
  X(position(out, KE::remove_copy_if(team, v, out, IsEven())))               \
  X(position(out, KE::unique_copy(team, v, out)))                            \
  X(position(out, KE::unique_copy(team, v, out, SameTens())))                \
  X(position(out, KE::partition_copy(team, v, out, spare, IsEven()).first)) \
  X(cut(team, v, KE::remove(team, v, 12)))                                   \
  X(cut(team, v, KE::remove_if(team, v, IsEven())))                          \
  X(cut(team, v, KE::unique(team, v)))                                       \
  X(cut(team, v, KE::unique(team, v, SameTens())))
OBSERVE_CALLS(Selecting, SELECTING)

#define SUMMING(X)                                                                            \
  X(KE::reduce(team, v))                                                                      \
  X(KE::reduce(team, v, 2, EitherBits()))                                                        \
  X(KE::transform_reduce(team, v, v, 100))                                                    \
  X(position(out, KE::exclusive_scan(team, v, out, 10)))                                      \
  X(position(out, KE::exclusive_scan(team, v, out, 2, EitherBits())))                            \
  X(position(out, KE::inclusive_scan(team, v, out)))                                          \
  X(position(out, KE::inclusive_scan(team, v, out, EitherBits(), 2)))                            \
  X(position(out, KE::transform_exclusive_scan(team, v, out, 2, EitherBits(), Negated())))       \
  X(position(out, KE::transform_inclusive_scan(team, v, out, EitherBits(), Negated())))          \
  X(position(out, KE::adjacent_difference(team, v, out)))
OBSERVE_CALLS(Summing, SUMMING)

#undef NAME_OF_CALL
#undef MAKE_CALL
#undef OBSERVE_CALLS
#undef READING
#undef WRITING
#undef SELECTING
#undef SUMMING
// clang-format on

}  // namespace observations::algorithms_in_teams
