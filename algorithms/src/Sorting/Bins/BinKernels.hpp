// The steps of BinSort: list each key's bin and index, sort the list by bin, find where the bins start, and order each.
#pragma once

#include <cstdint>
#include <weft/Algorithms/Sorting/Entries.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Utility/MinMax.hpp>

namespace weft::impl {

template <class Keys, class BinOp>
struct BinnedKeys {
  Keys keys;
  BinOp op;
  int begin;
  int last_bin;

  // An operator of the program's own may return anything.
  WEFT_FUNCTION int bin_of(int i) const {
    return static_cast<int>(weft::clamp<std::int64_t>(static_cast<std::int64_t>(op.bin(keys, i)), 0, last_bin));
  }

  // The order within a bin. Operators take the indices by non-const reference.
  WEFT_FUNCTION bool operator()(int i, int j) const { return op(keys, i, j); }
};

template <class Binned>
struct ListBins {
  Binned binned;
  int* bins;
  int* indices;

  WEFT_FUNCTION void operator()(int k) const {
    bins[k] = binned.bin_of(binned.begin + k);
    indices[k] = binned.begin + k;
  }
};

// Writes out the sorted list, and where each bin that has keys ends.
template <class Size>
struct RecordOrder {
  const int* bins;
  const int* indices;
  int count;
  Size* order;
  int* ends;

  WEFT_FUNCTION void operator()(int k) const {
    order[k] = static_cast<Size>(indices[k]);
    if (k + 1 == count || bins[k + 1] != bins[k]) ends[bins[k]] = k + 1;
  }
};

// A bin starts at the latest end before it. Those of empty bins are 0.
template <class Size>
struct EndsToCounts {
  int* ends_then_counts;
  Size* offsets;

  WEFT_FUNCTION void operator()(int bin, int& start, bool is_final) const {
    const int end = greater(start, ends_then_counts[bin]);
    if (is_final) {
      offsets[bin] = static_cast<Size>(start);
      ends_then_counts[bin] = end - start;
    }
    start = end;
  }
  WEFT_FUNCTION void init(int& start) const { start = 0; }
  WEFT_FUNCTION void join(int& start, const int& other) const { start = greater(start, other); }
};

// Orders a bin if that is quick for one thread, and counts those left.
template <class Binned, class Size>
struct SortSmallBins {
  static constexpr int most_by_insertion = 64;

  Binned binned;
  const int* counts;
  const Size* offsets;
  Size* order;

  WEFT_FUNCTION void operator()(int bin, int& large_bins) const {
    const Entries<Size, NoValue> mine{order + offsets[bin], nullptr};
    if (counts[bin] > most_by_insertion) ++large_bins;
    else impl::insertion_sort(mine, mine, counts[bin], binned);
  }
};

template <class Binned>
struct ByBinThenKey {
  Binned binned;

  WEFT_FUNCTION bool operator()(int i, int j) const {
    const int bin_i = binned.bin_of(i);
    const int bin_j = binned.bin_of(j);
    return bin_i != bin_j ? bin_i < bin_j : binned(i, j);
  }
};

}  // namespace weft::impl
