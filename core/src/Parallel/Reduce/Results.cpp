#include <weft/Base/Message.hpp>
#include <weft/Parallel/Reduce/Results.hpp>

namespace weft::impl {

void throw_unallocated_result(std::string_view kernel) {
  fail("the result of the kernel ", quote(kernel), " is a null pointer or a View that was never allocated");
}

void throw_bad_value_count(std::string_view kernel, long long value_count, std::size_t room) {
  if (value_count < 0) fail("the kernel ", quote(kernel), " has the negative value_count ", value_count);
  fail("the kernel ", quote(kernel), " has value_count ", value_count, ", but its result has room for ", room);
}

}  // namespace weft::impl
