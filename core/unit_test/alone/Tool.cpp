#include <weft/Runtime/Tool.hpp>

namespace {

struct Counter : weft::Tool {
  int regions = 0;
  void push_region(std::string_view /*label*/) noexcept override { ++regions; }
};

}  // namespace

int main() {
  Counter counter;
  weft::set_tool(&counter);
  {
    const weft::ScopedRegion region("region");
  }
  weft::set_tool(nullptr);
  return counter.regions == 1 ? 0 : 1;
}
