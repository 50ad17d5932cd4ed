// Any bytes are refused with an Error, or give a header that reads back the same once Weft has written it.
#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <weft/Base/Error.hpp>
#include <weft/Interop/Files/NpyHeader.hpp>

namespace weft::test {

// Returns whether it was taken.
bool check_npy_header(std::string_view bytes) {
  impl::NpyHeader header;
  try {
    header = impl::NpyHeader::parse(bytes);
  } catch (const Error&) {
    return false;
  }
  const std::string text = header.text();
  const impl::NpyHeader again = impl::NpyHeader::parse(text);
  std::size_t size = header.type.bytes;
  bool overflows = false;
  for (int d = 0; d < header.rank; ++d) overflows = __builtin_mul_overflow(size, header.extent[d], &size) || overflows;
  if (overflows || header.bytes > bytes.size() || again.bytes != text.size() || text.size() % 64 != 0 ||
      again.type != header.type || again.is_fortran_order != header.is_fortran_order || again.rank != header.rank ||
      !std::ranges::equal(again.extent, header.extent))
    throw std::logic_error("a header was misread");
  return true;
}

}  // namespace weft::test

#ifdef WEFT_TEST_FUZZES_NPY
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  weft::test::check_npy_header({reinterpret_cast<const char*>(data), size});
  return 0;
}
#endif
