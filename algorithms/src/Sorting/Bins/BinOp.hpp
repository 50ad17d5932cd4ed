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

// For keys of rank 1: `bins` bins over [min, max), and one more for `max`. Bins of integers are at least 1 wide.
template <class KeyView>
class BinOp1D {
  using Key = typename KeyView::const_value_type;

 public:
  BinOp1D() = default;

  BinOp1D(int bins, Key min, Key max) {
    const auto low = static_cast<double>(min);
    const auto high = static_cast<double>(max);
    const double steps = std::is_integral_v<Key> && high - low < bins ? high - low : bins;
    axis_ = impl::BinAxis(steps, low, high, impl::count_bins("BinOp1D", &bins, 1, 1) - 1);
  }

  WEFT_FUNCTION int max_bins() const { return axis_.bins(); }

  template <class Keys>
  WEFT_FUNCTION int bin(const Keys& keys, int i) const {
    return axis_.bin(static_cast<double>(keys(i)));
  }

  // The order within a bin: rising.
  template <class Keys, class First, class Second>
  WEFT_FUNCTION bool operator()(const Keys& keys, const First& i, const Second& j) const {
    return keys(i) < keys(j);
  }

 private:
  impl::BinAxis axis_;
};

// For keys of n by 3: a grid of bins over the box [min, max), numbered with the last coordinate fastest.
template <class KeyView>
class BinOp3D {
  using Key = typename KeyView::const_value_type;

 public:
  BinOp3D() = default;

  BinOp3D(const int bins[], Key min[], Key max[]) {
    impl::count_bins("BinOp3D", bins, 3, 0);
    for (int d = 0; d < 3; ++d)
      axes_[d] = impl::BinAxis(bins[d], static_cast<double>(min[d]), static_cast<double>(max[d]), bins[d] - 1);
  }

  WEFT_FUNCTION int max_bins() const { return axes_[0].bins() * axes_[1].bins() * axes_[2].bins(); }

  template <class Keys>
  WEFT_FUNCTION int bin(const Keys& keys, int i) const {
    int index = 0;
    for (int d = 0; d < 3; ++d) index = index * axes_[d].bins() + axes_[d].bin(static_cast<double>(keys(i, d)));
    return index;
  }

  // The order within a bin: falling, by the first coordinate that differs.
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
