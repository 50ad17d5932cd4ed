// An array of rank 1 that grows and shrinks by chunks, so that its elements never move.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/Subscript.hpp>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

// A DynamicView's table has its size, then the address of each chunk.
union ChunkSlot {
  std::size_t size;
  void* chunk;
};

// The host's copy of that table, and the owners of the chunks.
struct ChunkRecord : SharedRecord {
  std::vector<ChunkSlot> table = {ChunkSlot{0}};
  std::vector<ViewOwner> owners;
  bool initializes = true;
};

}  // namespace impl

// An array of rank 1 that the host grows and shrinks, up to a limit, while its elements stay where they are. `DataType`
// is `T*`, and the properties are those of a View. Copies share the elements and the size.
template <class DataType, class... Properties>
class DynamicView : public ViewTraits<DataType, Properties...> {
 public:
  // The `ViewTraits` of the template's arguments.
  using traits = ViewTraits<DataType, Properties...>;
  using typename traits::device_type;
  using typename traits::value_type;
  // A pointer and a reference to an element.
  using pointer_type = value_type*;
  using reference_type = value_type&;

  static_assert(traits::rank == 1 && traits::rank_dynamic == 1, "weft::DynamicView: the data type must be T*");

  // This type, with a Device as its only property.
  using uniform_type = DynamicView<DataType, device_type>;
  using array_type = uniform_type;
  // `uniform_type` with const elements.
  using const_type = DynamicView<typename traits::const_data_type, device_type>;
  // `uniform_type` with elements that are not const.
  using non_const_type = DynamicView<typename traits::non_const_data_type, device_type>;
  // What `create_mirror` returns: a DynamicView in memory that the host reaches.
  using host_mirror_type =
      std::conditional_t<traits::is_hostspace, DynamicView<typename traits::non_const_data_type, Properties...>,
                         DynamicView<typename traits::non_const_data_type, typename traits::host_mirror_space>>;
  using HostMirror = host_mirror_type;
  // The memory space of the elements.
  using device_space = typename traits::memory_space;
  // The memory space of a mirror's elements.
  using host_space = typename traits::host_mirror_space::memory_space;

  // The execution space, paired with `AnonymousSpace`.
  using uniform_device = Device<typename traits::execution_space, AnonymousSpace>;
  // Other names for `uniform_type`, and with `const` for `const_type`.
  using uniform_const_type = const_type;
  using uniform_runtime_type = uniform_type;
  using uniform_runtime_const_type = const_type;
  // This type on `uniform_device`; those with `const` have const elements.
  using uniform_nomemspace_type = DynamicView<DataType, uniform_device>;
  using uniform_const_nomemspace_type = DynamicView<typename traits::const_data_type, uniform_device>;
  using uniform_runtime_nomemspace_type = uniform_nomemspace_type;
  using uniform_runtime_const_nomemspace_type = uniform_const_nomemspace_type;

  // Always 1. `rank` may also be written `rank()`.
  static constexpr impl::Count<1> rank{};
  static constexpr int Rank = 1;
  // Indexing always gives a plain reference.
  static constexpr bool reference_type_is_lvalue_reference = true;

  // Is empty, and cannot grow.
  constexpr DynamicView() = default;

  // Starts empty, and can grow to `max_extent`. The chunk size is rounded up to a power of two, and the limit to whole
  // chunks. With `WithoutInitializing` among the options, new chunks are not initialised.
  template <impl::LabelOrOptions<pointer_type> Options>
  DynamicView(const Options& label_or_options, std::size_t min_chunk_size, std::size_t max_extent) {
    const auto options = impl::as_options(label_or_options);
    constexpr std::size_t most = PTRDIFF_MAX / 2;
    impl::checked_size("DynamicView", options.label, "its chunk size", min_chunk_size, most);
    impl::checked_size("DynamicView", options.label, "its largest extent", max_extent, most);
    shift_ = weft::countr_zero(weft::bit_ceil(min_chunk_size));
    table_ = Table(options.label, 1 + impl::divide_up(max_extent, chunk_size()));
    record_ = impl::SharedHandle(new impl::ChunkRecord);
    record().initializes = options.initializes;
  }

  // Shares the elements and the size of `other`. It may add const, as a View's conversion does.
  template <class OtherData, class... OtherProperties>
    requires impl::is_convertible_view<traits, ViewTraits<OtherData, OtherProperties...>>
  WEFT_FUNCTION DynamicView(const DynamicView<OtherData, OtherProperties...>& other)
      : table_(other.table_), record_(other.record_), shift_(other.shift_) {}

  // The element at `index`, which must be below `size()`. Any further indices must be 0.
  template <impl::Index Index, impl::Index... Zeros>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Index index, Zeros... /*zeros*/) const {
    const std::size_t i = impl::Subscript<std::size_t>(index);
#ifdef WEFT_ENABLE_BOUNDS_CHECK
    impl::check_bounds(table_.impl_owner(), typename Chunk::impl_mapping_type(Chunk::impl_layout(size())),
                       table_.data(), i);
#endif
    return static_cast<pointer_type>(table_(1 + (i >> shift_)).chunk)[i & (chunk_size() - 1)];
  }

  // Sets the size to `n`, by adding or freeing whole chunks; every copy sees it. For the host; it waits for earlier
  // work. If it throws, as it does past the limit, nothing has changed.
  void resize_serial(std::size_t n) const {
    impl::checked_size("DynamicView", label(), "its size", n, impl_max_extent());
    if (!table_.is_allocated()) return;
    impl::between_fences<typename traits::execution_space>("weft::DynamicView::resize_serial", [&](const auto& space) {
      impl::ChunkRecord& state = record();
      const std::size_t before = state.owners.size();
      const std::size_t after = impl::divide_up(n, chunk_size());
      std::vector<Chunk> added;
      for (std::size_t c = before; c < after; ++c)
        added.push_back(state.initializes ? Chunk(view_alloc(label(), space), chunk_size())
                                          : Chunk(view_alloc(label(), space, WithoutInitializing), chunk_size()));
      state.owners.resize(after);
      state.table.resize(1 + after);
      for (std::size_t c = before; c < after; ++c) {
        state.owners[c] = added[c - before].impl_owner();
        state.table[1 + c].chunk = added[c - before].data();
      }
      state.table[0].size = n;
      upload(space, 0, 1);
      if (after > before) upload(space, 1 + before, 1 + after);
    });
  }

  // The number of elements, as the last `resize_serial` of any copy left it.
  WEFT_FUNCTION std::size_t size() const noexcept {
    std::size_t result = 0;
    if (table_.is_allocated()) {
      WEFT_IF_ON_HOST((result = record().table[0].size;))
      WEFT_IF_ON_DEVICE((result = table_(0).size;))
    }
    return result;
  }

  // The number of elements in a chunk, which is a power of two.
  WEFT_FUNCTION std::size_t chunk_size() const noexcept { return std::size_t{1} << shift_; }

  // The most chunks that it may have.
  WEFT_FUNCTION std::size_t chunk_max() const noexcept { return table_.is_allocated() ? table_.size() - 1 : 0; }

  // The number of elements that its chunks have room for now.
  WEFT_FUNCTION std::size_t allocation_extent() const noexcept { return impl::round_up(size(), chunk_size()); }

  // Whether it has any element.
  WEFT_FUNCTION bool is_allocated() const { return size() > 0; }

  // `size()` for dimension 0, and otherwise 1; as a `size_t` or an `int`.
  template <impl::Index Dimension>
  WEFT_FUNCTION std::size_t extent(Dimension d) const {
    return d == 0 ? size() : 1;
  }
  template <impl::Index Dimension>
  WEFT_FUNCTION int extent_int(Dimension d) const {
    return static_cast<int>(extent(d));
  }

  // Every stride is 0, since the elements are not evenly spaced.
  template <impl::Index Dimension>
  WEFT_FUNCTION constexpr std::size_t stride(Dimension /*d*/) const {
    return 0;
  }
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* strides) const {
    *strides = 0;
  }
  WEFT_IMPL_NUMBERED_STRIDES

  // Always 0, since the chunks form no one span.
  WEFT_FUNCTION constexpr std::size_t span() const { return 0; }

  // Always false.
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return false; }

  // Always null, since the elements have no one address.
  WEFT_FUNCTION constexpr pointer_type data() const { return nullptr; }

  // How many DynamicViews share the elements.
  WEFT_FUNCTION int use_count() const { return table_.use_count(); }

  // The label that it was made with. For the host.
  std::string label() const { return table_.label(); }

  std::size_t impl_max_extent() const { return chunk_max() << shift_; }

  // The label and the size, for checks. Its address is not that of the elements.
  impl::RawArray impl_outline() const {
    impl::RawArray outline = impl::array_of(table_);
    outline.shape.extent[0] = size();
    return outline;
  }

  // Elements [first, last), which lie in one chunk.
  View<DataType, device_type> impl_piece(std::size_t first, std::size_t last) const {
    impl::keep_if_recording(record().owners[first >> shift_].allocation());
    const auto chunk = static_cast<pointer_type>(record().table[1 + (first >> shift_)].chunk);
    return View<DataType, device_type>(chunk + first % chunk_size(), last - first);
  }

 private:
  template <class, class...>
  friend class DynamicView;

  using Table = View<impl::ChunkSlot*, device_type>;
  using Chunk = View<typename traits::non_const_data_type, device_type>;

  impl::ChunkRecord& record() const { return *static_cast<impl::ChunkRecord*>(record_.get()); }

  template <class Space>
  void upload(const Space& space, std::size_t first, std::size_t last) const {
    weft::deep_copy(space, weft::subview(table_, weft::make_pair(first, last)),
                    View<impl::ChunkSlot*, HostSpace>(&record().table[first], last - first));
  }

  Table table_;
  impl::SharedHandle record_;
  int shift_ = 0;
};

// Whether `T` is a DynamicView.
template <class T>
inline constexpr bool is_dynamic_view_v = impl::is_specialization_of<T, DynamicView>;
template <class T>
struct is_dynamic_view : std::bool_constant<is_dynamic_view_v<T>> {};

namespace impl {

template <class To, class From>
concept ChunkedCopy = (is_dynamic_view_v<To> && (is_dynamic_view_v<From> || is_view_v<From>)) ||
                      (is_view_v<To> && is_dynamic_view_v<From>);

template <class AnyArray>
std::size_t longest_piece(const AnyArray& array) {
  if constexpr (is_view_v<AnyArray>) return array.size();
  else return array.chunk_size();
}

template <class AnyArray>
auto piece_of(const AnyArray& array, std::size_t first, std::size_t last) {
  if constexpr (is_view_v<AnyArray>) return weft::subview(array, weft::make_pair(first, last));
  else return array.impl_piece(first, last);
}

// A mirror in the space that `Where` names, else on the host.
template <class Source, class Where>
struct DynamicMirror {
  using Host = typename Source::host_mirror_type;
  using Flat = mirror_t<typename decltype(mirror_request(std::declval<Where>()))::space,
                        View<typename Source::data_type, typename Source::device_type>>;
  using type = std::conditional_t<std::is_same_v<typename Flat::device_type, typename Host::device_type>, Host,
                                  DynamicView<typename Source::non_const_data_type, typename Flat::device_type>>;
};
template <class Source, class Where>
using dynamic_mirror_t = typename DynamicMirror<Source, Where>::type;

template <class Mirror, class Source>
Mirror shaped_like(const Source& source, const std::string& label) {
  Mirror mirror(label, source.chunk_size(), source.impl_max_extent());
  mirror.resize_serial(source.size());
  return mirror;
}

}  // namespace impl

// Copies between a DynamicView and another, or a View of rank 1, the indices that both have. It is ordered on `space`.
template <class Space, class To, class From>
  requires(is_execution_space_v<Space> && impl::ChunkedCopy<To, From>)
void deep_copy(const Space& space, const To& to, const From& from) {
  const std::size_t n = impl::lesser(to.size(), from.size());
  // Chunk sizes are powers of two, so the smaller divides the larger.
  const std::size_t step = impl::lesser(impl::longest_piece(to), impl::longest_piece(from));
  for (std::size_t first = 0; first < n; first += step) {
    const std::size_t last = impl::lesser(n, first + step);
    weft::deep_copy(space, impl::piece_of(to, first, last), impl::piece_of(from, first, last));
  }
}

// Copies between a DynamicView and another, or a View of rank 1, the indices that both have. It waits for earlier work,
// and is complete on return.
template <class To, class From>
  requires impl::ChunkedCopy<To, From>
void deep_copy(const To& to, const From& from) {
  impl::between_fences<impl::copy_space_t<To, From>>("weft::deep_copy",
                                                     [&](const auto& space) { weft::deep_copy(space, to, from); });
}

// A new DynamicView with the size, chunk size and limit of `source`, but not its contents: in the space that the first
// argument names, or else on the host.
template <impl::MirrorArgument Where, class Data, class... Properties>
auto create_mirror(const Where& /*where*/, const DynamicView<Data, Properties...>& source) {
  return impl::shaped_like<impl::dynamic_mirror_t<DynamicView<Data, Properties...>, Where>>(source,
                                                                                            source.label() + "_mirror");
}
template <class Data, class... Properties>
auto create_mirror(const DynamicView<Data, Properties...>& source) {
  return weft::create_mirror(view_alloc(), source);
}

// `source` itself if it converts to the type of its mirror, and otherwise `create_mirror` of it.
template <impl::MirrorArgument Where, class Data, class... Properties>
auto create_mirror_view(const Where& where, const DynamicView<Data, Properties...>& source) {
  using Mirror = impl::dynamic_mirror_t<DynamicView<Data, Properties...>, Where>;
  if constexpr (std::is_convertible_v<decltype(source), Mirror>) return Mirror(source);
  else return weft::create_mirror(where, source);
}
template <class Data, class... Properties>
auto create_mirror_view(const DynamicView<Data, Properties...>& source) {
  return weft::create_mirror_view(view_alloc(), source);
}

// The same call for a DynamicView, in the memory of that space. The flag has no effect.
template <class Space, class Data, class... Properties>
auto create_mirror(impl::WithoutInitializingTag flag, const Space& /*space*/,
                   const DynamicView<Data, Properties...>& source) {
  return weft::create_mirror(view_alloc(flag, typename Space::memory_space()), source);
}
template <class Space, class Data, class... Properties>
auto create_mirror_view(impl::WithoutInitializingTag flag, const Space& /*space*/,
                        const DynamicView<Data, Properties...>& source) {
  return weft::create_mirror_view(view_alloc(flag, typename Space::memory_space()), source);
}

// As `create_mirror_view` of a DynamicView, and the result has the contents of `source` on return.
template <impl::MirrorArgument Where, class Data, class... Properties>
auto create_mirror_view_and_copy(const Where& where, const DynamicView<Data, Properties...>& source,
                                 const std::string& label = {}) {
  using Mirror = decltype(weft::create_mirror_view(where, source));
  if constexpr (std::is_convertible_v<decltype(source), Mirror>) return Mirror(source);
  else {
    auto mirror = impl::shaped_like<Mirror>(source, label.empty() ? source.label() + "_mirror" : label);
    weft::deep_copy(mirror, source);
    return mirror;
  }
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
