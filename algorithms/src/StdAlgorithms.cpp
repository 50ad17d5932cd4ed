#include <weft/Algorithms/Standard/Checks.hpp>
#include <weft/Base/Message.hpp>

namespace weft::impl::algo {
namespace {

std::string describe(const Caller& caller) {
  const std::string_view qualified = caller.algorithm;
  const std::string name(qualified.substr(qualified.rfind(':') + 1));
  return caller.label == nullptr || *caller.label == qualified ? name : concatenate(name, ' ', quote(*caller.label));
}

std::string describe(const ViewOwner* owner) {
  return owner == nullptr ? "the range" : "View " + quote(owner->label_for_errors());
}

}  // namespace

void throw_too_short(const Caller& caller, const ViewOwner* owner, Size size, Size needed, const ViewOwner* source) {
  fail(describe(caller), ": ", describe(owner), " has ", size, " elements, but ", needed, " are needed",
       source == nullptr ? "" : " for " + describe(source));
}

void throw_negative(const Caller& caller, const char* quantity, Size value) {
  fail(describe(caller), ": ", quantity, " is ", value, ", but must not be negative");
}

}  // namespace weft::impl::algo
