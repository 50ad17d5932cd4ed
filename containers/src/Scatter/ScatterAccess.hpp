// A ScatterView's options, and what a thread contributes through.
#pragma once

#include <type_traits>
#include <weft/Core.hpp>

namespace weft {

#define WEFT_IMPL_SCATTER_OPERATION(Name, identity_name, atomic_function, statement) \
  struct Name {                                                                      \
    /* The value that changes nothing when it is joined. */                          \
    template <class T>                                                               \
    static T identity() {                                                            \
      return (reduction_identity<T>::identity_name)();                               \
    }                                                                                \
    /* Combines `from` into an element that no other thread is using. */             \
    template <class T>                                                               \
    WEFT_FORCEINLINE_FUNCTION static void join(T& into, const T& from) {             \
      statement;                                                                     \
    }                                                                                \
    /* Combines `from` into an element atomically. */                                \
    template <class T>                                                               \
    WEFT_FORCEINLINE_FUNCTION static void join_atomically(T& into, const T& from) {  \
      weft::atomic_function(&into, from);                                            \
    }                                                                                \
  };

// Makes a ScatterView add. Its elements take `+=`, `-=`, `++`, `--` and `update(x)`.
WEFT_IMPL_SCATTER_OPERATION(ScatterSum, sum, atomic_add, into += from)

// Makes a ScatterView multiply. Its elements take `*=`, `/=` and `update(x)`.
WEFT_IMPL_SCATTER_OPERATION(ScatterProd, prod, atomic_mul, into *= from)

// Makes a ScatterView keep the least value that an element's `update(x)` is given.
WEFT_IMPL_SCATTER_OPERATION(ScatterMin, min, atomic_min, into = from < into ? from : into)

// Makes a ScatterView keep the greatest value that an element's `update(x)` is given.
WEFT_IMPL_SCATTER_OPERATION(ScatterMax, max, atomic_max, into = into < from ? from : into)

#undef WEFT_IMPL_SCATTER_OPERATION

// Gives a ScatterView memory of its own: a copy for each OpenMP thread, where it is the default, and otherwise one.
struct ScatterDuplicated {};
// Makes a ScatterView update the original View. It is the default on Serial and on a GPU.
struct ScatterNonDuplicated {};
// Makes a ScatterView's updates atomic. It is the default wherever threads share an array.
struct ScatterAtomic {};
// Makes a ScatterView's updates plain, so no two threads may update one element of one copy. A GPU's duplicate stays
// atomic.
struct ScatterNonAtomic {};

namespace impl {

template <class Space>
inline constexpr bool has_host_threads = !Space::impl_is_gpu && !std::is_same_v<Space, Serial>;

template <class Space>
using default_duplication_t = std::conditional_t<has_host_threads<Space>, ScatterDuplicated, ScatterNonDuplicated>;

template <class Space, class Duplication>
using default_contribution_t =
    std::conditional_t<Space::impl_is_gpu ||
                           (has_host_threads<Space> && !std::is_same_v<Duplication, ScatterDuplicated>),
                       ScatterAtomic, ScatterNonAtomic>;

// How a thread updates its copy. The spare one is shared by the host's threads that have none of their own.
struct ScatterSharing {
  bool is_atomic;
  bool is_spare = false;
};

// Out of line, or else it would crowd the registers of every loop that could need it.
template <class Operation, class T>
[[gnu::noinline, gnu::cold]] void update_spare_copy(T& element, T value) noexcept(std::is_arithmetic_v<T>) {
  Operation::join_atomically(element, value);
}

// One element of a ScatterView, with the operators that suit the operation. It cannot be read.
template <class T, class Operation>
class ScatterValue {
 public:
  // Internal: a ScatterAccess makes these. `in_block` is the element in the block's copy, or null.
  WEFT_FORCEINLINE_FUNCTION ScatterValue(T& element, ScatterSharing sharing, T* in_block)
      : element_(element), in_block_(in_block), sharing_(sharing) {}

  // Combines `value` into the element, by any operation.
  WEFT_FORCEINLINE_FUNCTION void update(const T& value) const {
    // Apart, so that each atomic is compiled for its own kind of memory.
    if (in_block_ != nullptr) Operation::join_atomically(*in_block_, value);
    else if (sharing_.is_atomic) Operation::join_atomically(element_, value);
#ifndef WEFT_IMPL_DEVICE_PASS
    else if (sharing_.is_spare) [[unlikely]] update_spare_copy<Operation>(element_, value);
#endif
    else Operation::join(element_, value);
  }

  // Adds to the element or subtracts from it. It needs `ScatterSum`.
  WEFT_FORCEINLINE_FUNCTION void operator+=(const T& value) const {
    static_assert(std::is_same_v<Operation, ScatterSum>, "weft::ScatterView: +=, -=, ++ and -- need ScatterSum");
    update(value);
  }
  WEFT_FORCEINLINE_FUNCTION void operator-=(const T& value) const { *this += static_cast<T>(-value); }
  WEFT_FORCEINLINE_FUNCTION void operator++() const { *this += T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator++(int) const { *this += T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator--() const { *this -= T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator--(int) const { *this -= T(1); }

  // Multiplies the element or divides it. It needs `ScatterProd`.
  WEFT_FORCEINLINE_FUNCTION void operator*=(const T& value) const {
    static_assert(std::is_same_v<Operation, ScatterProd>, "weft::ScatterView: *= needs ScatterProd");
    update(value);
  }
  WEFT_FORCEINLINE_FUNCTION void operator/=(const T& value) const {
    static_assert(std::is_same_v<Operation, ScatterProd>, "weft::ScatterView: /= needs ScatterProd");
    if (sharing_.is_atomic || sharing_.is_spare) weft::atomic_div(&element_, value);
    else element_ /= value;
  }

 private:
  T& element_;
  T* in_block_;
  ScatterSharing sharing_;
};

// What `ScatterView::access` returns: the calling thread's copy. It must stay with that thread, and within one kernel.
template <class Target, class Operation>
class ScatterAccess {
 public:
  // What indexing gives.
  using value_type = ScatterValue<typename Target::value_type, Operation>;

  // Internal: a ScatterView makes these. `block_copy` may be null.
  WEFT_FORCEINLINE_FUNCTION ScatterAccess(const Target& target, ScatterSharing sharing,
                                          typename Target::value_type* block_copy)
      : target_(target), block_copy_(block_copy), sharing_(sharing) {}

  // The element at those indices. Brackets are for rank 1.
  template <Index... Indices>
  WEFT_FORCEINLINE_FUNCTION value_type operator()(Indices... indices) const {
    auto& element = target_(indices...);
    return {element, sharing_, block_copy_ == nullptr ? nullptr : block_copy_ + (&element - target_.data())};
  }
  template <Index Position>
  WEFT_FORCEINLINE_FUNCTION value_type operator[](Position index) const {
    return (*this)(index);
  }

 private:
  Target target_;
  typename Target::value_type* block_copy_;
  ScatterSharing sharing_;
};

}  // namespace impl
}  // namespace weft
