#include <weft/Tools/Callbacks.hpp>

int main() {
  static int regions = 0;
  weft::callbacks::EventSet callbacks{};
  callbacks.push_region = [](const char* /*label*/) { ++regions; };
  weft::callbacks::set_callbacks(callbacks);
  weft::push_region("region");
  weft::pop_region();
  return regions == 1 ? 0 : 1;
}
