// Allocates, constructs and destroys the elements of a View.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <weft/Dispatch/ParallelFor.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Memory/HeldViews.hpp>
#include <weft/View/Backends.hpp>
#include <weft/View/ViewOwner.hpp>

namespace weft::impl {

template <class T>
struct ConstructOnHost {
  T* data;
  void operator()(std::size_t i) const { ::new (static_cast<void*>(data + i)) T(); }
};

template <class T>
struct ConstructOnDevice {
  T* data;
  WEFT_FUNCTION void operator()(std::size_t i) const { ::new (static_cast<void*>(data + i)) T(); }
};

template <class T>
struct DestroyOnDevice {
  T* data;
  WEFT_FUNCTION void operator()(std::size_t i) const { data[i].~T(); }
};

template <class T, class DefaultSpace, class Memory>
struct ElementLife {
  template <class Options>
  static ViewOwner allocate(const Options& options, std::size_t bytes) {
    WEFT_IMPL_TELL_CHECKER(host_call(sim::HostCall::allocate, options.label));
    if constexpr (Options::has_instance) return allocate_on(options.instance, options, bytes);
    else return allocate_on(DefaultSpace(), options, bytes);
  }

 private:
  static constexpr MemoryKind kind = Memory::impl_kind;
  static constexpr bool starts_as_zeros = std::is_trivially_default_constructible_v<T> && !std::is_member_pointer_v<T>;

  template <class Space, class Options>
  static ViewOwner allocate_on(const Space& space, const Options& options, std::size_t bytes) {
    require_running("the allocation of", options.label);
    // Without an instance, only the fence below makes the order on `space` hold for everyone else.
    constexpr bool is_ordered = Options::has_instance || Options::initializes;
    ViewOwner owner(new Allocation(options.label, kind, bytes, is_ordered ? &space.impl_internal() : nullptr));
    if constexpr (has_gpu) owner.allocation()->enlist();
    keep_if_recording(owner.allocation());
    if constexpr (Options::initializes) {
      construct<Options::is_sequential>(space, *owner.allocation());
      if constexpr (!Options::has_instance) weft::fence("weft::View::initialization");
    }
    return owner;
  }

  template <bool IsSequential, class Space>
  static void construct(const Space& space, Allocation& allocation) {
    static_assert(!IsSequential || host_reaches(kind),
                  "weft::View: SequentialHostInit needs memory that the host can reach");
    T* const data = static_cast<T*>(allocation.data());
    const std::size_t count = allocation.bytes() / sizeof(T);
    constexpr bool on_gpu = !IsSequential && works_on_gpu<Space, kind>;

    if constexpr (!IsSequential && !std::is_trivially_destructible_v<T>)
      refuse_if_recording(space.impl_internal(), "the allocation of elements that have a destructor");
    if constexpr (IsSequential) {
      construct_in_turn(data, count);
    } else if constexpr (starts_as_zeros) {
      constexpr char zero = 0;
      if (count == 0) return;
      const ToolScope scope(Activity::parallel_for, allocation.initialization_label(), &space.impl_internal());
      try_fill_bits(space.impl_internal(), {data, kind, flat_shape(allocation.bytes()), 1, allocation.label()}, &zero);
    } else {
      using Body = std::conditional_t<on_gpu, ConstructOnDevice<T>, ConstructOnHost<T>>;
      run_on_side<on_gpu>(space, [&]<class Worker>(const Worker& worker) {
        weft::parallel_for(has_tool() ? allocation.initialization_label() : "weft::View::initialization",
                           RangePolicy<Worker>(worker, 0, count), Body{data});
      });
    }
    if constexpr (!std::is_trivially_destructible_v<T>) {
      allocation.set_destructor(destroy<std::conditional_t<on_gpu, DefaultExecutionSpace, DefaultHostExecutionSpace>>);
      note_constructed(allocation, space.impl_internal());
    }
  }

  static void construct_in_turn(T* data, std::size_t count) {
    std::size_t made = 0;
    try {
      for (; made < count; ++made) ConstructOnHost<T>{data}(made);
    } catch (...) {
      while (made > 0) data[--made].~T();
      throw;
    }
  }

  // On the host this is serial, so that an element's destructor may free, fence and dispatch.
  template <class Space>
  static void destroy(void* elements, std::size_t bytes) {
    T* const data = static_cast<T*>(elements);
    const std::size_t count = bytes / sizeof(T);
    [[maybe_unused]] const SharedHandle elsewhere = forget_constructed(elements);
    if constexpr (gpu_reaches(kind)) weft::fence("weft::View::destruction");
    if constexpr (Space::impl_is_gpu) {
      // Only the host can let go of Views.
      if (!host_reaches(kind) || !SharedHandle::is_among(elements, bytes)) {
        if (!is_initialized()) return;
        const Space space = elsewhere.get() != nullptr ? Space(elsewhere) : Space();
        return weft::parallel_for("weft::View::destruction", RangePolicy<Space>(space, 0, count),
                                  DestroyOnDevice<T>{data});
      }
    }
    if constexpr (host_reaches(kind))
      for (std::size_t i = 0; i < count; ++i) data[i].~T();
  }
};

}  // namespace weft::impl
