#include <complex>
#include <istream>
#include <ostream>
#include <weft/Numerics/Complex.hpp>

namespace weft::impl {

template <class T>
std::ostream& write_complex(std::ostream& stream, T real, T imag) {
  return stream << std::complex<T>(real, imag);
}

template <class T>
bool read_complex(std::istream& stream, T& real, T& imag) {
  std::complex<T> z;
  if (!(stream >> z)) return false;
  real = z.real();
  imag = z.imag();
  return true;
}

template std::ostream& write_complex(std::ostream&, float, float);
template std::ostream& write_complex(std::ostream&, double, double);
template std::ostream& write_complex(std::ostream&, long double, long double);
template bool read_complex(std::istream&, float&, float&);
template bool read_complex(std::istream&, double&, double&);
template bool read_complex(std::istream&, long double&, long double&);

}  // namespace weft::impl
