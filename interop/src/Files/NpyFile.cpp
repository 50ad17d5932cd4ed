#include <algorithm>
#include <filesystem>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Interop/Files/Conversion.hpp>
#include <weft/Interop/Files/NpyFile.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {
namespace {

constexpr std::size_t piece_bytes = std::size_t{8} << 20;

// Whether the file's bytes can go straight to or from the array.
bool lies_as_in_file(const RawArray& array, const NpyHeader& header) {
  return host_reaches(array.kind) && have_same_strides(array.shape, header.shape());
}

// Calls `visit(piece, buffered)` on blocks of the array that follow each other in the file. `buffered` is as many
// elements in the host's memory, with the file's strides.
template <class Visit>
void for_each_piece(const RawArray& array, const NpyHeader& header, const Visit& visit) {
  const Shape in_file = header.shape();
  const int rank = in_file.rank;
  const auto dimension = [&](int speed) { return header.is_fortran_order ? speed : rank - 1 - speed; };
  const std::size_t most = piece_bytes / array.element_bytes;
  const Allocation memory("weft::npy buffer", MemoryKind::host, std::min(most, in_file.size()) * array.element_bytes,
                          nullptr);

  for (std::size_t done = 0; done < in_file.size();) {
    RawArray piece = array, buffered{memory.data(), MemoryKind::host, in_file, array.element_bytes, memory.label()};
    for (int speed = 0; speed < rank; ++speed) {
      const int d = dimension(speed);
      const std::size_t index = done / in_file.stride[d] % in_file.extent[d];
      piece.data = static_cast<char*>(piece.data) + index * array.shape.stride[d] * array.element_bytes;
      piece.shape.extent[d] = buffered.shape.extent[d] =
          std::clamp<std::size_t>(most / in_file.stride[d], 1, in_file.extent[d] - index);
    }
    visit(piece, buffered);
    done += piece.shape.size();
  }
}

void copy_piece(const RawArray& to, const RawArray& from) {
  Internal& instance = (host_reaches(to.kind) && host_reaches(from.kind) ? default_host_backend() : default_backend())
                           .default_instance();
  const CopyScope scope(instance, to, from);
  copy_bits(instance, to, from);
  instance.wait();
}

NpyHeader header_in(const InputFile& file) {
  std::string start(std::min<std::uint64_t>(file.size(), NpyHeader::most_bytes), '\0');
  file.read(0, start.data(), start.size());
  try {
    return NpyHeader::parse(start);
  } catch (const Error& error) {
    fail(quote(file.path()), ' ', error.what());
  }
}

}  // namespace

void write_npy(const std::string& path, const RawArray& array, NumberType type) {
  require_running("save_npy to", path);
  const Shape& shape = array.shape;
  if (array.data == nullptr && shape.size() > 0) fail(quote(path), " cannot be written: the View was never allocated");
  NpyHeader header{type, false, false, shape.rank};
  std::copy_n(shape.extent, shape.rank, header.extent);
  // The order that is nearer to the array's.
  const auto is_long = [](std::size_t extent) { return extent > 1; };
  if (shape.size() > 0 && std::count_if(shape.extent, shape.extent + shape.rank, is_long) > 1) {
    const auto first = std::find_if(shape.extent, shape.extent + shape.rank, is_long) - shape.extent;
    header.is_fortran_order = shape.packed().stride[first] == 1;
  }

  fence("weft::save_npy");
  const std::string text = header.text();
  ReplacementFile file(path, text.size() + shape.size() * type.bytes);
  file.write(text.data(), text.size());
  if (shape.size() == 0 || lies_as_in_file(array, header)) file.write(array.data, shape.size() * type.bytes);
  else
    for_each_piece(array, header, [&](const RawArray& piece, const RawArray& buffered) {
      copy_piece(buffered, piece);
      file.write(buffered.data, buffered.shape.size() * type.bytes);
    });
  file.commit();
}

NpyReader::NpyReader(const std::string& path, NumberType type, const Shape& fixed)
    : file_(path), header_(header_in(file_)), type_(type) {
  const std::string extents = format_list(header_.extent, header_.rank);
  const std::uint64_t needed = header_.bytes + shape().size() * header_.type.bytes;
  if (file_.size() < needed)
    fail(quote(path), " is cut short: it has ", file_.size(), " bytes, and its extents ", extents, " need ", needed);
  if (!converts_without_loss(header_.type, type))
    fail(quote(path), " has ", header_.type.name(), " elements, which the View's ", type.name(),
         " cannot hold without loss");
  if (header_.rank != fixed.rank)
    fail(quote(path), " has the extents ", extents, ", but the View has rank ", fixed.rank);
  for (int d = 0; d < fixed.rank; ++d)
    if (fixed.extent[d] != 0 && fixed.extent[d] != header_.extent[d])
      fail(quote(path), " has the extents ", extents, ", but the View has ", fixed.extent[d], " in dimension ", d);
}

std::string NpyReader::label() const { return std::filesystem::path(file_.path()).stem(); }

void NpyReader::read_into(const RawArray& array) const {
  const std::size_t count = array.shape.size();
  if (count == 0) return;
  std::uint64_t place = header_.bytes;
  const auto read_numbers = [&](void* to, std::size_t numbers) {
    file_.read(place, to, numbers * header_.type.bytes);
    place += numbers * header_.type.bytes;
    if (header_.is_swapped) swap_byte_order(header_.type, to, numbers);
  };
  const bool converts = header_.type != type_ || type_.kind == NumberType::boolean;
  if (!converts && lies_as_in_file(array, header_)) return read_numbers(array.data, count);

  // No conversion narrows.
  std::optional<Allocation> unconverted;
  if (converts)
    unconverted.emplace("weft::npy buffer", MemoryKind::host, std::min(piece_bytes, count * header_.type.bytes),
                        nullptr);
  for_each_piece(array, header_, [&](const RawArray& piece, const RawArray& buffered) {
    read_numbers(unconverted ? unconverted->data() : buffered.data, piece.shape.size());
    if (unconverted) convert_numbers(type_, buffered.data, header_.type, unconverted->data(), piece.shape.size());
    copy_piece(piece, buffered);
  });
}

}  // namespace weft::impl
