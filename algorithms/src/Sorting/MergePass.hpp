// Cuts the merging of sorted runs into pieces of equal output, for threads or blocks to do independently. This is the
// "merge path" method: a binary search finds how much of each run precedes a piece.
#pragma once

#include <weft/Algorithms/Sorting/Entries.hpp>
#include <weft/Base/Integer.hpp>

namespace weft::impl {

// The merge of [a, a_end) and [b, b_end) is written from `to` on. Ties go to `a`.
template <class Index>
struct MergePiece {
  Index a, a_end, b, b_end, to;

  // A comparator that is not a strict weak order can give cuts that cross, which would lose some entries and repeat
  // others. A pass with such a piece must not be merged.
  WEFT_FUNCTION bool is_sound() const { return a <= a_end && b <= b_end; }
  WEFT_FUNCTION Index size() const { return a_end - a + (b_end - b); }
};

// Each `group` pieces cover two runs, of which the first has `run` entries. The array may end anywhere.
template <class Index>
struct MergePass {
  Index count;
  Index piece_size;
  Index group;  // a power of two
  Index run;
  Index* cuts;  // for each piece, where it starts in the first run

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Key, class Compare>
  WEFT_FUNCTION void find_cut(Index piece, const Key* keys, const Compare& less) const {
    const auto [begin, middle, end] = runs_of(piece);
    const Index to = start_of(piece);
    Index low = to - lesser(to - begin, end - middle);
    Index high = lesser(to, middle);
    while (low < high) {
      const Index a = low + (high - low) / 2;
      if (less(keys[middle + (to - a) - 1], keys[a])) high = a;
      else low = a + 1;
    }
    cuts[piece] = low;
  }

  // Once every cut has been found.
  WEFT_FUNCTION MergePiece<Index> merged(Index piece) const {
    const Runs runs = runs_of(piece);
    const Index to = start_of(piece);
    const Index to_end = start_of(piece + 1);
    const Index a = cuts[piece];
    const Index a_end = to_end == runs.end ? runs.middle : cuts[piece + 1];
    return {a, a_end, runs.middle + (to - a), runs.middle + (to_end - a_end), to};
  }

  // The piece as a plain copy.
  WEFT_FUNCTION MergePiece<Index> unmerged(Index piece) const {
    return {start_of(piece), start_of(piece + 1), 0, 0, start_of(piece)};
  }

 private:
  struct Runs {
    Index begin, middle, end;
  };

  WEFT_FUNCTION Index start_of(Index piece) const { return lesser(piece * piece_size, count); }

  WEFT_FUNCTION Runs runs_of(Index piece) const {
    const Index first = piece & ~(group - 1);
    return {start_of(first), lesser(start_of(first) + run, count), start_of(first + group)};
  }
};

// Passes go back and forth between two arrays. Whether an odd number of them joins `runs` runs.
constexpr bool takes_odd_passes(std::size_t runs) {
  bool is_odd = false;
  for (std::size_t joined = 1; joined < runs; joined *= 2) is_odd = !is_odd;
  return is_odd;
}

}  // namespace weft::impl
