// Mirrors: Views with the extents and strides of another, in memory that a given space (or the host) can reach.
//
// The arguments before the source are a space, WithoutInitializing or both; or one view_alloc(...).
#pragma once

#include <type_traits>
#include <weft/Parallel/DeepCopy.hpp>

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
using mirror_t = std::conditional_t<std::is_void_v<Space>, typename Source::host_mirror_type,
                                    View<typename Source::non_const_data_type, typename Source::array_layout, Space>>;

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
  if (!from.is_allocated()) return;
  if constexpr (Options::has_instance) weft::deep_copy(options.instance, to, from);
  else weft::deep_copy(to, from);
}

template <class Space, class Options, class Source>
auto mirror_view(const MirrorRequest<Space, Options>& request, const Source& source) {
  if constexpr (!is_own_mirror<Space, Source>) {
    return new_mirror(request, source);
  } else if constexpr (std::is_const_v<typename Source::value_type>) {
    // A mirror can be written to, so it cannot be the source.
    auto mirror = new_mirror(request, source);
    copy_as_ordered(request.options, mirror, source);
    return mirror;
  } else if constexpr (std::is_void_v<Space> && Source::execution_space::impl_is_gpu) {
    return typename Source::host_mirror_type(source);
  } else {
    return source;
  }
}

template <class T>
concept MirrorArgument = AllocationArgument<T> || is_space_v<T>;

}  // namespace impl

// Always allocates. The elements are not copied.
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

// As create_mirror, but gives the source itself if it is already in that memory.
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

// The source if it is already in that memory, else a copy there. It waits as deep_copy does.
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
    // Elements that are assigned to must have been constructed. Those that cross bit for bit must not be destroyed.
    constexpr bool initializes =
        Given::initializes && !std::is_trivially_copyable_v<typename Source::value_type> &&
        impl::one_side_reaches(Source::memory_space::impl_kind, impl::mirror_t<Space, Source>::memory_space::impl_kind);
    impl::AllocationOptions<typename Given::instance_type, void, initializes, Given::is_sequential> options(
        label.empty() ? std::string_view(request.options.label) : label);
    options.instance = request.options.instance;
    auto mirror = impl::new_mirror(impl::MirrorRequest<Space, decltype(options)>{options}, source);
    impl::copy_as_ordered(options, mirror, source);
    return mirror;
  }
}
template <class Data, class... Properties>
auto create_mirror_view_and_copy(const View<Data, Properties...>& source) {
  return weft::create_mirror_view_and_copy(view_alloc(), source);
}

}  // namespace weft
