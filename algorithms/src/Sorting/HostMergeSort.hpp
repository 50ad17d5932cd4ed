// A stable merge sort for the host. Each thread sorts one piece, and then all threads share every merge.
#pragma once

#include <cstddef>
#include <utility>
#include <weft/Algorithms/Sorting/HostTasks.hpp>
#include <weft/Algorithms/Sorting/MergePass.hpp>
#include <weft/Algorithms/Sorting/SortArrays.hpp>

namespace weft::impl {

// Where `is_past` first holds in [low, high), if it does from there on.
template <class Predicate>
std::size_t first_past(std::size_t low, std::size_t high, const Predicate& is_past) {
  while (low < high) {
    if (const std::size_t middle = low + (high - low) / 2; is_past(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

// Runs of nearly sorted input overlap only where they meet. Copies what is outside that, and returns the rest.
template <class Key, class Value, class Compare>
MergePiece<std::size_t> copy_ends(Entries<Key, Value> to, Entries<Key, Value> from, MergePiece<std::size_t> piece,
                                  const Compare& less) {
  const Key* const keys = from.keys;
  const std::size_t a = first_past(piece.a, piece.a_end, [&](std::size_t i) { return less(keys[piece.b], keys[i]); });
  const std::size_t b_end =
      first_past(piece.b, piece.b_end, [&](std::size_t i) { return !less(keys[i], keys[piece.a_end - 1]); });
  (to + piece.to).take_all(from + piece.a, a - piece.a);
  (to + (piece.to + piece.size() - (piece.b_end - b_end))).take_all(from + b_end, piece.b_end - b_end);
  return {a, piece.a_end, piece.b, b_end, piece.to + (a - piece.a)};
}

// Works from both ends at once and without branches on the keys, so that two chains of comparisons overlap.
template <class Key, class Value, class Compare>
void merge_on_host(Entries<Key, Value> to, Entries<Key, Value> from, MergePiece<std::size_t> piece,
                   const Compare& less) {
  const Key* const keys = from.keys;
  constexpr std::size_t probe = 32;
  if (piece.a + probe < piece.a_end && piece.b < piece.b_end && !less(keys[piece.b], keys[piece.a + probe]))
    piece = impl::copy_ends(to, from, piece, less);

  MergePiece<std::size_t> rest = piece;
  auto& [a, a_end, b, b_end, front] = rest;
  if (a < a_end && b < b_end && less(keys[b], keys[a_end - 1])) {
    std::size_t back = front + piece.size();
    while (a < a_end && b < b_end) {
      // Neither end can use up a run in fewer steps.
      for (std::size_t steps = lesser(a_end - a, b_end - b); steps > 0; --steps) {
        const bool b_is_first = less(keys[b], keys[a]);
        const bool a_is_last = less(keys[b_end - 1], keys[a_end - 1]);
        to.take(front++, from, a + ((b - a) & -std::size_t{b_is_first}));
        to.take(--back, from, b_end - 1 + ((a_end - b_end) & -std::size_t{a_is_last}));
        a += !b_is_first, b += b_is_first;
        a_end -= a_is_last, b_end -= !a_is_last;
      }
    }
    // The ends crossed, so the comparator is inconsistent: keep every entry, in any order.
    if (!rest.is_sound()) rest = piece;
  }
  if (a < a_end) (to + front).take_all(from + a, a_end - a);
  if (b < b_end) (to + front + (a_end - a)).take_all(from + b, b_end - b);
}

template <class Key, class Value, class Compare>
void merge_sort_serially(Entries<Key, Value> data, Entries<Key, Value> spare, std::size_t count, bool ends_in_spare,
                         const Compare& less) {
  constexpr std::size_t most_by_insertion = 8;
  const Entries<Key, Value> to = ends_in_spare ? spare : data;
  if (count <= most_by_insertion) return impl::insertion_sort(to, data, static_cast<unsigned>(count), less);
  const std::size_t half = count / 2;
  impl::merge_sort_serially(data, spare, half, !ends_in_spare, less);
  impl::merge_sort_serially(data + half, spare + half, count - half, !ends_in_spare, less);
  impl::merge_on_host(to, ends_in_spare ? data : spare, {0, half, half, count, 0}, less);
}

// `count` is at least 1.
template <class Key, class Value, class Compare>
void host_merge_sort(Internal& instance, Entries<Key, Value> data, Entries<Key, Value> spare, std::size_t count,
                     const Compare& less) {
  constexpr std::size_t least_per_thread = 256;
  const std::size_t piece_size = divide_up(count, threads_for(instance, count, least_per_thread));
  const std::size_t pieces = divide_up(count, piece_size);
  if (pieces == 1) return impl::merge_sort_serially(data, spare, count, false, less);

  const SortBuffer cuts(instance, pieces, sizeof(std::size_t));
  const bool starts_in_spare = takes_odd_passes(pieces);
  impl::run_tasks(instance, pieces, false, [&](std::size_t piece) {
    const std::size_t first = piece * piece_size;
    impl::merge_sort_serially(data + first, spare + first, lesser(piece_size, count - first), starts_in_spare, less);
  });

  Entries<Key, Value> from = starts_in_spare ? spare : data;
  Entries<Key, Value> to = starts_in_spare ? data : spare;
  for (std::size_t run = 1; run < pieces; run *= 2, std::swap(from, to)) {
    const MergePass<std::size_t> pass{count, piece_size, 2 * run, run * piece_size, cuts.as<std::size_t>()};
    bool is_sound = true;
    for (std::size_t piece = 0; piece < pieces; ++piece) pass.find_cut(piece, from.keys, less);
    for (std::size_t piece = 0; piece < pieces; ++piece) is_sound = is_sound && pass.merged(piece).is_sound();
    impl::run_tasks(instance, pieces, false, [&](std::size_t piece) {
      impl::merge_on_host(to, from, is_sound ? pass.merged(piece) : pass.unmerged(piece), less);
    });
  }
}

}  // namespace weft::impl
