#include <weft/Interop/Common/NumberType.hpp>

namespace weft::impl {

std::string NumberType::name() const {
  if (kind == other) return "non-numeric";
  return number_kind_names[kind] + (kind == boolean ? "" : std::to_string(8 * bytes));
}

}  // namespace weft::impl
