// A View, its mirror on the host, and a record of which is newer.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <type_traits>
#include <weft/Base/KokkosRules.hpp>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/MemberResize.hpp>
#include <weft/Containers/Support/SyncFlags.hpp>
#include <weft/Core.hpp>

namespace weft {

// A View on the device, its mirror on the host, and a mark that says which is newer. It takes a View's template
// arguments. Copies and slices share the elements and the mark; use the mark from one host thread at a time.
//
// If the host reaches the memory, both sides are one buffer, and marking both is no error. In `HostSpace` nothing then
// needs a sync; in shared and pinned memory only the host does, which waits for the GPU.
template <class DataType, class... Properties>
class DualView : public ViewTraits<DataType, Properties...>,
                 public Kokkos::WeftLookupTag<DualView<DataType, Properties...>> {
  using Side = impl::DualSide;

 public:
  // The `ViewTraits` of the device's side.
  using traits = ViewTraits<DataType, Properties...>;
  using typename traits::array_layout;
  using typename traits::const_data_type;
  using typename traits::device_type;

  // The View of the device's side.
  using t_dev = View<DataType, Properties...>;
  // The View of the host's side.
  using t_host = typename t_dev::host_mirror_type;
  // `t_dev` with const elements.
  using t_dev_const = View<const_data_type, Properties...>;
  // The `host_mirror_type` of `t_dev_const`, so its elements are not const.
  using t_host_const = typename t_dev_const::host_mirror_type;
  // `t_dev` with const elements and `RandomAccess`.
  using t_dev_const_randomread = View<const_data_type, array_layout, device_type, MemoryRandomAccess>;
  // The `host_mirror_type` of `t_dev_const_randomread`, so it has neither const nor that trait.
  using t_host_const_randomread = typename t_dev_const_randomread::host_mirror_type;
  // That side's View, `Unmanaged`.
  using t_dev_um = View<DataType, array_layout, device_type, MemoryUnmanaged>;
  using t_host_um = View<typename t_host::data_type, array_layout, typename t_host::device_type, MemoryUnmanaged>;
  // That side's View, `Unmanaged` and with const elements.
  using t_dev_const_um = View<const_data_type, array_layout, device_type, MemoryUnmanaged>;
  using t_host_const_um = View<const_data_type, array_layout, typename t_host::device_type, MemoryUnmanaged>;
  // `t_dev` with const elements, `Unmanaged` and `RandomAccess`.
  using t_dev_const_randomread_um =
      View<const_data_type, array_layout, device_type, MemoryTraits<Unmanaged | RandomAccess>>;
  // The same type as `t_host_const_randomread`.
  using t_host_const_randomread_um = typename t_dev_const_randomread::host_mirror_type;
  // The type of `modified_flags`.
  using t_modified_flags = impl::SyncFlags;

  // The number of dimensions, written `rank` or `rank()`.
  static constexpr impl::Count<traits::rank> rank{};
  static constexpr bool impl_resizes_itself = true;

 private:
  static constexpr bool is_one_buffer = impl::host_reaches(traits::memory_space::impl_kind);
  static constexpr bool is_host_only = !impl::gpu_reaches(traits::memory_space::impl_kind);

  // In HostSpace, only another execution space than its own names the host's side.
  template <class Space>
  static constexpr bool names_device =
      is_host_only ? is_memory_space_v<Space> ||
                         std::is_same_v<typename Space::execution_space, typename traits::execution_space>
                   : Space::execution_space::impl_is_gpu;
  template <class Space>
  static constexpr Side side_of = names_device<Space> ? Side::device : Side::host;

  template <class Member>
  using Accessed = std::conditional_t<impl::follows_kokkos_4, Member, const Member&>;

 public:
  t_dev d_view;                     // the device's side
  t_host h_view;                    // the host's side
  t_modified_flags modified_flags;  // called with 0 for the host or 1 for the device, it gives 1 if that side is marked

  // Has no elements on either side.
  constexpr DualView() = default;

  // Allocates both sides with those extents, as a View's constructor does. Neither side is marked.
  template <impl::LabelOrOptions<typename t_dev::pointer_type> Options>
  DualView(const Options& label_or_options, WEFT_IMPL_EXTENT_PARAMETERS) {
    allocate(impl::as_options(label_or_options), t_dev::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }

  // Allocates both sides with that layout, as a View's constructor does. Neither side is marked.
  template <impl::LabelOrOptions<typename t_dev::pointer_type> Options>
  DualView(const Options& label_or_options, const array_layout& layout) {
    allocate(impl::as_options(label_or_options), layout);
  }

  // Shares two Views, which must hold the same values. They may be two buffers even where one would do. Throws if their
  // extents differ.
  DualView(const t_dev& device, const t_host& host) : d_view(device), h_view(host) {
    impl::require_equal_extents("a DualView", impl::array_of(device), impl::array_of(host));
    modified_flags = is_one_buffer && device.data() != host.data() ? impl::SyncFlags::make(true) : new_flags();
  }

  // Shares the elements and the mark of `other`, whose Views must convert to these.
  template <class OtherData, class... OtherProperties>
    requires impl::is_convertible_view<traits, ViewTraits<OtherData, OtherProperties...>>
  WEFT_FUNCTION DualView(const DualView<OtherData, OtherProperties...>& other)
      : d_view(other.d_view), h_view(other.h_view), modified_flags(other.modified_flags) {}

  // Is `subview(other, first, rest...)`.
  template <class OtherData, class... OtherProperties, class First, class... Rest>
  WEFT_FUNCTION DualView(const DualView<OtherData, OtherProperties...>& other, First first, Rest... rest)
      : d_view(weft::subview(other.d_view, first, rest...)),
        h_view(weft::subview(other.h_view, first, rest...)),
        modified_flags(other.modified_flags.for_slice()) {}

  // That side's View, whether or not it is up to date.
  WEFT_FUNCTION Accessed<t_host> view_host() const { return h_view; }
  WEFT_FUNCTION Accessed<t_dev> view_device() const { return d_view; }

  // The View of the side on which `Space` works, whether or not it is up to date. `Space` is an execution space, a
  // memory space or a Device.
  template <class Space>
  WEFT_FUNCTION auto view() const {
    static_assert(!is_host_only || !Space::execution_space::impl_is_gpu,
                  "weft::DualView::view: that space reaches neither side of a DualView in HostSpace");
    if constexpr (side_of<Space> == Side::device) return d_view;
    else return h_view;
  }

  // 1 if `Space` works on the device's side and 0 if on the host's; -1 for any DualView in `HostSpace`.
  template <class Space>
  static constexpr int get_device_side() {
    return is_host_only ? -1 : static_cast<int>(side_of<Space>);
  }

  // Marks that side as the newer; `Space` picks the one that it works on. If the other side is marked, it throws and
  // changes nothing.
  void modify_host() { modify_on<Side::host>(); }
  void modify_device() { modify_on<Side::device>(); }
  template <class Space>
  void modify() {
    modify_on<side_of<Space>>();
  }

  // Forgets the mark, and copies nothing.
  void clear_sync_state() const {
    modified_flags.clear();
    WEFT_IMPL_TELL_CHECKER(twins_reconciled(d_view.data()));
  }

  // Whether the other side is newer than that one; `Space` picks the one that it works on.
  bool need_sync_host() const { return is_stale(Side::host); }
  bool need_sync_device() const { return is_stale(Side::device); }
  template <class Space>
  bool need_sync() const {
    return is_stale(side_of<Space>);
  }

  // Brings that side up to date if the other is marked, and clears the mark; `Space` picks the one that it works on.
  // The copy is ordered on the instance, or without one after all earlier work, and is complete on return. A slice also
  // copies whatever other slices have marked. A graph cannot record a sync that depends on the mark.
  template <class... Instance>
  void sync_host(const Instance&... instance) const {
    sync_to(Side::host, instance...);
  }
  template <class... Instance>
  void sync_device(const Instance&... instance) const {
    sync_to(Side::device, instance...);
  }
  template <class Space, class... Instance>
  void sync(const Instance&... instance) const {
    sync_to(side_of<Space>, instance...);
  }

  // Gives both sides new extents, with or without `view_alloc` options. Each keeps the elements that remain, and the
  // newer stays the newer. If it throws, nothing is lost. Unless the extents are the same, earlier copies keep the old
  // elements and a mark of their own.
  template <impl::AllocationArgument Options>
  void resize(const Options& options, const array_layout& layout) {
    resize_to(options, impl::normalized<typename traits::impl_extents>(layout));
  }
  template <impl::AllocationArgument Options>
  void resize(const Options& options, WEFT_IMPL_EXTENT_PARAMETERS) {
    resize_to(options, t_dev::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }
  void resize(const array_layout& layout) { resize(view_alloc(), layout); }
  void resize(WEFT_IMPL_EXTENT_PARAMETERS) { resize(view_alloc(), WEFT_IMPL_EXTENT_ARGUMENTS); }

  // Gives both sides new extents, with or without `view_alloc` options. It keeps no elements, and leaves the sides in
  // sync. With the same extents, copies go on sharing its memory.
  template <impl::AllocationArgument Options>
  void realloc(const Options& options, const array_layout& layout) {
    realloc_to(options, impl::normalized<typename traits::impl_extents>(layout));
  }
  template <impl::AllocationArgument Options>
  void realloc(const Options& options, WEFT_IMPL_EXTENT_PARAMETERS) {
    realloc_to(options, t_dev::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }
  void realloc(const array_layout& layout) { realloc(view_alloc(), layout); }
  void realloc(WEFT_IMPL_EXTENT_PARAMETERS) { realloc(view_alloc(), WEFT_IMPL_EXTENT_ARGUMENTS); }

  // Whether both sides have memory.
  WEFT_FUNCTION constexpr bool is_allocated() const { return d_view.is_allocated() && h_view.is_allocated(); }

  // What the device's View gives for the same call.
  WEFT_FUNCTION constexpr std::size_t span() const { return d_view.span(); }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return d_view.span_is_contiguous(); }
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* strides) const {
    d_view.stride(strides);
  }
  template <impl::Index Dimension>
  WEFT_FUNCTION constexpr std::size_t extent(Dimension d) const {
    return d_view.extent(d);
  }
  template <impl::Index Dimension>
  WEFT_FUNCTION constexpr int extent_int(Dimension d) const {
    return d_view.extent_int(d);
  }

 private:
  static impl::SyncFlags new_flags() { return is_host_only ? impl::SyncFlags() : impl::SyncFlags::make(); }

  impl::DualRegion region() const {
    return {impl::array_of(h_view), impl::array_of(d_view), h_view.impl_owner(), d_view.impl_owner()};
  }

  void note_sides() const {
    if constexpr (impl::sim::has_checks && !is_one_buffer) {
      using Twinning = impl::sim::Twinning;
      if (need_sync_device()) impl::note_twins(h_view, d_view, Twinning::dual_view);
      else impl::note_twins(d_view, h_view, need_sync_host() ? Twinning::dual_view : Twinning::dual_view_in_sync);
    }
  }

  bool has_two_buffers() const { return !is_one_buffer || modified_flags.is_split(); }
  bool keeps_flags() const { return !is_host_only || modified_flags.is_split(); }

  // In one buffer only a GPU's writes can be outstanding, and syncing waits for them.
  template <Side Which>
  void modify_on() {
    if (has_two_buffers() || (!is_host_only && Which == Side::device)) modified_flags.modify(Which, region());
  }

  bool is_stale(Side side) const {
    return keeps_flags() && modified_flags.is_modified(side == Side::host ? Side::device : Side::host);
  }

  void sync_to(Side side) const {
    if (is_stale(side)) modified_flags.sync(region(), nullptr);
  }

  template <class Space>
  void sync_to(Side side, const Space& instance) const {
    static_assert(is_execution_space_v<Space>, "weft::DualView::sync: the argument must be an execution space");
    if (keeps_flags() && is_initialized())
      impl::refuse_if_recording(instance.impl_internal(), "the sync of a DualView, which depends on its flags,");
    if (!is_stale(side)) return;
    impl::require_running("the sync of", d_view.impl_owner().label());
    modified_flags.sync(region(), &instance.impl_internal());
  }

  // The host's side is ordered on the host, so that it waits for no GPU.
  template <class Options>
  static auto host_options(const Options& options) {
    using Instance = std::conditional_t<Options::has_instance, DefaultHostExecutionSpace, impl::NoInstance>;
    return impl::AllocationOptions<Instance, void, Options::initializes, Options::is_sequential>(options.label);
  }

  // Elements that only the host can construct reach the device bit for bit.
  t_dev upload(const std::string& label, const t_host& host) const {
    const typename t_dev::non_const_type device(view_alloc(label, WithoutInitializing), host.layout());
    weft::deep_copy(device, host);
    return device;
  }

  template <class Options>
  void allocate(const Options& options, const array_layout& layout) {
    if constexpr (is_one_buffer) {
      h_view = typename t_dev::non_const_type(options, layout);
      d_view = h_view;
    } else {
      h_view = t_host(host_options(options), layout);
      if constexpr (Options::is_sequential) d_view = upload(options.label, h_view);
      else d_view = typename t_dev::non_const_type(options, layout);
    }
    modified_flags = new_flags();
    note_sides();
  }

  // Copies that were made earlier keep the old elements, so they keep the old flags too.
  template <class Argument>
  void resize_to(const Argument& argument, const array_layout& layout) {
    const auto options = impl::options_to_replace(argument, d_view, layout);
    if (impl::has_layout(d_view, layout)) return;
    constexpr bool uploads = !is_one_buffer && decltype(options)::is_sequential;
    if constexpr (uploads) sync_host();

    DualView resized(*this);
    if constexpr (!is_one_buffer) impl::resize(host_options(options), resized.h_view, layout);
    else if (need_sync_device()) resized.d_view = h_view;  // two buffers become one
    if constexpr (uploads) resized.d_view = upload(options.label, resized.h_view);
    else impl::resize(options, resized.d_view, layout);
    if constexpr (is_one_buffer) resized.h_view = resized.d_view;

    resized.modified_flags = new_flags();
    if (need_sync_host()) resized.modify_device();
    if (need_sync_device()) resized.modify_host();
    *this = resized;
    note_sides();
  }

  template <class Options>
  void realloc_in_place(const Options& options, const array_layout& layout) {
    // The flags of a slice also stand for elements that it does not have.
    if (modified_flags.is_slice()) sync_to(need_sync_host() ? Side::host : Side::device);
    if (has_two_buffers()) impl::realloc(host_options(options), h_view, layout);
    if constexpr (!is_one_buffer && Options::is_sequential) weft::deep_copy(d_view, h_view);
    else impl::realloc(options, d_view, layout);
    if constexpr (is_one_buffer)
      if (!has_two_buffers()) h_view = d_view;
    clear_sync_state();
  }

  // A size that can never be had is refused first. Then the old memory goes, to make room.
  template <class Argument>
  void realloc_to(const Argument& argument, const array_layout& layout) {
    const auto options = impl::options_to_replace(argument, d_view, layout);
    if constexpr (std::is_copy_assignable_v<typename traits::value_type>)
      if (impl::has_layout(d_view, layout)) return realloc_in_place(options, layout);
    impl::span_in_bytes(options.label, typename t_dev::impl_mapping_type(layout).shape(),
                        sizeof(typename traits::value_type));
    *this = DualView();
    *this = DualView(options, layout);
  }
};

// Whether `T` is a DualView.
template <class T>
inline constexpr bool is_dual_view_v = impl::is_specialization_of<T, DualView>;
template <class T>
struct is_dual_view : std::bool_constant<is_dual_view_v<T>> {};

// A DualView of the same slice of both sides. It shares the elements and the mark of `whole`.
template <class DataType, class... Properties, class... Slices>
WEFT_FUNCTION auto subview(const DualView<DataType, Properties...>& whole, Slices... slices) {
  using Part = Subview<View<DataType, Properties...>, Slices...>;
  using Result = DualView<typename Part::data_type, typename Part::array_layout, typename Part::device_type,
                          typename Part::memory_traits>;
  return Result(whole, slices...);
}

namespace impl {

// `to` is synced first, since it may be a slice whose flags also stand for other elements.
template <class To, class From, class... Instance>
void copy_newer_side(To& to, const From& from, const Instance&... instance) {
  if (from.need_sync_device()) {
    to.sync_host(instance...);
    weft::deep_copy(instance..., to.h_view, from.h_view);
    to.modify_host();
  } else {
    to.sync_device(instance...);
    weft::deep_copy(instance..., to.d_view, from.d_view);
    to.modify_device();
  }
}

}  // namespace impl

// Copies the newer side of `from`, or else the device's, to the same side of `to`, and marks that. It waits as a
// `deep_copy` of Views does.
template <class ToData, class... ToProperties, class FromData, class... FromProperties>
void deep_copy(DualView<ToData, ToProperties...>& to, const DualView<FromData, FromProperties...>& from) {
  impl::copy_newer_side(to, from);
}

// Copies the newer side of `from`, or else the device's, to the same side of `to`, and marks that. The copy is ordered
// on `space`.
template <class Space, class ToData, class... ToProperties, class FromData, class... FromProperties>
  requires is_execution_space_v<Space>
void deep_copy(const Space& space, DualView<ToData, ToProperties...>& to,
               const DualView<FromData, FromProperties...>& from) {
  impl::copy_newer_side(to, from, space);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
