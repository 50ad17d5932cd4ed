#include <weft/Linalg/Portable/Loops.hpp>

namespace weft::impl::linalg {
namespace {

template <class T>
struct Axpby {
  T alpha, beta;
  Strided<const T, 1> x;
  Strided<T, 1> y;

  WEFT_FUNCTION void operator()(std::size_t i) const { scale_and_add(y(i), alpha == T(0) ? T(0) : alpha * x(i), beta); }
};

template <class T>
struct Dot {
  bool conjugates;
  Strided<const T, 1> x, y;
  T* result;

  WEFT_FUNCTION void operator()(std::size_t i, T& sum) const { sum += conjugated_if(conjugates, x(i)) * y(i); }
  WEFT_FUNCTION void final(T& sum) const { *result = sum; }
};

// Blue's method: numbers whose squares would leave the range of a double are scaled by a power of two, and summed
// apart. A NaN counts as medium.
struct SumOfSquares {
  static constexpr double least = 0x1p-500, most = 0x1p480, scale = 0x1p600;

  double small = 0, medium = 0, large = 0;

  WEFT_FUNCTION void add(double x) {
    const double size = x < 0 ? -x : x;
    if (size > most) large += (size / scale) * (size / scale);
    else if (size < least) small += (size * scale) * (size * scale);
    else medium += size * size;
  }

  WEFT_FUNCTION void operator+=(const SumOfSquares& other) {
    small += other.small;
    medium += other.medium;
    large += other.large;
  }

  WEFT_FUNCTION double root() const {
    if (large > 0) return weft::sqrt(large + medium / scale / scale) * scale;
    if (medium == 0) return weft::sqrt(small) / scale;
    return weft::sqrt(medium + small / scale / scale);
  }
};

// An element is one or two adjacent parts.
template <class Real>
struct Norm {
  const Real* x;
  std::size_t step, parts;
  Real* result;

  WEFT_FUNCTION void operator()(std::size_t i, SumOfSquares& sum) const {
    for (std::size_t part = 0; part < parts; ++part) sum.add(x[i * step + part]);
  }
  WEFT_FUNCTION void final(SumOfSquares& sum) const { *result = static_cast<Real>(sum.root()); }
};

}  // namespace

void portable_axpby(Internal& instance, const AxpbyCall& call) {
  with_element(call.element, [&]<class T>(T) {
    run_loop(instance, call, call.y.shape.size(),
             Axpby<T>{factor_as<T>(call.alpha), factor_as<T>(call.beta), Strided<const T, 1>(call.x),
                      Strided<T, 1>(call.y)});
  });
}

void portable_dot(Internal& instance, const DotCall& call, void* result) {
  with_element(call.element, [&]<class T>(T) {
    using Vector = Strided<const T, 1>;
    run_sum<T>(instance, call, call.x.shape.size(),
               Dot<T>{call.conjugates, Vector(call.x), Vector(call.y), static_cast<T*>(result)});
  });
}

void portable_nrm2(Internal& instance, const NormCall& call, void* result) {
  with_element(call.element, [&]<class T>(T) {
    using Real = part_t<T>;
    const std::size_t parts = is_complex<T> ? 2 : 1;
    run_sum<SumOfSquares>(instance, call, call.x.shape.size(),
                          Norm<Real>{static_cast<const Real*>(call.x.data), call.x.shape.stride[0] * parts, parts,
                                     static_cast<Real*>(result)});
  });
}

}  // namespace weft::impl::linalg
