#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <weft/Interop/Text/NumberText.hpp>

namespace weft::impl {
namespace {

constexpr std::size_t most_decimals = 8;

// Such as -12.5 or 1.25e+10, in its parts.
struct Decimal {
  std::string whole, fraction, exponent;  // the last with its sign

  explicit Decimal(std::string_view text) {
    const std::size_t e = std::min(text.find('e'), text.size()), point = std::min(text.find('.'), e);
    whole = text.substr(0, point);
    if (point < e) fraction = text.substr(point + 1, e - point - 1);
    if (e < text.size()) exponent = text.substr(e + 1);
  }
};

template <class T, class... Precision>
std::string digits_of(T value, std::chars_format format, Precision... precision) {
  std::array<char, 128> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), static_cast<working_t<T>>(value), format, precision...)
              .ptr};
}

// With the fewest digits that read back as the value.
template <class T>
Decimal shortest(T value, std::chars_format format) {
  if constexpr (Half<T>)
    for (int decimals = 0; decimals < 5; ++decimals) {
      const std::string text = digits_of(value, std::chars_format::scientific, decimals);
      double rounded = 0;
      std::from_chars(text.data(), text.data() + text.size(), rounded);
      if (T(rounded) == value) return Decimal(digits_of(rounded, format));
    }
  return Decimal(digits_of(value, format));
}

template <class T>
Decimal shortest_within_limit(T value, std::chars_format format) {
  Decimal decimal = shortest(value, format);
  if (decimal.fraction.size() <= most_decimals) return decimal;
  decimal = Decimal(digits_of(value, format, static_cast<int>(most_decimals)));
  decimal.fraction.erase(decimal.fraction.find_last_not_of('0') + 1);
  return decimal;
}

template <class T>
bool is_finite_number(T value) {
  return std::isfinite(static_cast<working_t<T>>(value));
}

template <class T>
std::string text_of_non_finite(T value, bool has_plus) {
  const auto x = static_cast<working_t<T>>(value);
  return (x < 0 ? "-" : has_plus ? "+" : "") + std::string(std::isnan(x) ? "nan" : "inf");
}

// From here on, a fixed point would show digits that mean nothing.
template <class T>
long double least_with_exponent(int most_digits) {
  return std::pow(10.0L, std::min(most_digits, std::numeric_limits<T>::digits10));
}

void pad_left(std::string& text, std::size_t width) { text.insert(0, width - std::min(width, text.size()), ' '); }

template <class T>
bool needs_exponents(const std::vector<T>& values) {
  using Real = working_t<T>;
  Real least = std::numeric_limits<Real>::infinity(), most = 0;
  for (const T value : values) {
    const Real size = std::abs(static_cast<Real>(value));
    if (!std::isfinite(size) || size == 0) continue;
    least = std::min(least, size);
    most = std::max(most, size);
  }
  return most > 0 && (most >= least_with_exponent<T>(most_decimals) || least < T(0.0001) || T(most / least) > 1000);
}

template <class T>
std::vector<std::string> texts_of_reals(const std::vector<T>& values, bool has_plus) {
  const bool has_exponents = needs_exponents(values);
  const auto format = has_exponents ? std::chars_format::scientific : std::chars_format::fixed;
  const auto with_sign = [&](Decimal decimal) {
    if (has_plus && decimal.whole[0] != '-') decimal.whole.insert(0, "+");
    return decimal;
  };
  std::size_t whole = 0, fraction = 0, exponent = 0, non_finite = 0;
  for (const T value : values) {
    if (!is_finite_number(value)) {
      non_finite = std::max(non_finite, text_of_non_finite(value, has_plus).size());
      continue;
    }
    const Decimal decimal = with_sign(shortest_within_limit(value, format));
    whole = std::max(whole, decimal.whole.size());
    fraction = std::max(fraction, decimal.fraction.size());
    exponent = std::max(exponent, decimal.exponent.size());
  }
  const std::size_t width = std::max(whole + 1 + fraction + (has_exponents ? 1 + exponent : 0), non_finite);

  std::vector<std::string> texts;
  for (const T value : values) {
    std::string& text = texts.emplace_back();
    if (!is_finite_number(value)) {
      text = text_of_non_finite(value, has_plus);
    } else if (Decimal decimal = with_sign(shortest_within_limit(value, format)); has_exponents) {
      if (decimal.fraction.size() < fraction)
        decimal = with_sign(Decimal(digits_of(value, format, static_cast<int>(fraction))));
      text = decimal.whole + '.' + decimal.fraction + 'e' +
             decimal.exponent.insert(1, exponent - std::min(exponent, decimal.exponent.size()), '0');
    } else {
      text = decimal.whole + '.' + decimal.fraction.append(fraction - decimal.fraction.size(), ' ');
    }
    pad_left(text, width);
  }
  return texts;
}

// A part of a complex number has no ".0".
template <class T>
std::string text_of_real(T value, bool is_part, bool has_plus = false) {
  if (!is_finite_number(value)) return text_of_non_finite(value, has_plus);
  const long double size = std::abs(static_cast<working_t<T>>(value));
  const bool has_exponent =
      size != 0 && (size < 0.0001L || size >= (sizeof(T) >= 8 ? 1e16L : least_with_exponent<T>(16)));
  const Decimal decimal = shortest(value, has_exponent ? std::chars_format::scientific : std::chars_format::fixed);
  return (has_plus && decimal.whole[0] != '-' ? "+" : "") + decimal.whole +
         (!decimal.fraction.empty() ? '.' + decimal.fraction
          : has_exponent || is_part ? ""
                                    : ".0") +
         (has_exponent ? 'e' + decimal.exponent : "");
}

template <class T>
std::vector<T> every(std::size_t spacing, const T* first, std::size_t count) {
  std::vector<T> values(count);
  for (std::size_t k = 0; k < count; ++k) values[k] = first[k * spacing];
  return values;
}

}  // namespace

std::vector<std::string> texts_of_numbers(NumberType type, const void* numbers, std::size_t count) {
  std::vector<std::string> texts;
  with_real_type(type, [&]<class T>(std::type_identity<T>) {
    const auto* const values = static_cast<const T*>(numbers);
    if constexpr (std::is_integral_v<T>) {
      std::size_t width = std::is_same_v<T, bool> ? 5 : 0;
      for (std::size_t k = 0; k < count; ++k)
        width = std::max(width, texts.emplace_back(text_of_number(type, values + k)).size());
      for (std::string& text : texts) pad_left(text, width);
    } else if (type.kind != NumberType::complex) {
      texts = texts_of_reals(every(1, values, count), false);
    } else {
      texts = texts_of_reals(every(2, values, count), false);
      std::vector<std::string> imaginary = texts_of_reals(every(2, values + 1, count), true);
      for (std::size_t k = 0; k < count; ++k)
        texts[k] += imaginary[k].insert(imaginary[k].find_last_not_of(' ') + 1, "j");
    }
  });
  return texts;
}

std::string text_of_number(NumberType type, const void* number) {
  std::string text;
  with_real_type(type, [&]<class T>(std::type_identity<T>) {
    const auto* const parts = static_cast<const T*>(number);
    if constexpr (std::is_same_v<T, bool>) text = *static_cast<const unsigned char*>(number) != 0 ? "True" : "False";
    else if constexpr (std::is_integral_v<T>) text = std::to_string(*parts);
    else if (type.kind != NumberType::complex) text = text_of_real(*parts, false);
    else if (parts[0] == 0 && !std::signbit(static_cast<working_t<T>>(parts[0])))
      text = text_of_real(parts[1], true) + 'j';
    else text = '(' + text_of_real(parts[0], true) + text_of_real(parts[1], true, true) + "j)";
  });
  return text;
}

}  // namespace weft::impl
