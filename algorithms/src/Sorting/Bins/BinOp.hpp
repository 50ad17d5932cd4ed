// Bin operators for BinSort, with bins of equal width. A key outside their range goes to the nearest bin, and a NaN to
// the first.
#pragma once

#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft {
namespace impl {

// The product of the counts, with `extra` added to each. Throws if a count is negative or an int cannot hold that.
int count_bins(const char* name, const int* counts, int dimensions, int extra);

class BinAxis {
 public:
  BinAxis() = default;
  // `steps` bins cover [low, high), and `last` is the last of all. An empty range puts every key in the first.
  BinAxis(double steps, double low, double high, int last)
      : low_(low), bins_per_unit_(low < high ? steps / (high - low) : 0), last_(last) {}

  WEFT_FUNCTION int bins() const { return last_ + 1; }

  WEFT_FUNCTION int bin(double key) const {
    const double position = bins_per_unit_ * (key - low_);
    return position >= last_ ? last_ : position > 0 ? static_cast<int>(position) : 0;
  }

 private:
  double low_ = 0;
  double bins_per_unit_ = 0;
  int last_ = -1;
};

}  // namespace impl

// BinSort's operator for keys of rank 1, with bins of equal width.
template <class KeyView>
class BinOp1D {
  using Key = typename KeyView::const_value_type;

 public:
  // Has no bins.
  BinOp1D() = default;

  // `bins` bins over [min, max), and one more for `max`. Bins of integers are at least 1 wide. Throws if `bins` is
  // negative.
  BinOp1D(int bins, Key min, Key max) {
    const auto low = static_cast<double>(min);
    const auto high = static_cast<double>(max);
    const double steps = std::is_integral_v<Key> && high - low < bins ? high - low : bins;
    axis_ = impl::BinAxis(steps, low, high, impl::count_bins("BinOp1D", &bins, 1, 1) - 1);
  }

  // The number of bins, with the one for `max`.
  WEFT_FUNCTION int max_bins() const { return axis_.bins(); }

  // The bin of `keys(i)`: the nearest for a key outside the range, and the first for a NaN.
  template <class Keys>
  WEFT_FUNCTION int bin(const Keys& keys, int i) const {
    return axis_.bin(static_cast<double>(keys(i)));
  }

  // Whether key `i` goes before key `j` within a bin, where the order is rising.
  template <class Keys, class First, class Second>
  WEFT_FUNCTION bool operator()(const Keys& keys, const First& i, const Second& j) const {
    return keys(i) < keys(j);
  }

 private:
  impl::BinAxis axis_;
};

// BinSort's operator for keys of n by 3: a grid of equal bins, numbered with the last coordinate fastest.
template <class KeyView>
class BinOp3D {
  using Key = typename KeyView::const_value_type;

 public:
  // Has no bins.
  BinOp3D() = default;

  // `bins[d]` bins over [min[d], max[d]) for each coordinate. Throws if a count is negative, or an `int` cannot hold
  // their product.
  BinOp3D(const int bins[], Key min[], Key max[]) {
    impl::count_bins("BinOp3D", bins, 3, 0);
    for (int d = 0; d < 3; ++d)
      axes_[d] = impl::BinAxis(bins[d], static_cast<double>(min[d]), static_cast<double>(max[d]), bins[d] - 1);
  }

  // The number of bins in the whole grid.
  WEFT_FUNCTION int max_bins() const { return axes_[0].bins() * axes_[1].bins() * axes_[2].bins(); }

  // The bin of row `i` of `keys`. A coordinate outside its range counts as the nearest, and a NaN as the least.
  template <class Keys>
  WEFT_FUNCTION int bin(const Keys& keys, int i) const {
    int index = 0;
    for (int d = 0; d < 3; ++d) index = index * axes_[d].bins() + axes_[d].bin(static_cast<double>(keys(i, d)));
    return index;
  }

  // Whether key `i` goes before key `j` within a bin, where the order is falling by the first coordinate that differs.
  template <class Keys, class First, class Second>
  WEFT_FUNCTION bool operator()(const Keys& keys, const First& i, const Second& j) const {
    int d = 0;
    while (d < 2 && keys(i, d) == keys(j, d)) ++d;
    return keys(j, d) < keys(i, d);
  }

 private:
  impl::BinAxis axes_[3];
};

}  // namespace weft
