// The linker's --wrap sends the program's reads and writes of files here. The declarations are weak for a program that
// is linked without it, or that has wrappers of its own.
#include <sys/types.h>

#include <cstdio>
#include <istream>
#include <ostream>
#include <weft/Sim/Checker/Accesses.hpp>

namespace weft::impl::sim {

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker chose these names
// A read may fill less than it was offered, so the buffer is checked afterwards.
#define WEFT_IMPL_WRAP_FILE_CALL(Result, symbol, name, action, parameters, arguments, bytes)                           \
  [[gnu::weak]] Result __real_##symbol parameters;                                                                     \
  [[gnu::weak]] Result __wrap_##symbol parameters {                                                                    \
    Result result = __real_##symbol arguments;                                                                         \
    check_buffer_of(name,                                                                                              \
                    {address_of(data), static_cast<std::size_t>(bytes), Action::action, __builtin_return_address(0)}); \
    return result;                                                                                                     \
  }

extern "C" {

WEFT_IMPL_WRAP_FILE_CALL(std::size_t, fwrite, "fwrite", read,
                         (const void* data, std::size_t size, std::size_t count, std::FILE* file),
                         (data, size, count, file), result* size)
WEFT_IMPL_WRAP_FILE_CALL(std::size_t, fread, "fread", write,
                         (void* data, std::size_t size, std::size_t count, std::FILE* file), (data, size, count, file),
                         result* size)
WEFT_IMPL_WRAP_FILE_CALL(ssize_t, write, "write", read, (int file, const void* data, std::size_t size),
                         (file, data, size), result > 0 ? result : 0)
WEFT_IMPL_WRAP_FILE_CALL(ssize_t, read, "read", write, (int file, void* data, std::size_t size), (file, data, size),
                         result > 0 ? result : 0)
WEFT_IMPL_WRAP_FILE_CALL(ssize_t, pwrite, "pwrite", read, (int file, const void* data, std::size_t size, off_t at),
                         (file, data, size, at), result > 0 ? result : 0)
WEFT_IMPL_WRAP_FILE_CALL(ssize_t, pread, "pread", write, (int file, void* data, std::size_t size, off_t at),
                         (file, data, size, at), result > 0 ? result : 0)
WEFT_IMPL_WRAP_FILE_CALL(std::ostream*, _ZNSo5writeEPKcl, "a stream's write", read,
                         (std::ostream * stream, const char* data, std::streamsize size), (stream, data, size), size)
WEFT_IMPL_WRAP_FILE_CALL(std::istream*, _ZNSi4readEPcl, "a stream's read", write,
                         (std::istream * stream, char* data, std::streamsize size), (stream, data, size),
                         stream->gcount())

// What `stream >> number` calls.
#define WEFT_IMPL_WRAP_EXTRACTION(symbol, Number)                                                                 \
  WEFT_IMPL_WRAP_FILE_CALL(std::istream*, symbol, "a stream's >>", write, (std::istream * stream, Number * data), \
                           (stream, data), sizeof(Number))

WEFT_IMPL_WRAP_EXTRACTION(_ZNSirsERi, int)
WEFT_IMPL_WRAP_EXTRACTION(_ZNSi10_M_extractIjEERSiRT_, unsigned)
WEFT_IMPL_WRAP_EXTRACTION(_ZNSi10_M_extractIlEERSiRT_, long)
WEFT_IMPL_WRAP_EXTRACTION(_ZNSi10_M_extractImEERSiRT_, unsigned long)
WEFT_IMPL_WRAP_EXTRACTION(_ZNSi10_M_extractIfEERSiRT_, float)
WEFT_IMPL_WRAP_EXTRACTION(_ZNSi10_M_extractIdEERSiRT_, double)

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

}  // namespace weft::impl::sim
