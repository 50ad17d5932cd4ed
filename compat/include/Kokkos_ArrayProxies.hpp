// Kokkos 4's Arrays that refer to elements elsewhere: Array<T, KOKKOS_INVALID_INDEX, Array<>::contiguous>, or strided.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Utility/Array.hpp>

namespace weft {
namespace impl {

inline constexpr std::size_t unsized = ~std::size_t{0};

// Assignment copies the elements that both sides have.
template <class T>
class ArrayProxy {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;

  WEFT_FUNCTION constexpr ArrayProxy(T* first, size_type count, size_type stride)
      : first_(first), count_(count), stride_(stride) {}
  ArrayProxy(const ArrayProxy&) = delete;

  WEFT_FUNCTION constexpr size_type size() const { return count_; }
  WEFT_FUNCTION constexpr size_type max_size() const { return count_; }
  WEFT_FUNCTION constexpr bool empty() const { return count_ == 0; }
  WEFT_FUNCTION constexpr T* data() const { return first_; }
  template <class Position>
  WEFT_FUNCTION constexpr T& operator[](Position i) const {
    return first_[static_cast<size_type>(i) * stride_];
  }

 protected:
  template <class Other>
  WEFT_FUNCTION constexpr void assign(const Other& other) {
    for (size_type i = 0; i < count_ && i < other.size(); ++i) (*this)[i] = other[i];
  }

 private:
  T* first_;
  size_type count_, stride_;
};

}  // namespace impl

template <class T = void, std::size_t N = impl::unsized, class>
struct Array;

template <>
struct Array<> {
  struct contiguous {};
  struct strided {};
};

template <class T, class Kind>
  requires(std::is_same_v<Kind, Array<>::contiguous> || std::is_same_v<Kind, Array<>::strided>)
struct Array<T, impl::unsized, Kind> : impl::ArrayProxy<T> {
  WEFT_FUNCTION constexpr Array(T* first, std::size_t count, std::size_t stride = 1)
      : impl::ArrayProxy<T>(first, count, std::is_same_v<Kind, Array<>::strided> ? stride : 1) {}

  WEFT_FUNCTION constexpr Array& operator=(const Array& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    this->assign(other);
    return *this;
  }
  template <std::size_t N, class OtherKind>
  WEFT_FUNCTION constexpr Array& operator=(const Array<T, N, OtherKind>& other) {
    this->assign(other);
    return *this;
  }
};

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
