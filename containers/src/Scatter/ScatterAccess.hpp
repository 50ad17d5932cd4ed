// A ScatterView's options, and what a thread contributes through.
#pragma once

#include <type_traits>
#include <weft/Core.hpp>

namespace weft {

// `join` and `join_atomically` combine a value into an element.
#define WEFT_IMPL_SCATTER_OPERATION(Name, identity_name, atomic_function, statement) \
  struct Name {                                                                      \
    template <class T>                                                               \
    static T identity() {                                                            \
      return (reduction_identity<T>::identity_name)();                               \
    }                                                                                \
    template <class T>                                                               \
    WEFT_FORCEINLINE_FUNCTION static void join(T& into, const T& from) {             \
      statement;                                                                     \
    }                                                                                \
    template <class T>                                                               \
    WEFT_FORCEINLINE_FUNCTION static void join_atomically(T& into, const T& from) {  \
      weft::atomic_function(&into, from);                                            \
    }                                                                                \
  };

WEFT_IMPL_SCATTER_OPERATION(ScatterSum, sum, atomic_add, into += from)
WEFT_IMPL_SCATTER_OPERATION(ScatterProd, prod, atomic_mul, into *= from)
WEFT_IMPL_SCATTER_OPERATION(ScatterMin, min, atomic_min, into = from < into ? from : into)
WEFT_IMPL_SCATTER_OPERATION(ScatterMax, max, atomic_max, into = into < from ? from : into)

#undef WEFT_IMPL_SCATTER_OPERATION

struct ScatterDuplicated {};
struct ScatterNonDuplicated {};
struct ScatterAtomic {};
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

// One element, with the operators that suit the operation.
template <class T, class Operation>
class ScatterValue {
 public:
  WEFT_FORCEINLINE_FUNCTION ScatterValue(T& element, bool is_atomic) : element_(element), is_atomic_(is_atomic) {}

  WEFT_FORCEINLINE_FUNCTION void update(const T& value) const {
    if (is_atomic_) Operation::join_atomically(element_, value);
    else Operation::join(element_, value);
  }

  WEFT_FORCEINLINE_FUNCTION void operator+=(const T& value) const {
    static_assert(std::is_same_v<Operation, ScatterSum>, "weft::ScatterView: +=, -=, ++ and -- need ScatterSum");
    update(value);
  }
  WEFT_FORCEINLINE_FUNCTION void operator-=(const T& value) const { *this += static_cast<T>(-value); }
  WEFT_FORCEINLINE_FUNCTION void operator++() const { *this += T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator++(int) const { *this += T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator--() const { *this -= T(1); }
  WEFT_FORCEINLINE_FUNCTION void operator--(int) const { *this -= T(1); }

  WEFT_FORCEINLINE_FUNCTION void operator*=(const T& value) const {
    static_assert(std::is_same_v<Operation, ScatterProd>, "weft::ScatterView: *= needs ScatterProd");
    update(value);
  }
  WEFT_FORCEINLINE_FUNCTION void operator/=(const T& value) const {
    static_assert(std::is_same_v<Operation, ScatterProd>, "weft::ScatterView: /= needs ScatterProd");
    if (is_atomic_) weft::atomic_div(&element_, value);
    else element_ /= value;
  }

 private:
  T& element_;
  bool is_atomic_;
};

// The calling thread's copy. It must stay with that thread, and within one kernel.
template <class Target, class Operation>
class ScatterAccess {
 public:
  using value_type = ScatterValue<typename Target::value_type, Operation>;

  WEFT_FORCEINLINE_FUNCTION ScatterAccess(const Target& target, bool is_atomic)
      : target_(target), is_atomic_(is_atomic) {}

  template <Index... Indices>
  WEFT_FORCEINLINE_FUNCTION value_type operator()(Indices... indices) const {
    return {target_(indices...), is_atomic_};
  }
  template <Index Position>
  WEFT_FORCEINLINE_FUNCTION value_type operator[](Position index) const {
    return (*this)(index);
  }

 private:
  Target target_;
  bool is_atomic_;
};

}  // namespace impl
}  // namespace weft
