// The standard algorithms, in namespace weft::algorithms. Each takes an instance, a label and an instance, or a team,
// and then Views of rank 1 or iterators. Each is complete on return.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Algorithms/Standard/Extremes.hpp>
#include <weft/Algorithms/Standard/Filtering.hpp>
#include <weft/Algorithms/Standard/Iterator.hpp>
#include <weft/Algorithms/Standard/Modifying.hpp>
#include <weft/Algorithms/Standard/Numeric.hpp>
#include <weft/Algorithms/Standard/Overloads.hpp>
#include <weft/Algorithms/Standard/Searching.hpp>
#include <weft/Core.hpp>

namespace weft {

// Searching.hpp
WEFT_IMPL_ALGORITHM(find, Takes::range)
WEFT_IMPL_ALGORITHM(find_if, Takes::range)
WEFT_IMPL_ALGORITHM(find_if_not, Takes::range)
WEFT_IMPL_ALGORITHM(partition_point, Takes::range)
WEFT_IMPL_ALGORITHM(all_of, Takes::range)
WEFT_IMPL_ALGORITHM(any_of, Takes::range)
WEFT_IMPL_ALGORITHM(none_of, Takes::range)
WEFT_IMPL_ALGORITHM(is_partitioned, Takes::range)
WEFT_IMPL_ALGORITHM(count, Takes::range)
WEFT_IMPL_ALGORITHM(count_if, Takes::range)
WEFT_IMPL_ALGORITHM(adjacent_find, Takes::range)
WEFT_IMPL_ALGORITHM(is_sorted_until, Takes::range)
WEFT_IMPL_ALGORITHM(is_sorted, Takes::range)
WEFT_IMPL_ALGORITHM(mismatch, Takes::range, Takes::range_or_start)
WEFT_IMPL_ALGORITHM(equal, Takes::range, Takes::range_or_start)
WEFT_IMPL_ALGORITHM(lexicographical_compare, Takes::range, Takes::range)
WEFT_IMPL_ALGORITHM(find_first_of, Takes::range, Takes::range)
WEFT_IMPL_ALGORITHM(search, Takes::range, Takes::range)
WEFT_IMPL_ALGORITHM(find_end, Takes::range, Takes::range)
WEFT_IMPL_ALGORITHM(search_n, Takes::range, Takes::count)

// Extremes.hpp
WEFT_IMPL_ALGORITHM(min_element, Takes::range)
WEFT_IMPL_ALGORITHM(max_element, Takes::range)
WEFT_IMPL_ALGORITHM(minmax_element, Takes::range)

// Modifying.hpp
WEFT_IMPL_ALGORITHM(for_each, Takes::range)
WEFT_IMPL_ALGORITHM(fill, Takes::range)
WEFT_IMPL_ALGORITHM(generate, Takes::range)
WEFT_IMPL_ALGORITHM(replace, Takes::range)
WEFT_IMPL_ALGORITHM(replace_if, Takes::range)
WEFT_IMPL_ALGORITHM(reverse, Takes::range)
WEFT_IMPL_ALGORITHM(for_each_n, Takes::start, Takes::count)
WEFT_IMPL_ALGORITHM(fill_n, Takes::start, Takes::count)
WEFT_IMPL_ALGORITHM(generate_n, Takes::start, Takes::count)
WEFT_IMPL_ALGORITHM(copy_n, Takes::start, Takes::count, Takes::start)
WEFT_IMPL_ALGORITHM(copy, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(move, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(replace_copy, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(replace_copy_if, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(swap_ranges, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(reverse_copy, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(copy_backward, Takes::range, Takes::end)
WEFT_IMPL_ALGORITHM(move_backward, Takes::range, Takes::end)
WEFT_IMPL_ALGORITHM(shift_left, Takes::range, Takes::count)
WEFT_IMPL_ALGORITHM(shift_right, Takes::range, Takes::count)
WEFT_IMPL_ALGORITHM(transform, Takes::range, Takes::start, Takes::start_if_given)
WEFT_IMPL_ALGORITHM(rotate, Takes::pivoted_range)
WEFT_IMPL_ALGORITHM(rotate_copy, Takes::pivoted_range, Takes::start)

// Filtering.hpp
WEFT_IMPL_ALGORITHM(remove, Takes::range)
WEFT_IMPL_ALGORITHM(remove_if, Takes::range)
WEFT_IMPL_ALGORITHM(unique, Takes::range)
WEFT_IMPL_ALGORITHM(copy_if, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(remove_copy, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(remove_copy_if, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(unique_copy, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(partition_copy, Takes::range, Takes::start, Takes::start)

// Numeric.hpp
WEFT_IMPL_ALGORITHM(reduce, Takes::range)
WEFT_IMPL_ALGORITHM(transform_reduce, Takes::range, Takes::start_if_given)
WEFT_IMPL_ALGORITHM(exclusive_scan, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(inclusive_scan, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(transform_exclusive_scan, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(transform_inclusive_scan, Takes::range, Takes::start)
WEFT_IMPL_ALGORITHM(adjacent_difference, Takes::range, Takes::start)

namespace algorithms {

// Swaps two elements on the default instance, or on the host's if that cannot reach them, and waits for it.
template <impl::OverView Iterator>
void iter_swap(Iterator a, Iterator b) {
  constexpr bool is_reachable =
      SpaceAccessibility<DefaultExecutionSpace, typename Iterator::impl_elements_memory>::accessible;
  const std::conditional_t<is_reachable, DefaultExecutionSpace, DefaultHostExecutionSpace> space;
  if constexpr (!is_reachable) DefaultExecutionSpace().fence("weft::iter_swap");
  algorithms::swap_ranges("weft::iter_swap", space, a, a + 1, b);
}

}  // namespace algorithms
}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
