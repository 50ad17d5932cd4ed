#include <algorithm>
#include <sstream>
#include <weft/Interop/Text/ArrayText.hpp>
#include <weft/Interop/Text/NumberText.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {
namespace {

// numpy's defaults.
constexpr std::size_t most_in_full = 1000, edge_items = 3, line_width = 75;

struct ShownElements {
  Shape shape;  // with C's strides
  bool is_elided[max_rank] = {};
  std::vector<std::string> texts = {};
};

ShownElements choose_shown(const Shape& whole) {
  ShownElements shown{whole};
  std::size_t stride = 1;
  for (int d = whole.rank - 1; d >= 0; stride *= shown.shape.extent[d--]) {
    shown.is_elided[d] = whole.size() > most_in_full && whole.extent[d] > 2 * edge_items;
    if (shown.is_elided[d]) shown.shape.extent[d] = 2 * edge_items;
    shown.shape.stride[d] = stride;
  }
  return shown;
}

// One corner at a time: bit d of its number says which end of dimension d.
void fetch_shown(const RawArray& array, const ShownElements& shown, void* to) {
  Internal& instance = (host_reaches(array.kind) ? default_host_backend() : default_backend()).default_instance();
  for (unsigned corner = 0; corner < 1U << array.shape.rank; ++corner) {
    RawArray from = array, part{to, MemoryKind::host, shown.shape, array.element_bytes, "weft::print buffer"};
    bool exists = true;
    for (int d = 0; d < array.shape.rank; ++d) {
      if (shown.is_elided[d]) from.shape.extent[d] = part.shape.extent[d] = edge_items;
      if ((corner >> d & 1) == 0) continue;
      exists = exists && shown.is_elided[d];
      if (!exists) break;
      from.data = static_cast<char*>(from.data) +
                  (array.shape.extent[d] - edge_items) * array.shape.stride[d] * array.element_bytes;
      part.data = static_cast<char*>(part.data) + edge_items * part.shape.stride[d] * array.element_bytes;
    }
    if (!exists) continue;
    const CopyScope scope(instance, part, from);
    copy_bits(instance, part, from);
  }
  instance.wait();
}

// `out` ends with this dimension's indent.
void append_dimension(std::string& out, const ShownElements& shown, int d, std::size_t first) {
  const auto depth = static_cast<std::size_t>(d), inner = static_cast<std::size_t>(shown.shape.rank - 1 - d);
  const std::string indent(depth + 1, ' ');
  const auto start_item = [&](bool is_first, std::size_t width) {
    if (is_first) return;
    const std::size_t column = out.size() - (out.rfind('\n') + 1);
    if (inner == 0 && column + 1 + width < line_width - depth) out += ' ';
    else out.erase(out.find_last_not_of(' ') + 1).append(std::max<std::size_t>(inner, 1), '\n') += indent;
  };
  out += '[';
  for (std::size_t k = 0; k < shown.shape.extent[d]; ++k) {
    if (shown.is_elided[d] && k == edge_items) {
      start_item(false, 3);
      out += "...";
    }
    const std::size_t element = first + k * shown.shape.stride[d];
    start_item(k == 0, shown.texts[element].size());
    if (inner == 0) out += shown.texts[element];
    else append_dimension(out, shown, d + 1, element);
  }
  out += ']';
}

}  // namespace

void print_array(std::ostream& out, const RawArray& array, NumberType type, PrintElement print_element) {
  if (array.data == nullptr || array.shape.size() == 0) {
    out << "[]";
    return;
  }
  require_running("printing", array.label);
  fence("weft::print");
  ShownElements shown = choose_shown(array.shape);
  const std::size_t count = shown.shape.size();
  const Allocation elements("weft::print buffer", MemoryKind::host, count * array.element_bytes, nullptr);
  fetch_shown(array, shown, elements.data());

  if (type.kind == NumberType::other)
    for (std::size_t k = 0; k < count; ++k) {
      std::ostringstream text;
      text.copyfmt(out);
      print_element(text, static_cast<const char*>(elements.data()) + k * array.element_bytes);
      shown.texts.push_back(text.str());
    }
  else if (array.shape.rank == 0) shown.texts = {text_of_number(type, elements.data())};
  else shown.texts = texts_of_numbers(type, elements.data(), count);

  std::string text;
  if (array.shape.rank == 0) text = shown.texts[0];
  else append_dimension(text, shown, 0, 0);
  out << text;
}

}  // namespace weft::impl
