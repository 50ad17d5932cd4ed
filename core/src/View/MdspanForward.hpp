// What View needs in order to declare its conversions. Using them takes <weft/View/Mdspan.hpp>.
#pragma once

namespace weft {

template <class T>
struct default_accessor;

template <class T, class Extents, class Layout, class Accessor>
class mdspan;

namespace impl {

template <class T>
struct AtomicAccessor;

template <class Traits, class Mdspan>
struct ViewAndMdspan;

template <class Traits, class Accessor>
struct NaturalMdspan;

}  // namespace impl
}  // namespace weft
