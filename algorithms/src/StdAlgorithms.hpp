// The algorithms of `std`, in parallel, in `weft::algorithms`. Their contracts name the arguments as follows.
//
// `on` is an instance, a label and an instance, or a team. With an instance, the call is ordered on it and is complete
// on return; in a graph it becomes nodes, or throws if its result depends on the elements. With a team, every thread
// makes the call, outside any nested loop, and all get the result and see the writes. There is no barrier on entry.
//
// A `range` is a View of rank 1 or two random-access iterators. `start` and `to` are such a View or one iterator. A
// View that is too short, or a `last` before its `first`, is an error before anything is written. A negative `n` means
// none, unless the contract says otherwise.
//
// Functions must be const-callable, and are called in no set order; a predicate may be called more than once for an
// element. By default `same(a, b)` is `a == b`, `less(a, b)` is `a < b`, and `join(a, b)` is `a + b`.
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

// `find(on, range, value)` gives an iterator to the first element that equals `value`, or else the end.
WEFT_IMPL_ALGORITHM(find, Takes::range)

// `find_if(on, range, predicate)` gives an iterator to the first element for which the predicate holds, or else the
// end.
WEFT_IMPL_ALGORITHM(find_if, Takes::range)

// `find_if_not(on, range, predicate)` gives an iterator to the first element for which the predicate fails, or else the
// end.
WEFT_IMPL_ALGORITHM(find_if_not, Takes::range)

// `partition_point(on, range, predicate)` gives the end of the leading elements for which the predicate holds.
WEFT_IMPL_ALGORITHM(partition_point, Takes::range)

// `all_of(on, range, predicate)` says whether the predicate holds for every element; true if there is none.
WEFT_IMPL_ALGORITHM(all_of, Takes::range)

// `any_of(on, range, predicate)` says whether the predicate holds for at least one element.
WEFT_IMPL_ALGORITHM(any_of, Takes::range)

// `none_of(on, range, predicate)` says whether the predicate fails for every element; true if there is none.
WEFT_IMPL_ALGORITHM(none_of, Takes::range)

// `is_partitioned(on, range, predicate)` says whether all elements for which it holds come before all others.
WEFT_IMPL_ALGORITHM(is_partitioned, Takes::range)

// `count(on, range, value)` gives the number of elements that equal `value`.
WEFT_IMPL_ALGORITHM(count, Takes::range)

// `count_if(on, range, predicate)` gives the number of elements for which the predicate holds.
WEFT_IMPL_ALGORITHM(count_if, Takes::range)

// `adjacent_find(on, range [, same])` gives an iterator to the first element that is the same as the next, or else the
// end.
WEFT_IMPL_ALGORITHM(adjacent_find, Takes::range)

// `is_sorted_until(on, range [, less])` gives the end of the longest leading part that is sorted.
WEFT_IMPL_ALGORITHM(is_sorted_until, Takes::range)

// `is_sorted(on, range [, less])` says whether no element is less than the one before it.
WEFT_IMPL_ALGORITHM(is_sorted, Takes::range)

// `mismatch(on, range, other [, same])` gives a pair of iterators to the first place where the two differ, or where the
// shorter ends. `other` is a View, two iterators or one.
WEFT_IMPL_ALGORITHM(mismatch, Takes::range, Takes::range_or_start)

// `equal(on, range, other [, same])` says whether the two have the same size and the same elements. `other` is a View,
// two iterators, or one that is taken to have as many elements as `range`.
WEFT_IMPL_ALGORITHM(equal, Takes::range, Takes::range_or_start)

// `lexicographical_compare(on, range, range2 [, less])` says whether `range` is less at the first place where the two
// differ, or, if there is none, whether it is shorter.
WEFT_IMPL_ALGORITHM(lexicographical_compare, Takes::range, Takes::range)

// `find_first_of(on, range, range2 [, same])` gives an iterator to the first element of `range` that is the same as any
// of `range2`, or else the end. The work is at worst the product of the sizes.
WEFT_IMPL_ALGORITHM(find_first_of, Takes::range, Takes::range)

// `search(on, range, range2 [, same])` gives an iterator to where `range2` first occurs in `range`, or else the end. An
// empty one occurs at the start. The work is at worst the product of the sizes.
WEFT_IMPL_ALGORITHM(search, Takes::range, Takes::range)

// `find_end(on, range, range2 [, same])` gives an iterator to where the last occurrence of `range2` in `range` starts;
// the end if there is none or it is empty. The work is at worst the product of the sizes.
WEFT_IMPL_ALGORITHM(find_end, Takes::range, Takes::range)

// `search_n(on, range, n, value [, same])` gives an iterator to the first run of `n` elements that are the same as
// `value`, or else the end. If `n` is not positive, it gives the start.
WEFT_IMPL_ALGORITHM(search_n, Takes::range, Takes::count)

// `min_element(on, range [, less])` gives an iterator to the first of the least elements; the end if it is empty.
WEFT_IMPL_ALGORITHM(min_element, Takes::range)

// `max_element(on, range [, less])` gives an iterator to the first of the greatest elements; the end if it is empty.
WEFT_IMPL_ALGORITHM(max_element, Takes::range)

// `minmax_element(on, range [, less])` gives a pair of iterators, to the first of the least elements and to the last of
// the greatest. Both are the end if it is empty.
WEFT_IMPL_ALGORITHM(minmax_element, Takes::range)

// `for_each(on, range, function)` calls `function(element)` once for each element, and returns nothing.
WEFT_IMPL_ALGORITHM(for_each, Takes::range)

// `fill(on, range, value)` assigns `value` to every element.
WEFT_IMPL_ALGORITHM(fill, Takes::range)

// `generate(on, range, generator)` assigns to each element the result of a call of `generator()`.
WEFT_IMPL_ALGORITHM(generate, Takes::range)

// `replace(on, range, old_value, new_value)` assigns `new_value` to each element that equals `old_value`.
WEFT_IMPL_ALGORITHM(replace, Takes::range)

// `replace_if(on, range, predicate, new_value)` assigns `new_value` to each element for which the predicate holds.
WEFT_IMPL_ALGORITHM(replace_if, Takes::range)

// `reverse(on, range)` puts the elements in the opposite order, by swapping them.
WEFT_IMPL_ALGORITHM(reverse, Takes::range)

// `for_each_n(on, start, n, function)` calls `function(element)` for the first `n` elements, and gives their end.
WEFT_IMPL_ALGORITHM(for_each_n, Takes::start, Takes::count)

// `fill_n(on, start, n, value)` assigns `value` to the first `n` elements, and gives their end.
WEFT_IMPL_ALGORITHM(fill_n, Takes::start, Takes::count)

// `generate_n(on, start, n, generator)` assigns a result of `generator()` to each of the first `n` elements, and gives
// their end.
WEFT_IMPL_ALGORITHM(generate_n, Takes::start, Takes::count)

// `copy_n(on, start, n, to)` copies the first `n` elements, and gives the end of the copies. The two may overlap if
// `to` starts earlier.
WEFT_IMPL_ALGORITHM(copy_n, Takes::start, Takes::count, Takes::start)

// `copy(on, range, to)` copies the elements, and gives the end of the copies. The two may overlap if `to` starts
// earlier.
WEFT_IMPL_ALGORITHM(copy, Takes::range, Takes::start)

// `move(on, range, to)` moves the elements, and gives the end of what it wrote. The two may overlap if `to` starts
// earlier.
WEFT_IMPL_ALGORITHM(move, Takes::range, Takes::start)

// `replace_copy(on, range, to, old_value, new_value)` copies the elements, with `new_value` in place of each that
// equals `old_value`, and gives the end of the copies.
WEFT_IMPL_ALGORITHM(replace_copy, Takes::range, Takes::start)

// `replace_copy_if(on, range, to, predicate, new_value)` copies the elements, with `new_value` in place of each for
// which the predicate holds, and gives the end of the copies.
WEFT_IMPL_ALGORITHM(replace_copy_if, Takes::range, Takes::start)

// `swap_ranges(on, range, start)` swaps each element with the one as far from `start`, and gives the end of those.
WEFT_IMPL_ALGORITHM(swap_ranges, Takes::range, Takes::start)

// `reverse_copy(on, range, to)` copies the elements in the opposite order, and gives the end of the copies.
WEFT_IMPL_ALGORITHM(reverse_copy, Takes::range, Takes::start)

// `copy_backward(on, range, to_end)` copies the elements to end at `to_end`, which is an iterator or stands for a
// View's end, and gives the start of the copies. The two may overlap if the destination starts later.
WEFT_IMPL_ALGORITHM(copy_backward, Takes::range, Takes::end)

// `move_backward(on, range, to_end)` is `copy_backward`, but it moves the elements.
WEFT_IMPL_ALGORITHM(move_backward, Takes::range, Takes::end)

// `shift_left(on, range, n)` moves each element `n` places towards the start, dropping the first `n`, and gives the end
// of those that remain. A negative `n` is an error.
WEFT_IMPL_ALGORITHM(shift_left, Takes::range, Takes::count)

// `shift_right(on, range, n)` moves each element `n` places towards the end, dropping the last `n`, and gives the start
// of those that remain. A negative `n` is an error.
WEFT_IMPL_ALGORITHM(shift_right, Takes::range, Takes::count)

// `transform(on, range, to, operation)` writes `operation(x)` for each element, and gives the end of what it wrote.
// `transform(on, range, start, to, operation)` writes `operation(x, y)`, with each `y` from `start` on. It may write
// over its input.
WEFT_IMPL_ALGORITHM(transform, Takes::range, Takes::start, Takes::start_if_given)

// `rotate(on, first, middle, last)` or `rotate(on, view, position)` moves the elements before the middle to the end,
// and gives an iterator to where the first went. A middle outside the range is an error.
WEFT_IMPL_ALGORITHM(rotate, Takes::pivoted_range)

// `rotate_copy(on, first, middle, last, to)` or `rotate_copy(on, view, position, to)` copies the elements from the
// middle on and then those before it, and gives the end of the copies. A middle outside the range is an error.
WEFT_IMPL_ALGORITHM(rotate_copy, Takes::pivoted_range, Takes::start)

// `remove(on, range, value)` moves the elements that do not equal `value` to the front, in order, and gives their end.
WEFT_IMPL_ALGORITHM(remove, Takes::range)

// `remove_if(on, range, predicate)` moves the elements for which the predicate fails to the front, in order, and gives
// their end.
WEFT_IMPL_ALGORITHM(remove_if, Takes::range)

// `unique(on, range [, same])` moves one element of each run of the same ones to the front, in order, and gives their
// end. An instance keeps the last of each run, and a team the first.
WEFT_IMPL_ALGORITHM(unique, Takes::range)

// `copy_if(on, range, to, predicate)` copies the elements for which the predicate holds, in order, and gives the end of
// the copies. `to` needs room only for those.
WEFT_IMPL_ALGORITHM(copy_if, Takes::range, Takes::start)

// `remove_copy(on, range, to, value)` copies the elements that do not equal `value`, in order, and gives the end of the
// copies. `to` needs room only for those.
WEFT_IMPL_ALGORITHM(remove_copy, Takes::range, Takes::start)

// `remove_copy_if(on, range, to, predicate)` copies the elements for which the predicate fails, in order, and gives the
// end of the copies. `to` needs room only for those.
WEFT_IMPL_ALGORITHM(remove_copy_if, Takes::range, Takes::start)

// `unique_copy(on, range, to [, same])` copies the last element of each run of the same ones, in order, and gives the
// end of the copies. `to` needs room only for those.
WEFT_IMPL_ALGORITHM(unique_copy, Takes::range, Takes::start)

// `partition_copy(on, range, to, to2, predicate)` copies the elements for which the predicate holds to `to` and the
// others to `to2`, in order, and gives the pair of their ends. Each needs room only for its share.
WEFT_IMPL_ALGORITHM(partition_copy, Takes::range, Takes::start, Takes::start)

// `reduce(on, range [, initial [, join]])` gives the elements and `initial` combined by `join`, which must be
// associative and commutative. It accumulates in the type of `initial`, or else of the elements.
WEFT_IMPL_ALGORITHM(reduce, Takes::range)

// `transform_reduce(on, range, initial, join, operation)` is `reduce` of each `operation(x)`.
// `transform_reduce(on, range, start, initial [, join, operation])` is that of each `operation(x, y)`, with `y` from
// `start` on; by default it is the sum of the products.
WEFT_IMPL_ALGORITHM(transform_reduce, Takes::range, Takes::start_if_given)

// `exclusive_scan(on, range, to, initial [, join])` writes at each place `initial` combined with the elements before
// it, in the type of `initial`, and gives the end of what it wrote. `join` must be associative. It may write over its
// input.
WEFT_IMPL_ALGORITHM(exclusive_scan, Takes::range, Takes::start)

// `inclusive_scan(on, range, to [, join [, initial]])` writes at each place any `initial` combined with the elements up
// to and including it, and gives the end of what it wrote. `join` must be associative. It accumulates in the type of
// `initial`, or else of the elements, and may write over its input.
WEFT_IMPL_ALGORITHM(inclusive_scan, Takes::range, Takes::start)

// `transform_exclusive_scan(on, range, to, initial, join, operation)` is `exclusive_scan` of each `operation(x)`, which
// may be called more than once for an element.
WEFT_IMPL_ALGORITHM(transform_exclusive_scan, Takes::range, Takes::start)

// `transform_inclusive_scan(on, range, to, join, operation [, initial])` is `inclusive_scan` of each `operation(x)`,
// which may be called more than once for an element.
WEFT_IMPL_ALGORITHM(transform_inclusive_scan, Takes::range, Takes::start)

// `adjacent_difference(on, range, to [, subtract])` writes the first element and then each `subtract(x, previous)`, by
// default `x - previous`, and gives the end of what it wrote. It may write over its input.
WEFT_IMPL_ALGORITHM(adjacent_difference, Takes::range, Takes::start)

namespace algorithms {

// Swaps two elements of Views on the default instance, or on the host's if that cannot reach them, and waits for it.
// For the host.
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
