// Iterators over Views of rank 1. The functions are in a namespace that holds no type, so argument-dependent lookup
// never sets them against those of std.
#pragma once

#include <cstddef>
#include <string>  // has the iterator tags, without the streams that <iterator> brings
#include <type_traits>
#include <weft/View/View.hpp>

namespace weft {
namespace impl {

// A random-access iterator over a View of rank 1, for the host and for kernels. It does not own the elements. Those of
// a View and of its slices can be compared and subtracted.
template <class T, class Memory, bool IsStrided, bool IsAtomic>
class ViewIterator {
 public:
  // The types that `std::iterator_traits` asks for. With the `Atomic` trait, `reference` is an atomic proxy.
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = std::conditional_t<IsAtomic, AtomicReference<T>, T&>;
  using impl_elements_memory = Memory;

  // Refers to no element.
  ViewIterator() = default;

  // Internal: refers to element `index` of those that start at `data` and are `stride` apart.
  WEFT_FUNCTION constexpr ViewIterator(T* data, difference_type stride, difference_type index)
      : data_(data), stride_(stride), index_(index) {}

  // The same position, for reading only.
  template <class Const>
    requires(std::is_same_v<Const, const T> && !std::is_const_v<T>)
  WEFT_FUNCTION constexpr operator ViewIterator<Const, Memory, IsStrided, IsAtomic>() const {
    return {data_, stride_, index_};
  }

  // The element `n` places on, for code that reaches the memory.
  WEFT_FUNCTION constexpr reference operator[](difference_type n) const {
    return static_cast<reference>(data_[offset(n)]);
  }

  // The element here, for code that reaches the memory.
  WEFT_FUNCTION constexpr reference operator*() const { return (*this)[0]; }

  // The address of the element here.
  WEFT_FUNCTION constexpr pointer operator->() const { return data_ + offset(0); }

  // Moves this iterator, by `n` elements or by one. Nothing checks the bounds.
  WEFT_FUNCTION constexpr ViewIterator& operator+=(difference_type n) {
    index_ += n;
    return *this;
  }
  WEFT_FUNCTION constexpr ViewIterator& operator-=(difference_type n) { return *this += -n; }
  WEFT_FUNCTION constexpr ViewIterator& operator++() { return *this += 1; }
  WEFT_FUNCTION constexpr ViewIterator& operator--() { return *this -= 1; }
  WEFT_FUNCTION constexpr ViewIterator operator++(int) { return ++*this - 1; }
  WEFT_FUNCTION constexpr ViewIterator operator--(int) { return --*this + 1; }

  // An iterator `n` elements after `a`, or before it.
  WEFT_FUNCTION friend constexpr ViewIterator operator+(ViewIterator a, difference_type n) { return a += n; }
  WEFT_FUNCTION friend constexpr ViewIterator operator+(difference_type n, ViewIterator a) { return a += n; }
  WEFT_FUNCTION friend constexpr ViewIterator operator-(ViewIterator a, difference_type n) { return a -= n; }

  // The number of elements from `b` to `a`.
  WEFT_FUNCTION friend constexpr difference_type operator-(ViewIterator a, ViewIterator b) {
    // Counting from the View's start keeps this free of division, unless the two come from different slices.
    const difference_type starts = a.data_ - b.data_;
    return a.index_ - b.index_ + (IsStrided && starts != 0 ? starts / greater<difference_type>(a.stride_, 1) : starts);
  }

  // Compares the positions of two iterators into the same elements.
  WEFT_FUNCTION friend constexpr bool operator==(ViewIterator a, ViewIterator b) {
    return a.data_ == b.data_ ? a.index_ == b.index_ : a.data_ - b.data_ == b.offset(0) - a.offset(0);
  }
  WEFT_FUNCTION friend constexpr bool operator<(ViewIterator a, ViewIterator b) { return a - b < 0; }
  WEFT_FUNCTION friend constexpr bool operator>(ViewIterator a, ViewIterator b) { return b < a; }
  WEFT_FUNCTION friend constexpr bool operator<=(ViewIterator a, ViewIterator b) { return !(b < a); }
  WEFT_FUNCTION friend constexpr bool operator>=(ViewIterator a, ViewIterator b) { return !(a < b); }

  WEFT_FUNCTION constexpr difference_type impl_stride() const { return IsStrided ? stride_ : 1; }

 private:
  WEFT_FUNCTION constexpr difference_type offset(difference_type n) const { return (index_ + n) * impl_stride(); }

  T* data_ = nullptr;
  difference_type stride_ = 1;
  difference_type index_ = 0;
};

template <class T>
concept OverView = requires { typename T::impl_elements_memory; };

template <class T>
concept RandomAccessIterator = !std::is_array_v<T> && requires(const T& it) {
  it[it - it];
  *(it + 1);
};

template <class T, class AnyView>
WEFT_FUNCTION auto iterator_at(const AnyView& view, std::size_t index) {
  static_assert(AnyView::traits::rank == 1, "weft: iterators and the standard algorithms need Views of rank 1");
  return ViewIterator<T, typename AnyView::memory_space, std::is_same_v<typename AnyView::array_layout, LayoutStride>,
                      AnyView::memory_traits::is_atomic>(view.data(), static_cast<std::ptrdiff_t>(view.stride(0)),
                                                         static_cast<std::ptrdiff_t>(index));
}

}  // namespace impl

namespace algorithms {

// An iterator to the first element of a View of rank 1. It does not keep the elements alive.
template <class Data, class... Properties>
WEFT_FUNCTION auto begin(const View<Data, Properties...>& view) {
  return impl::iterator_at<typename ViewTraits<Data, Properties...>::value_type>(view, 0);
}

// An iterator one past the last element of a View of rank 1. It does not keep the elements alive.
template <class Data, class... Properties>
WEFT_FUNCTION auto end(const View<Data, Properties...>& view) {
  return impl::iterator_at<typename ViewTraits<Data, Properties...>::value_type>(view, view.size());
}

// As `begin`, but it only reads.
template <class Data, class... Properties>
WEFT_FUNCTION auto cbegin(const View<Data, Properties...>& view) {
  return impl::iterator_at<typename ViewTraits<Data, Properties...>::const_value_type>(view, 0);
}

// As `end`, but it only reads.
template <class Data, class... Properties>
WEFT_FUNCTION auto cend(const View<Data, Properties...>& view) {
  return impl::iterator_at<typename ViewTraits<Data, Properties...>::const_value_type>(view, view.size());
}

// The number of steps from `first` to `last`, which is negative if `last` is the earlier.
WEFT_IMPL_FOR_EITHER_SIDE
template <impl::RandomAccessIterator Iterator>
WEFT_FUNCTION constexpr std::ptrdiff_t distance(Iterator first, Iterator last) {
  // The constraint on `Iterator` also breaks the tie with std::distance, where both are visible.
  return last - first;
}

}  // namespace algorithms
}  // namespace weft
