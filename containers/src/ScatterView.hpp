// Many threads combining values into one array: through a copy each on the host, and atomically on a GPU.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <type_traits>
#include <weft/Atomics/AcquireRelease.hpp>
#include <weft/Containers/Scatter/ScatterAccess.hpp>
#include <weft/Containers/Scatter/ScatterJoin.hpp>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/KernelSlot.hpp>
#include <weft/Containers/Support/MemberResize.hpp>
#include <weft/Core.hpp>
#include <weft/Gpu/Collectives/BlockCopies.hpp>
#include <weft/Host/Internal/HostSlot.hpp>

namespace weft {
namespace impl {

template <class T>
struct FillSpareCopy {
  T* spare;
  std::size_t size;
  T identity;
  unsigned* is_used;

  WEFT_FUNCTION void operator()() const {
    if (load_word(is_used) != 0) return;
    for (std::size_t i = 0; i < size; ++i) spare[i] = identity;
    store_release(is_used, 1);
  }
};

// Threads without a host slot share a spare copy. The first to come fills it, so it costs nothing until then.
template <class T, class Operation>
[[gnu::noinline, gnu::cold]] void prepare_spare_copy(T* spare, std::size_t size, unsigned* is_used) noexcept {
  if (load_acquire(is_used) == 0)
    with_lock(is_used, FillSpareCopy<T>{spare, size, Operation::template identity<T>(), is_used});
}

// In place of a BlockCopyRequest.
struct NoBlockCopies {
  constexpr NoBlockCopies() = default;
  WEFT_FUNCTION NoBlockCopies(const void* /*data*/, std::size_t /*span*/) {}
};

// The data type of all copies as one array: they are its slowest dimension.
template <class T, std::size_t Rank>
struct WithPointers : WithPointers<T*, Rank - 1> {};
template <class T>
struct WithPointers<T, 0> : std::type_identity<T> {};

template <class Data>
struct WithLeadingPointer : std::type_identity<Data*> {};
template <class Data, std::size_t N>
struct WithLeadingPointer<Data[N]> : std::type_identity<typename WithLeadingPointer<Data>::type[N]> {};

template <class Original>
struct DuplicatedData {
  using value_type =
      typename std::conditional_t<std::is_same_v<typename Original::array_layout, LayoutRight>,
                                  WithLeadingPointer<typename Original::data_type>,
                                  WithPointers<typename Original::value_type, Original::rank() + 1>>::type;
};

}  // namespace impl

// An array into which the threads of a kernel combine values by `Operation`: `ScatterSum`, `ScatterProd`, `ScatterMin`
// or `ScatterMax`. By default each OpenMP thread has a copy of its own, a GPU updates one array atomically, and Serial
// updates it plainly. Copies of the object share the contributions.
//
// A member that is given an instance is ordered on it. Without one, `contribute_into`, `reset` and `reset_except` wait
// for earlier work, and are complete on return.
template <class DataType, class Layout = DefaultExecutionSpace::array_layout, class Space = DefaultExecutionSpace,
          class Operation = ScatterSum,
          class Duplication = impl::default_duplication_t<typename Space::execution_space>,
          class Contribution = impl::default_contribution_t<typename Space::execution_space, Duplication>>
class ScatterView {
 public:
  // Where the contributing kernels run.
  using execution_space = typename Space::execution_space;
  // Where the contributions are.
  using memory_space = typename Space::memory_space;
  // The pair of `execution_space` and `memory_space`.
  using device_type = Device<execution_space, memory_space>;
  // The View that the contributions are for.
  using original_view_type = View<DataType, Layout, device_type>;
  // An element of that View, by value or by reference.
  using original_value_type = typename original_view_type::value_type;
  using original_reference_type = typename original_view_type::reference_type;
  // Its `value_type` is `DataType` with one more dimension, the slowest, for the copies.
  using data_type_info = impl::DuplicatedData<original_view_type>;
  // The data type and the View of all copies as one array. Without duplication they are those of the original.
  using internal_data_type =
      std::conditional_t<std::is_same_v<Duplication, ScatterDuplicated>, typename data_type_info::value_type, DataType>;
  using internal_view_type = View<internal_data_type, Layout, device_type>;
  static constexpr bool impl_resizes_itself = true;

 private:
  template <class, class, class, class, class, class>
  friend class ScatterView;

  using T = original_value_type;
  using Mapping = typename original_view_type::impl_mapping_type;
  using Target = View<DataType, Layout, device_type, MemoryUnmanaged>;
  using Flat = View<T*, device_type>;

  static constexpr bool is_duplicated = std::is_same_v<Duplication, ScatterDuplicated>;
  static constexpr bool has_copy_per_thread = is_duplicated && impl::has_host_threads<execution_space>;
  static constexpr bool asks_for_block_copies =
      execution_space::impl_is_gpu && std::is_same_v<Operation, ScatterSum> && impl::can_have_block_copies<T>;
  static_assert(is_duplicated || std::is_same_v<Duplication, ScatterNonDuplicated>,
                "weft::ScatterView: the duplication must be ScatterDuplicated or ScatterNonDuplicated");

 public:
  // Has no elements.
  constexpr ScatterView() = default;

  // Makes one for `view`. If it is duplicated it takes only the extents, and its copies start as the operation's
  // identity. Otherwise contributions go straight to `view`.
  template <class Data, class... Properties>
  ScatterView(const View<Data, Properties...>& view) {
    attach(view_alloc(), view);
  }
  template <class Instance, class Data, class... Properties>
    requires is_execution_space_v<Instance>
  ScatterView(const Instance& instance, const View<Data, Properties...>& view) {
    attach(view_alloc(instance), view);
  }

  // Allocates those extents, with a label or `view_alloc` options. The elements start as the operation's identity.
  template <impl::LabelOrOptions<T*> Options>
  ScatterView(const Options& label_or_options, WEFT_IMPL_EXTENT_PARAMETERS) {
    const auto options = impl::as_options(label_or_options);
    allocate(options, checked_mapping(options.label, original_view_type::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS)));
  }

  // Shares the contributions of `other`, which has the same execution space, operation and duplication.
  template <class OtherData, class OtherLayout, class OtherSpace, class OtherContribution>
    requires(std::is_convertible_v<View<OtherData, OtherLayout, OtherSpace>, original_view_type> &&
             std::is_same_v<typename OtherSpace::execution_space, execution_space>)
  WEFT_FUNCTION ScatterView(
      const ScatterView<OtherData, OtherLayout, OtherSpace, Operation, Duplication, OtherContribution>& other)
      : first_(other.first_),
        pitch_(other.pitch_),
        copies_(other.copies_),
        spare_is_used_(other.spare_is_used_),
        block_copies_(first_.data(), first_.span()) {}

  // Whether it has memory for elements.
  WEFT_FUNCTION constexpr bool is_allocated() const { return first_.is_allocated(); }

  // What the calling thread contributes through: `access()(i, j) += x`. It must stay with that thread, and within one
  // kernel. `Chosen` is `ScatterAtomic` or `ScatterNonAtomic`.
  template <class Chosen = Contribution>
  WEFT_FORCEINLINE_FUNCTION impl::ScatterAccess<Target, Operation> access() const {
    static_assert(std::is_same_v<Chosen, ScatterAtomic> || std::is_same_v<Chosen, ScatterNonAtomic>,
                  "weft::ScatterView: the contribution must be ScatterAtomic or ScatterNonAtomic");
    // A GPU has too many threads for a copy each, so they share the one duplicate.
    impl::ScatterSharing sharing{std::is_same_v<Chosen, ScatterAtomic> ||
                                 (is_duplicated && execution_space::impl_is_gpu)};
    T* data = first_.data();
#ifndef WEFT_IMPL_DEVICE_PASS
    if constexpr (has_copy_per_thread) {
      if (const int slot = impl::kernel_slot(); slot >= 0) [[likely]] {
        data += static_cast<unsigned>(slot) * pitch_;
      } else if (is_allocated()) {
        data += copies_ * pitch_;
        impl::prepare_spare_copy<T, Operation>(data, pitch_, spare_is_used_.data());
        sharing.is_spare = true;
      }
    }
#endif
    T* block_copy = nullptr;
    if constexpr (asks_for_block_copies && impl::compiles_gpu_kernels)
      if (sharing.is_atomic && block_copies_.is_granted())
        block_copy = block_copies_.template copy<typename execution_space::impl_vendor, T>();
    return {Target(first_.impl_owner(), data, first_.impl_mapping()), sharing, block_copy};
  }

  // The first copy. It can serve as the destination of `contribute`.
  original_view_type subview() const { return first_; }

  // Joins the copies into `to`, in a fixed order, unless the contributions are there already. They are kept: see
  // `reset`. Throws unless the extents are equal, but `to` may have further rows.
  template <class Instance, class Data, class... Properties>
  void contribute_into(const Instance& instance, const View<Data, Properties...>& to) const {
    using To = View<Data, Properties...>;
    static_assert(std::is_same_v<typename To::value_type, T> && To::rank() == original_view_type::rank() &&
                      SpaceAccessibility<execution_space, typename To::memory_space>::accessible,
                  "weft::contribute: the destination must have the ScatterView's element type and rank, in memory "
                  "that its execution space reaches");
    impl::RawArray target = impl::array_of(to);
    const impl::RawArray source = impl::array_of(first_);
    target.shape.extent[0] = impl::lesser(target.shape.extent[0], source.shape.extent[0]);
    impl::require_running("the contribution to", target.label);
    impl::require_equal_extents("contribute", target, source);
    if (is_allocated() && to.is_allocated()) join_into(instance, target, source);
  }
  template <class Data, class... Properties>
  void contribute_into(const View<Data, Properties...>& to) const {
    impl::between_fences<execution_space>("weft::contribute", [&](const auto& space) { contribute_into(space, to); });
  }

  // Sets every element to the identity. If this is not duplicated, those are the elements of the original View.
  template <class Instance>
  void reset(const Instance& instance) const {
    reset_from(instance, 0);
  }
  void reset() const {
    impl::between_fences<execution_space>("weft::ScatterView::reset", [&](const auto& space) { reset(space); });
  }

  // As `reset`, but it leaves the elements of `view` alone if that is the first copy or the original View.
  template <class Instance, class Data, class... Properties>
  void reset_except(const Instance& instance, const View<Data, Properties...>& view) const {
    reset_from(instance, view.data() == first_.data() ? 1 : 0);
  }
  template <class Data, class... Properties>
  void reset_except(const View<Data, Properties...>& view) const {
    impl::between_fences<execution_space>("weft::ScatterView::reset",
                                          [&](const auto& space) { reset_except(space, view); });
  }

  // Gives it new extents, with or without `view_alloc` options, and keeps the contributions to the elements that
  // remain. New elements start as the identity. With the same extents it does nothing.
  template <impl::AllocationArgument Argument>
  void resize(const Argument& argument, WEFT_IMPL_EXTENT_PARAMETERS) {
    const Layout layout = original_view_type::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS);
    const auto options = impl::options_to_replace(argument, first_, layout);
    if (impl::has_layout(first_, layout)) return;
    ScatterView resized;
    resized.allocate(options, Mapping(layout));
    if (is_allocated()) {
      impl::RawArray to = impl::array_of(resized.first_);
      impl::RawArray from = impl::array_of(first_);
      impl::cut_to_common_extents(to, from);
      impl::on_instance_of<execution_space>("weft::resize", options,
                                            [&](const auto& space) { join_into(space, to, from); });
    }
    *this = resized;
  }
  void resize(WEFT_IMPL_EXTENT_PARAMETERS) { resize(view_alloc(), WEFT_IMPL_EXTENT_ARGUMENTS); }

  // Gives it new extents, with or without `view_alloc` options, and sets the elements to the identity. With the same
  // extents it keeps its memory and goes on sharing it, and `WithoutInitializing` then leaves the elements alone.
  template <impl::AllocationArgument Argument>
  void realloc(const Argument& argument, WEFT_IMPL_EXTENT_PARAMETERS) {
    const Layout layout = original_view_type::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS);
    const auto options = impl::options_to_replace(argument, first_, layout);
    const Mapping mapping = checked_mapping(options.label, layout);
    if (!impl::has_layout(first_, layout)) {
      *this = ScatterView();
      allocate(options, mapping);
    } else if constexpr (decltype(options)::initializes) {
      impl::on_instance_of<execution_space>("weft::realloc", options, [&](const auto& space) { reset(space); });
    }
  }
  void realloc(WEFT_IMPL_EXTENT_PARAMETERS) { realloc(view_alloc(), WEFT_IMPL_EXTENT_ARGUMENTS); }

 private:
  static Mapping checked_mapping(std::string_view label, const Layout& layout) {
    impl::check_extents<typename original_view_type::impl_extents>(label, layout.dimension);
    impl::span_in_bytes(label, Mapping(layout).shape(), sizeof(T));
    return Mapping(layout);
  }

  template <class Options>
  void attach([[maybe_unused]] Options options, const original_view_type& view) {
    if constexpr (!is_duplicated) {
      first_ = view;
      block_copies_ = {first_.data(), first_.span()};
    } else if (view.is_allocated()) {
      options.label = "duplicated_" + view.label();
      Layout packed = view.layout();
      if constexpr (Layout::is_extent_constructible) packed.stride = impl::unspecified;
      else packed = Mapping(view.impl_mapping().shape().packed()).layout();
      allocate(options, Mapping(packed));
    }
  }

  template <class Options>
  void allocate(const Options& options, const Mapping& mapping) {
    std::size_t pitch = impl::span_in_bytes(options.label, mapping.shape(), sizeof(T)) / sizeof(T);
    impl::AllocationOptions<typename Options::instance_type, void, false, false> uninitialized(options.label);
    uninitialized.instance = options.instance;
    impl::require_running("the allocation of", options.label);
    std::size_t copies = 1;
    if constexpr (has_copy_per_thread) {
      // No two threads share a pair of cache lines, which processors fetch together.
      pitch = impl::round_up(pitch, impl::divide_up(std::size_t{128}, sizeof(T)));
      copies = impl::host_slot_count();
      spare_is_used_ = View<unsigned, HostSpace>(view_alloc(options.label, WithoutInitializing));
    }
    const View<T**, LayoutRight, device_type> all(uninitialized, copies + (has_copy_per_thread ? 1 : 0), pitch);
    first_ = original_view_type(all.impl_owner(), all.data(), mapping);
    block_copies_ = {first_.data(), first_.span()};
    pitch_ = pitch;
    copies_ = copies;
    impl::on_instance_of<execution_space>("weft::ScatterView", options, [&](const auto& space) { reset(space); });
  }

  template <class Instance>
  void reset_from(const Instance& instance, std::size_t first_copy) const {
    static_assert(is_execution_space_v<Instance>, "weft::ScatterView::reset: the argument must be an execution space");
    if (!is_allocated()) return;
    const T identity = Operation::template identity<T>();
    if constexpr (has_copy_per_thread) {
      const auto reset = [first_copy, identity](const Instance& on, const ScatterView& self) {
        const Flat copies(self.first_.data() + first_copy * self.pitch_, (self.copies_ - first_copy) * self.pitch_);
        weft::deep_copy(on, copies, identity);
        self.spare_is_used_() = 0;
      };
      impl::ordered_call(instance, "weft::ScatterView::reset", impl::Replay::dispatched, reset, this);
    } else if (first_copy == 0) {
      weft::deep_copy(instance, first_, identity);
    }
  }

  // `from` is all or part of the first copy.
  template <class Instance>
  void join_into(const Instance& instance, const impl::RawArray& to, const impl::RawArray& from) const {
    const auto join = [to, from](const Instance& on, const ScatterView& self) { self.join_now(on, to, from); };
    constexpr impl::Replay replay = has_copy_per_thread ? impl::Replay::dispatched : impl::Replay::captured;
    impl::ordered_call(instance, "weft::ScatterView::contribute", replay, join, this);
  }

  template <class Instance>
  void join_now(const Instance& instance, const impl::RawArray& to, impl::RawArray from) const {
    std::size_t count = copies_;
    if constexpr (has_copy_per_thread) count += spare_is_used_();
    if (to.data == from.data) {
      from.data = first_.data() + pitch_;
      --count;
    }
    impl::join_copies<T, Operation, execution_space::impl_is_gpu>(instance, to, from, count, pitch_);
  }

  original_view_type first_;  // it owns the other copies, and the spare after them
  std::size_t pitch_ = 0;     // elements from one copy to the next
  std::size_t copies_ = 1;
  View<unsigned, HostSpace> spare_is_used_;
  std::conditional_t<asks_for_block_copies, impl::BlockCopyRequest, impl::NoBlockCopies> block_copies_;
};

// Whether `T` is a ScatterView.
template <class T>
inline constexpr bool is_scatter_view_v = impl::is_specialization_of<T, ScatterView>;
template <class T>
struct is_scatter_view : std::bool_constant<is_scatter_view_v<T>> {};

namespace impl {

// A `void` option is the best for the View's execution space.
template <class AnyView, class Operation, class Duplication, class Contribution>
struct ScatterViewFor {
  using Space = typename AnyView::execution_space;
  using Copies = std::conditional_t<std::is_void_v<Duplication>, default_duplication_t<Space>, Duplication>;
  using Updates = std::conditional_t<std::is_void_v<Contribution>, default_contribution_t<Space, Copies>, Contribution>;
  using type = ScatterView<typename AnyView::data_type, typename AnyView::array_layout, typename AnyView::device_type,
                           Operation, Copies, Updates>;
};

}  // namespace impl

// A ScatterView for `view`, with its data type, layout and space. A `void` option is the default for that space.
template <class Operation = ScatterSum, class Duplication = void, class Contribution = void, class Data,
          class... Properties>
auto create_scatter_view(const View<Data, Properties...>& view) {
  return typename impl::ScatterViewFor<View<Data, Properties...>, Operation, Duplication, Contribution>::type(view);
}

// A ScatterView for `view`, with the operation given as an object: `create_scatter_view(ScatterMax(), view)`.
template <class Operation, class Data, class... Properties>
auto create_scatter_view(Operation /*tag*/, const View<Data, Properties...>& view) {
  return weft::create_scatter_view<Operation>(view);
}

// A ScatterView for `view`, with all three options given as objects.
template <class Operation, class Duplication, class Contribution, class Data, class... Properties>
auto create_scatter_view(Operation /*tag*/, Duplication /*tag*/, Contribution /*tag*/,
                         const View<Data, Properties...>& view) {
  return weft::create_scatter_view<Operation, Duplication, Contribution>(view);
}

// Joins the contributions of `from` into `to`, and keeps them; see `ScatterView::contribute_into`. It waits for earlier
// work, and is complete on return.
template <class Data, class... Properties, class... Arguments>
void contribute(const View<Data, Properties...>& to, const ScatterView<Arguments...>& from) {
  from.contribute_into(to);
}

// Joins the contributions of `from` into `to`, in order on `space`, and keeps them.
template <class Space, class Data, class... Properties, class... Arguments>
  requires is_execution_space_v<Space>
void contribute(const Space& space, const View<Data, Properties...>& to, const ScatterView<Arguments...>& from) {
  from.contribute_into(space, to);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
