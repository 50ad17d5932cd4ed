#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Algorithms/StdAlgorithms.hpp>

namespace Kokkos::Experimental {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::algorithms::adjacent_difference, weft::algorithms::adjacent_find, weft::algorithms::all_of;
using weft::algorithms::any_of, weft::algorithms::copy, weft::algorithms::copy_backward;
using weft::algorithms::copy_if, weft::algorithms::copy_n, weft::algorithms::count;
using weft::algorithms::count_if, weft::algorithms::equal, weft::algorithms::exclusive_scan;
using weft::algorithms::fill, weft::algorithms::fill_n, weft::algorithms::find;
using weft::algorithms::find_end, weft::algorithms::find_first_of, weft::algorithms::find_if;
using weft::algorithms::find_if_not, weft::algorithms::for_each, weft::algorithms::for_each_n;
using weft::algorithms::generate, weft::algorithms::generate_n, weft::algorithms::inclusive_scan;
using weft::algorithms::is_partitioned, weft::algorithms::is_sorted, weft::algorithms::is_sorted_until;
using weft::algorithms::iter_swap, weft::algorithms::lexicographical_compare, weft::algorithms::max_element;
using weft::algorithms::min_element, weft::algorithms::minmax_element, weft::algorithms::mismatch;
using weft::algorithms::move, weft::algorithms::move_backward, weft::algorithms::none_of;
using weft::algorithms::partition_copy, weft::algorithms::partition_point, weft::algorithms::reduce;
using weft::algorithms::remove, weft::algorithms::remove_copy, weft::algorithms::remove_copy_if;
using weft::algorithms::remove_if, weft::algorithms::replace, weft::algorithms::replace_copy;
using weft::algorithms::replace_copy_if, weft::algorithms::replace_if, weft::algorithms::reverse;
using weft::algorithms::reverse_copy, weft::algorithms::rotate, weft::algorithms::rotate_copy;
using weft::algorithms::search, weft::algorithms::search_n, weft::algorithms::shift_left;
using weft::algorithms::shift_right, weft::algorithms::swap_ranges, weft::algorithms::transform;
using weft::algorithms::transform_exclusive_scan, weft::algorithms::transform_inclusive_scan,
    weft::algorithms::transform_reduce;
using weft::algorithms::unique, weft::algorithms::unique_copy;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
