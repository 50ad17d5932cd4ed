#include <weft/Base/Message.hpp>

namespace weft::impl {

void rethrow_during(std::string_view action, std::string_view label) {
  const auto extend = [&](const Error& error) {
    return concatenate(error.what(), " (while ", action, ' ', quote(label), ')');
  };
  try {
    throw;
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(extend(error));
  } catch (const Error& error) {
    throw Error(extend(error));
  }
}

}  // namespace weft::impl
