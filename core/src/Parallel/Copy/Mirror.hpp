// Mirrors: Views with the extents and strides of another, in memory that a given space (or the host) can reach.
//
// The arguments before the source are a space, `WithoutInitializing` or both; or one `view_alloc(...)`.
#pragma once

#include <type_traits>
#include <weft/Parallel/Copy/DeepCopy.hpp>

namespace weft {
namespace impl {

// A mirror's options and, unless void, the space that it is for.
template <class Space, class Options>
struct MirrorRequest {
  using space = Space;
  Options options;
};

template <class... Arguments>
auto mirror_request(const Arguments&... arguments) {
  if constexpr ((AllocationOptionSet<Arguments> || ...)) {
    using Options = std::common_type_t<Arguments...>;
    return MirrorRequest<typename Options::impl_memory, Options>{arguments...};
  } else {
    // A space given by itself says where, not in what order.
    using Options =
        AllocationOptions<NoInstance, void, !(std::is_same_v<Arguments, WithoutInitializingTag> || ...), false>;
    return MirrorRequest<first_match_t<is_space, void, Arguments...>, Options>{};
  }
}

template <class Space, class Source>
struct MirrorIn {
  using type = View<typename Source::non_const_data_type, typename Source::array_layout, typename Space::memory_space>;
};
template <class Source>
struct MirrorIn<void, Source> {
  using type = typename Source::host_mirror_type;
};
template <class Space, class Source>
using mirror_t = typename MirrorIn<Space, Source>::type;

template <class Space, class Source>
inline constexpr bool is_own_mirror =
    std::is_same_v<typename mirror_t<Space, Source>::memory_space, typename Source::memory_space>;

template <class Space, class Options, class Source>
auto new_mirror(MirrorRequest<Space, Options> request, const Source& source) {
  if (request.options.label.empty()) request.options.label = source.label() + "_mirror";
  return mirror_t<Space, Source>(request.options, source.layout());
}

template <class Options, class To, class From>
void copy_as_ordered(const Options& options, const To& to, const From& from) {
  if (from.is_allocated()) deep_copy_as_ordered(options, to, from);
}

template <class First, class Second>
void note_twins([[maybe_unused]] const First& first, [[maybe_unused]] const Second& second,
                [[maybe_unused]] sim::Twinning how) {
  using T = typename First::value_type;
  if constexpr (sim::has_checks && has_strides<First> && std::is_trivially_copyable_v<T> && !std::is_const_v<T>)
    sim::twins_made(array_of(first), array_of(second), how);
}

template <class Space, class Options, class Source>
auto mirror_view(const MirrorRequest<Space, Options>& request, const Source& source) {
  if constexpr (!is_own_mirror<Space, Source>) {
    auto mirror = new_mirror(request, source);
    if constexpr (sim::has_checks) note_twins(source, mirror, sim::Twinning::mirror);
    return mirror;
  } else if constexpr (!std::is_void_v<Space>) {
    return source;
  } else if constexpr (std::is_const_v<typename Source::value_type>) {
    // A host mirror can be written to, so it cannot be the source.
    auto mirror = new_mirror(request, source);
    copy_as_ordered(request.options, mirror, source);
    return mirror;
  } else {
    return typename Source::host_mirror_type(source);
  }
}

template <bool Initializes, class Space, class Given, class Source>
auto copied_mirror(const Given& given, std::string_view label, const Source& source) {
  AllocationOptions<typename Given::instance_type, void, Initializes, Given::is_sequential> options(
      label.empty() ? std::string_view(given.label) : label);
  options.instance = given.instance;
  auto mirror = new_mirror(MirrorRequest<Space, decltype(options)>{options}, source);
  copy_as_ordered(options, mirror, source);
  return mirror;
}

template <class T>
concept MirrorArgument = AllocationArgument<T> || is_space_v<T>;

}  // namespace impl

// Always allocates a View with the extents and strides of `source`, and elements that can be written; it copies none.
// The View is in the given space's memory, or else where the host can reach it, and by default has the source's label
// followed by `_mirror`. `where` is a space, `WithoutInitializing` or a `view_alloc(...)`.
template <class Data, class... Properties>
auto create_mirror(const View<Data, Properties...>& source) {
  return impl::new_mirror(impl::mirror_request(), source);
}
template <impl::MirrorArgument Where, class Data, class... Properties>
auto create_mirror(const Where& where, const View<Data, Properties...>& source) {
  return impl::new_mirror(impl::mirror_request(where), source);
}
template <class Space, class Data, class... Properties>
auto create_mirror(impl::WithoutInitializingTag flag, const Space& space, const View<Data, Properties...>& source) {
  return impl::new_mirror(impl::mirror_request(flag, space), source);
}

// As `create_mirror`, but shares the elements of `source` if it is already in that memory. With no space given, const
// elements that are already there are copied to a new View, so that the mirror can be written.
template <class Data, class... Properties>
auto create_mirror_view(const View<Data, Properties...>& source) {
  return impl::mirror_view(impl::mirror_request(), source);
}
template <impl::MirrorArgument Where, class Data, class... Properties>
auto create_mirror_view(const Where& where, const View<Data, Properties...>& source) {
  return impl::mirror_view(impl::mirror_request(where), source);
}
template <class Space, class Data, class... Properties>
auto create_mirror_view(impl::WithoutInitializingTag flag, const Space& space,
                        const View<Data, Properties...>& source) {
  return impl::mirror_view(impl::mirror_request(flag, space), source);
}

// `source` itself if it is already in the memory that `where` names, and else a copy there, named `label` if that is
// given. `where` is a space or a `view_alloc(...)`. If that holds an instance, the copy is ordered on it; otherwise
// this waits for all earlier work, and is complete on return.
template <impl::MirrorArgument Where, class Data, class... Properties>
auto create_mirror_view_and_copy(const Where& where, const View<Data, Properties...>& source,
                                 std::string_view label = {}) {
  using Source = View<Data, Properties...>;
  const auto request = impl::mirror_request(where);
  using Space = typename decltype(request)::space;
  using Given = std::remove_cvref_t<decltype(request.options)>;
  if constexpr (impl::is_own_mirror<Space, Source>) {
    if constexpr (!Given::has_instance) weft::fence("weft::create_mirror_view_and_copy");
    return source;
  } else {
    using T = typename Source::non_const_value_type;
    constexpr impl::MemoryKind from = Source::memory_space::impl_kind;
    constexpr impl::MemoryKind to = impl::mirror_t<Space, Source>::memory_space::impl_kind;
    // Elements that are assigned to must have been constructed. Those that cross bit for bit must not be destroyed,
    // unless they hold Views, which the copy makes them own.
    constexpr bool comes_back = impl::comes_back<T, to, from>;
    constexpr bool initializes =
        Given::initializes && !std::is_trivially_copyable_v<T> &&
        (!impl::has_strides<Source> || (comes_back ? is_view_v<T> : impl::one_side_reaches(from, to)));
    auto mirror = impl::copied_mirror<initializes, Space>(request.options, label, source);
    if constexpr (Given::initializes && comes_back && !initializes && std::is_default_constructible_v<T> &&
                  std::is_nothrow_copy_constructible_v<T>) {
      if constexpr (Given::has_instance) request.options.instance.fence("weft::create_mirror_view_and_copy");
      if (impl::holds_views(impl::array_of(mirror)))
        mirror = impl::copied_mirror<true, Space>(request.options, label, source);
    }
    return mirror;
  }
}
// `source` itself if the host can reach it, and else a copy on the host. It waits for all earlier work, and is complete
// on return.
template <class Data, class... Properties>
auto create_mirror_view_and_copy(const View<Data, Properties...>& source) {
  return weft::create_mirror_view_and_copy(view_alloc(), source);
}

}  // namespace weft
