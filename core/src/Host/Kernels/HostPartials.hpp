#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Dispatch/Reduction.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>

namespace weft::impl {

// Where each part's accumulator is.
template <class T>
struct PartialPlaces {
  char* bytes;
  std::size_t pitch;

  T* operator[](std::uint64_t part) const { return reinterpret_cast<T*>(bytes + part * pitch); }
};

// One accumulator per part of a reduction, in the Internal's scratch, on cache lines of its own.
template <class T>
class HostPartials : public PartialPlaces<T> {
 public:
  HostPartials(HostDispatch& dispatch, std::uint64_t parts, std::size_t count) : parts_(parts), count_(count) {
    this->pitch = round_up(greater<std::size_t>(count, 1) * sizeof(T), alignment);
    this->bytes = static_cast<char*>(dispatch.scratch(greater<std::uint64_t>(parts, 1) * this->pitch, alignment));
    if constexpr (!std::is_trivially_default_constructible_v<T>)
      for_each_value([](T* value) { ::new (static_cast<void*>(value)) T; });
  }
  HostPartials(const HostPartials&) = delete;
  HostPartials& operator=(const HostPartials&) = delete;
  ~HostPartials() {
    if constexpr (!std::is_trivially_destructible_v<T>) for_each_value([](T* value) { value->~T(); });
  }

  // Joins the parts in order, and writes the results.
  template <class Functor, class Reduction>
  void finish(const Functor& functor, const Reduction& reduction) const {
    T* const total = (*this)[0];
    if (parts_ == 0) reduction.init(functor, total);
    for (std::uint64_t part = 1; part < parts_; ++part) {
      reduction.join(functor, total, (*this)[part]);
      // There are few parts, so vectorising this loop would only add to the compile time.
      __atomic_signal_fence(__ATOMIC_SEQ_CST);
    }
    reduction.final(functor, total);
    reduction.store(Side::host, total);
  }

 private:
  static constexpr std::size_t alignment = greater(alignof(T), cache_line);

  template <class Action>
  void for_each_value(const Action& action) const {
    for (std::uint64_t part = 0; part < greater<std::uint64_t>(parts_, 1); ++part)
      for (std::size_t k = 0; k < count_; ++k) action((*this)[part] + k);
  }

  std::uint64_t parts_;
  std::size_t count_;
};

}  // namespace weft::impl
