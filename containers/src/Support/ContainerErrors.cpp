#include <algorithm>
#include <weft/Base/Message.hpp>
#include <weft/Containers/Support/ContainerErrors.hpp>

namespace weft::impl {

void throw_outside(const char* container, std::string_view label, const char* what, std::int64_t value,
                   std::int64_t least, std::int64_t most) {
  fail("the ", container, ' ', quote(label), " was given ", value, " as ", what, ", which must be from ", least, " to ",
       most);
}

void throw_unequal(const char* container, std::string_view label, const char* what, std::size_t value,
                   std::size_t wanted) {
  fail("the ", container, ' ', quote(label), " was given ", value, " as ", what, ", which must be ", wanted);
}

void require_equal_extents(const char* action, const RawArray& a, const RawArray& b) {
  if (!std::equal(a.shape.extent, a.shape.extent + a.shape.rank, b.shape.extent, b.shape.extent + b.shape.rank))
    fail(action, " needs equal extents, but ", quote(a.label), " has ", format_list(a.shape.extent, a.shape.rank),
         " and ", quote(b.label), " has ", format_list(b.shape.extent, b.shape.rank));
}

}  // namespace weft::impl
