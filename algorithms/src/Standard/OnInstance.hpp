// An algorithm is written once, over an executor: this one or OnTeam. Both are a Caller, and have these members.
//   each(n, work)                    work(i) for each i below n
//   reduce(n, body)                  returns the total
//   scan(n, body), scan_total(...)   the second returns the total
//   participants()                   how many threads or lanes share the work
//   search_window()                  how many indices cost about as much as starting a reduction
//   assign_staged<T>(n, to, from)    to(i) = from(i), where from(i) may read what to(i) or a later one overwrites
//   keep_in_place(range, keeps)      packs the elements that `keeps` picks, and counts them; keeps(i) may read element
//                                    i and later ones
// Each call sees the effects of the one before.
#pragma once

#include <type_traits>
#include <weft/Algorithms/Standard/Bodies.hpp>
#include <weft/Algorithms/Standard/Checks.hpp>
#include <weft/Dispatch/ParallelFor.hpp>
#include <weft/Parallel/Reduce/ParallelReduce.hpp>
#include <weft/Parallel/Reduce/ParallelScan.hpp>
#include <weft/Process/Allocation.hpp>

namespace weft::impl::algo {

// The members run on the host alone. They are marked for both sides because the algorithms that call them are.
template <class Space>
struct OnInstance : Caller {
  using execution_space = Space;
  static constexpr bool is_team = false;

  const Space& space;

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Work>
  WEFT_FUNCTION void each(Size n, const Work& work) const {
    weft::parallel_for(*label, policy(n), work);
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Body>
  WEFT_FUNCTION typename Body::value_type reduce(Size n, const Body& body) const {
    typename Body::value_type total{};
    weft::parallel_reduce(*label, policy(n), body, total);
    return total;
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Body>
  WEFT_FUNCTION void scan(Size n, const Body& body) const {
    weft::parallel_scan(*label, policy(n), body);
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Body>
  WEFT_FUNCTION typename Body::value_type scan_total(Size n, const Body& body) const {
    typename Body::value_type total{};
    weft::parallel_scan(*label, policy(n), body, total);
    return total;
  }

  // Kernels get iterators, which own nothing.
  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION static void keep([[maybe_unused]] const ViewOwner& owner) {
#ifndef WEFT_IMPL_DEVICE_PASS
    keep_if_recording(owner.allocation());
#endif
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION int participants() const { return space.concurrency(); }

  WEFT_FUNCTION Size search_window() const { return Size{participants()} * (Space::impl_is_gpu ? 16 : 4096); }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class T, class To, class From>
  WEFT_FUNCTION void assign_staged(Size n, const To& to, const From& from) const {
    const Temporary<T> staged(*this, n);
    each(n, algo::map(Assign(), staged.buffer, from));
    each(n, algo::map(Assign(), to, staged.buffer.taken()));
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Range, class Keeps>
  WEFT_FUNCTION Size keep_in_place(const Range& range, const Keeps& keeps) const {
    if constexpr (std::is_trivially_copyable_v<typename Range::value_type>) {
      return pack(range, keeps);
    } else {
      // Moving an element may change what `keeps` says of its neighbour.
      const Temporary<bool> answers(*this, range.size);
      each(range.size, algo::map(Assign(), answers.buffer, keeps));
      return pack(range, Operand<const bool*>{answers.buffer.data, range.size, nullptr});
    }
  }

 private:
  // The allocator holds it back until the kernels that use it are done.
  template <class T>
  struct Temporary {
    Temporary(const OnInstance& on, Size n)
        : memory(*on.label, Space::memory_space::impl_kind, static_cast<std::size_t>(n) * sizeof(T),
                 &on.space.impl_internal()),
          buffer{static_cast<T*>(memory.data())} {}
    ~Temporary() {}  // nvcc would compile a defaulted one for the device too

    Allocation memory;
    Buffer<T> buffer;
  };

  RangePolicy<Space> policy(Size n) const { return RangePolicy<Space>(space, 0, n); }

  template <class Range, class Keeps>
  Size pack(const Range& range, const Keeps& keeps) const {
    using T = typename Range::value_type;
    const Temporary<T> staged(*this, range.size);
    const Size kept = algo::split(*this, range.size, keeps, algo::moved(range), staged.buffer, Nowhere());
    each(kept, algo::map(Assign(), range, staged.buffer.taken()));
    return kept;
  }
};

}  // namespace weft::impl::algo
