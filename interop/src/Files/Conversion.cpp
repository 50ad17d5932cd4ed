#include <algorithm>
#include <cstring>
#include <limits>
#include <weft/Interop/Files/Conversion.hpp>

namespace weft::impl {
namespace {

int binary_digits_of(NumberType type) {
  int digits = 0;
  with_real_type(type, [&]<class T>(std::type_identity<T>) { digits = std::numeric_limits<T>::digits; });
  return digits;
}

std::size_t parts_of(NumberType type) { return type.kind == NumberType::complex ? 2 : 1; }

// `Wide` holds every value of `from_type`. A real number leaves the imaginary parts as they are.
template <class Wide>
void convert_through(NumberType to_type, void* to, NumberType from_type, const void* from, std::size_t count) {
  constexpr std::size_t batch = 1024;
  Wide values[batch];
  const std::size_t total = count * parts_of(from_type), spacing = parts_of(to_type) / parts_of(from_type);
  for (std::size_t first = 0; first < total; first += batch) {
    const std::size_t size = std::min(batch, total - first);
    with_real_type(from_type, [&]<class T>(std::type_identity<T>) {
      // A file's bool may be any byte.
      if constexpr (std::is_same_v<T, bool>)
        for (std::size_t k = 0; k < size; ++k)
          values[k] = static_cast<const unsigned char*>(from)[first + k] != 0 ? 1 : 0;
      else
        for (std::size_t k = 0; k < size; ++k)
          values[k] = static_cast<Wide>(static_cast<working_t<T>>(static_cast<const T*>(from)[first + k]));
    });
    with_real_type(to_type, [&]<class T>(std::type_identity<T>) {
      for (std::size_t k = 0; k < size; ++k)
        static_cast<T*>(to)[(first + k) * spacing] = static_cast<working_t<T>>(values[k]);
    });
  }
}

}  // namespace

bool converts_without_loss(NumberType from, NumberType to) {
  const auto is_whole = [](NumberType type) { return type.kind <= NumberType::natural; };
  if (parts_of(from) > parts_of(to) || (!is_whole(from) && is_whole(to))) return false;
  if (from.kind == NumberType::integer && (to.kind == NumberType::natural || to.kind == NumberType::boolean))
    return false;
  return binary_digits_of(from) <= binary_digits_of(to);
}

void convert_numbers(NumberType to_type, void* to, NumberType from_type, const void* from, std::size_t count) {
  if (parts_of(to_type) > parts_of(from_type)) std::memset(to, 0, count * to_type.bytes);
  if (binary_digits_of(from_type) <= std::numeric_limits<double>::digits)
    convert_through<double>(to_type, to, from_type, from, count);
  else convert_through<long double>(to_type, to, from_type, from, count);
}

void swap_byte_order(NumberType type, void* numbers, std::size_t count) {
  with_real_type(type, [&]<class T>(std::type_identity<T>) {
    auto* const bytes = static_cast<unsigned char*>(numbers);
    for (std::size_t k = 0; k < count * parts_of(type); ++k)
      std::reverse(bytes + k * sizeof(T), bytes + (k + 1) * sizeof(T));
  });
}

}  // namespace weft::impl
