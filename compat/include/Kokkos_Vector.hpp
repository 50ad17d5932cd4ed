// The old Kokkos::vector: a DualView with some of std::vector's members, which work on the host's side.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_DualView.hpp>
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/Subscript.hpp>

namespace Kokkos {

template <class Scalar, class Space = void>
class vector : public DualView<Scalar*, LayoutLeft, Space> {
  using Base = DualView<Scalar*, LayoutLeft, Space>;

 public:
  using value_type = Scalar;
  using pointer = Scalar*;
  using const_pointer = const Scalar*;
  using reference = Scalar&;
  using const_reference = const Scalar&;
  using iterator = Scalar*;
  using const_iterator = const Scalar*;
  using size_type = std::size_t;

  vector() = default;
  vector(int n, Scalar value = Scalar()) { assign(n, value); }

  KOKKOS_FUNCTION reference operator()(weft::impl::Subscript<int> i) const { return this->h_view(int{i}); }
  KOKKOS_FUNCTION reference operator[](weft::impl::Subscript<int> i) const { return (*this)(i); }

  KOKKOS_FUNCTION size_type size() const { return size_; }
  size_type max_size() const { return 2000000000; }
  bool empty() const { return size_ == 0; }

  pointer data() const { return this->h_view.data(); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reference front() const { return *begin(); }
  reference back() const { return end()[-1]; }

  // Room grows by at least a tenth each time, or by the fraction given here.
  void set_overallocation(float extra) { extra_ = extra > 0 ? extra : 0; }
  void reserve(size_type n) {
    weft::impl::checked_size("vector", label, "its size", n, max_size());
    if (n <= this->span()) return;
    const auto room = static_cast<size_type>(std::min<double>(n + n * static_cast<double>(extra_), max_size()));
    Base::resize(view_alloc(label), room);
  }

  void resize(size_type n) {
    reserve(n);
    size_ = n;
  }
  // Unlike std::vector's, it sets every element.
  void resize(size_type n, const Scalar& value) { assign(n, value); }

  void assign(size_type n, Scalar value) {
    resize(n);
    this->clear_sync_state();
    Kokkos::deep_copy(this->h_view, value);
    host_to_device();
  }

  void push_back(Scalar value) {
    this->sync_host();
    if (size_ == this->span()) reserve(size_ + std::max<size_type>(1, (std::min)(size_, max_size() - size_)));
    this->h_view(size_++) = value;
    this->modify_host();
  }
  void pop_back() { size_ -= size_ > 0 ? 1 : 0; }
  void clear() { size_ = 0; }

  iterator insert(iterator where, size_type count, Scalar value) {
    Scalar* const gap = open_gap(where, count);
    std::fill_n(gap, count, value);
    return gap;
  }
  iterator insert(iterator where, const Scalar& value) { return insert(where, 1, value); }
  template <std::forward_iterator Source>
  iterator insert(iterator where, Source first, Source last) {
    Scalar* const gap = open_gap(where, std::distance(first, last));
    std::copy(first, last, gap);
    return gap;
  }

  // In sorted elements [first, last): the index of the first that is not less than `value`, or `last`; but
  // never one past the last element.
  size_type lower_bound(size_type first, size_type last, const Scalar& value) const {
    last = (std::min)(last, empty() ? 0 : size_ - 1);
    return std::lower_bound(begin() + (std::min)(first, last), begin() + last, value) - begin();
  }
  bool is_sorted() const { return std::is_sorted(begin(), end()); }
  iterator find(Scalar value) const { return std::find(begin(), end(), value); }

  // These copy whatever the flags say.
  void device_to_host() const {
    Kokkos::deep_copy(this->h_view, this->d_view);
    this->clear_sync_state();
  }
  void host_to_device() const {
    Kokkos::deep_copy(this->d_view, this->h_view);
    this->clear_sync_state();
  }

  // Each brings that side up to date, and marks it as the one being changed.
  void on_host() {
    this->sync_host();
    this->modify_host();
  }
  void on_device() {
    this->sync_device();
    this->modify_device();
  }

 private:
  static constexpr const char* label = "vector";

  iterator open_gap(iterator where, size_type count) {
    const size_type offset = weft::impl::checked_size("vector", label, "a position", where - begin(), size_);
    weft::impl::checked_size("vector", label, "the number to insert", count, max_size() - size_);
    this->sync_host();
    resize(size_ + count);
    this->modify_host();
    std::copy_backward(begin() + offset, end() - count, end());
    return begin() + offset;
  }

  size_type size_ = 0;
  float extra_ = 0.1F;
};

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
