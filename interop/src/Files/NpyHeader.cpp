#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <utility>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Interop/Files/NpyHeader.hpp>

namespace weft::impl {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
// In the order of NumberType::Kind.
constexpr std::string_view npy_kinds = " biuf c";

template <class... Parts>
[[noreturn]] void refuse_npy(const Parts&... parts) {
  throw Error(concatenate(parts...));
}

std::string shown_start(std::string_view text) {
  std::string shown = "\"";
  append_printable(shown, text.substr(0, 24));
  return shown + '"';
}

// Reads the little of Python's syntax that numpy writes.
class LiteralReader {
 public:
  explicit LiteralReader(std::string_view text) : rest_(text) {}

  bool take(std::string_view word) {
    skip_spaces();
    const bool is_there = rest_.starts_with(word);
    if (is_there) rest_.remove_prefix(word.size());
    return is_there;
  }

  void expect(std::string_view word) {
    if (!take(word)) refuse(word);
  }

  std::string_view string() {
    const char quote = take("'") ? '\'' : take("\"") ? '"' : '\0';
    const std::size_t end = rest_.find(quote);
    if (quote == '\0' || end == std::string_view::npos) refuse("a string");
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  // Python 2 put an L after some.
  std::size_t number() {
    skip_spaces();
    std::size_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error == std::errc::result_out_of_range) refuse_npy("has an extent that no array could have");
    if (error != std::errc()) refuse("an extent");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    take("L");
    return value;
  }

  // Of items that commas part, and may follow.
  template <class Read>
  void list(std::string_view open, std::string_view close, const Read& read_item) {
    expect(open);
    while (!take(close)) {
      read_item();
      if (!take(",")) return expect(close);
    }
  }

  void expect_end() {
    skip_spaces();
    if (!rest_.empty()) refuse("its end");
  }

  [[noreturn]] void refuse(std::string_view expected) const {
    refuse_npy("has a corrupt header: it has ", shown_start(rest_), " in place of ", expected);
  }

 private:
  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  std::string_view rest_;
};

void read_type(LiteralReader& reader, NpyHeader& header) {
  if (reader.take("[")) refuse_npy("holds records, and not numbers; save each field as an array of its own");
  const std::string_view whole = reader.string();
  std::string_view code = whole;
  const bool has_order = !code.empty() && std::string_view("<>|=").find(code[0]) != std::string_view::npos;
  header.is_swapped = has_order && (code[0] == '<' || code[0] == '>') && code[0] != native_order;
  code.remove_prefix(has_order ? 1 : 0);
  if (code.starts_with('O')) refuse_npy("holds pickled Python objects, and not numbers");

  const std::size_t kind = code.empty() || code[0] == ' ' ? std::string_view::npos : npy_kinds.find(code[0]);
  if (kind != std::string_view::npos) {
    header.type.kind = static_cast<NumberType::Kind>(kind);
    const char* const end = code.data() + code.size();
    const bool is_whole = std::from_chars(code.data() + 1, end, header.type.bytes).ptr == end;
    const bool has_parts = header.type.kind != NumberType::complex || header.type.bytes % 8 == 0;
    if (is_whole && has_parts && with_real_type(header.type, [](auto /*type*/) {})) return;
  }
  refuse_npy("has elements of the type ", shown_start(whole), ", which are not numbers that C++ has");
}

void read_dictionary(std::string_view text, NpyHeader& header) {
  LiteralReader reader(text);
  bool has_type = false, has_order = false, has_shape = false;
  reader.list("{", "}", [&] {
    const std::string_view key = reader.string();
    reader.expect(":");
    if (key == "descr" && !std::exchange(has_type, true)) {
      read_type(reader, header);
    } else if (key == "fortran_order" && !std::exchange(has_order, true)) {
      header.is_fortran_order = reader.take("True");
      if (!header.is_fortran_order) reader.expect("False");
    } else if (key == "shape" && !std::exchange(has_shape, true)) {
      reader.list("(", ")", [&] {
        if (header.rank == max_rank) refuse_npy("has more than the ", max_rank, " dimensions that a View can have");
        header.extent[header.rank++] = reader.number();
      });
    } else {
      refuse_npy("has a corrupt header: the key ", shown_start(key), " is unknown, or comes twice");
    }
  });
  reader.expect_end();
  if (!has_type || !has_order || !has_shape) refuse_npy("has a corrupt header: it lacks descr, fortran_order or shape");
}

}  // namespace

NpyHeader NpyHeader::parse(std::string_view start) {
  if (start.starts_with("PK")) refuse_npy("is an .npz archive; unzip it, and load one of its arrays");
  if (start.starts_with('\x80')) refuse_npy("is a pickle, and not a .npy file; write it with numpy.save");
  if (!start.starts_with(npy_magic.substr(0, start.size())))
    refuse_npy("is not a .npy file: it starts with ", shown_start(start));
  const auto byte_at = [&](std::size_t place) -> std::size_t {
    if (place >= start.size()) refuse_npy("is cut short within its header, at ", start.size(), " bytes");
    return static_cast<unsigned char>(start[place]);
  };
  const std::size_t version = byte_at(6);
  if (version < 1 || version > 3 || byte_at(7) != 0)
    refuse_npy("is of version ", version, '.', byte_at(7), ", and not 1.0, 2.0 or 3.0");

  const std::size_t first = version == 1 ? 10 : 12;
  NpyHeader header;
  header.bytes = first;
  for (std::size_t place = 8; place < first; ++place) header.bytes += byte_at(place) << 8 * (place - 8);
  if (header.bytes > most_bytes) refuse_npy("has a header of ", header.bytes, " bytes, and the most is ", most_bytes);
  byte_at(header.bytes - 1);
  read_dictionary(start.substr(first, header.bytes - first), header);

  // Even as the widest elements that they could be converted to.
  std::size_t room = PTRDIFF_MAX / (2 * sizeof(long double));
  for (int d = 0; d < header.rank; ++d) room /= std::max<std::size_t>(header.extent[d], 1);
  if (room == 0) refuse_npy("has extents that no array could have");
  return header;
}

Shape NpyHeader::shape() const {
  Shape result{rank};
  std::size_t stride = 1;
  for (int k = 0; k < rank; ++k) {
    const int d = is_fortran_order ? k : rank - 1 - k;
    result.extent[d] = extent[d];
    result.stride[d] = stride;
    stride *= extent[d];
  }
  return result;
}

std::string NpyHeader::text() const {
  constexpr std::size_t first = 10, alignment = 64;
  std::string literal =
      concatenate("{'descr': '", type.bytes == 1 ? '|' : native_order, npy_kinds[type.kind], type.bytes,
                  "', 'fortran_order': ", is_fortran_order ? "True" : "False", ", 'shape': (");
  for (int d = 0; d < rank; ++d) literal += concatenate(d > 0 ? ", " : "", extent[d], rank == 1 ? "," : "");
  literal += "), }";
  literal.append(alignment - 1 - (first + literal.size()) % alignment, ' ') += '\n';
  return std::string(npy_magic) +
         std::string{1, 0, static_cast<char>(literal.size() % 256), static_cast<char>(literal.size() / 256)} + literal;
}

}  // namespace weft::impl
