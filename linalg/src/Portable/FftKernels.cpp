// Transforms of any length in O(n log n): Stockham passes for small prime factors, and Bluestein's convolution for a
// length with a large one. They work forward on a packed complex copy; an inverse is conjugated on the way in and out.
// Their tables are temporaries, so there is no plan to keep.
#include <bit>
#include <cstdint>
#include <utility>
#include <weft/Linalg/Portable/Loops.hpp>

namespace weft::impl::linalg {
namespace {

// Above this, three transforms of a power of two cost less than one pass.
constexpr std::size_t largest_radix = 127;

// 0 if every factor is too large.
std::size_t next_radix(std::size_t n) {
  if (n % 4 == 0) return 4;
  for (std::size_t radix = 2; radix <= largest_radix; ++radix)
    if (n % radix == 0) return radix;
  return 0;
}

bool has_only_small_factors(std::size_t n) {
  while (const std::size_t radix = next_radix(n)) n /= radix;
  return n == 1;
}

struct Point {
  std::size_t i, j, k;

  WEFT_FUNCTION Point(std::size_t index, std::size_t middle, std::size_t last)
      : i(index / last / middle), j(index / last % middle), k(index % last) {}
};

// A real or complex array of rank 3, as parts.
template <class Real>
struct PartArray {
  Strided<Real, 3> array;
  bool is_complex;

  explicit PartArray(const RawArray& raw) : array(raw), is_complex(raw.element_bytes > sizeof(Real)) {
    for (std::size_t& stride : array.stride) stride *= is_complex ? 2 : 1;
  }

  WEFT_FUNCTION Point point(std::size_t index) const { return {index, array.extent[1], array.extent[2]}; }
  WEFT_FUNCTION complex<Real> get(const Point& at) const {
    const Real* const parts = &array(at.i, at.j, at.k);
    return {parts[0], is_complex ? parts[1] : 0};
  }
  WEFT_FUNCTION void set(const Point& at, complex<Real> value) const {
    Real* const parts = &array(at.i, at.j, at.k);
    parts[0] = value.real();
    if (is_complex) parts[1] = value.imag();
  }
};

// The planes k = 0 and k = n / 2 are their own mirror images. The first of each pair of points writes both.
template <class Real>
struct Symmetrize {
  PartArray<Real> spectrum;
  std::size_t planes;

  WEFT_FUNCTION void operator()(std::size_t index) const {
    const auto& n = spectrum.array.extent;
    Point at(index, n[1], planes);
    at.k *= n[2] - 1;
    Point mirror = at;
    mirror.i = at.i == 0 ? 0 : n[0] - at.i;
    mirror.j = at.j == 0 ? 0 : n[1] - at.j;
    const std::size_t place = at.i * n[1] + at.j, mirrors_place = mirror.i * n[1] + mirror.j;
    if (place == mirrors_place) {
      spectrum.set(at, complex<Real>(spectrum.get(at).real(), 0));
    } else if (place < mirrors_place) {
      const complex<Real> mean = spectrum.get(at) * Real(0.5) + conjugated_if(true, spectrum.get(mirror)) * Real(0.5);
      spectrum.set(at, mean);
      spectrum.set(mirror, conjugated_if(true, mean));
    }
  }
};

// Copies, conjugates and scales. If `from` is half a spectrum, the rest is its mirror image.
template <class Real>
struct Transfer {
  PartArray<Real> to, from;
  bool conjugates;
  Real scale;

  WEFT_FUNCTION void operator()(std::size_t index) const {
    const Point at = to.point(index);
    const auto& n = to.array.extent;
    const bool mirrors = at.k >= from.array.extent[2];
    Point source = at;
    if (mirrors) {
      source.i = at.i == 0 ? 0 : n[0] - at.i;
      source.j = at.j == 0 ? 0 : n[1] - at.j;
      source.k = n[2] - at.k;
    }
    to.set(at, conjugated_if(conjugates != mirrors, from.get(source)) * scale);
  }
};

// Fills `length` places with exp(-2 pi i k / n), or with the chirp exp(pi i k^2 / n) for |k| < n, wrapped around.
template <class Real>
struct FillTable {
  complex<Real>* to;
  std::size_t n, length;
  bool is_chirp;

  WEFT_FUNCTION void operator()(std::size_t place) const {
    const std::size_t k = is_chirp ? lesser(place, length - place) : place;
    const std::size_t half_turns = is_chirp ? k * k % (2 * n) : 2 * (n - k);
    const double angle = numbers::pi * ((static_cast<double>(half_turns) - (half_turns > n ? 2.0 * n : 0.0)) / n);
    to[place] = k < n ? complex<Real>(complex<double>(weft::cos(angle), weft::sin(angle))) : complex<Real>();
  }
};

// Packed lines: element k of each lies `inner` elements after element k - 1.
struct Lines {
  std::size_t outer, n, inner;

  std::size_t size() const { return outer * n * inner; }
};

// Joins each `radix` transforms of length `done` into one. A thread computes one output, so any radix will do.
template <class Real>
struct StockhamPass {
  complex<Real>* to;
  const complex<Real>*from, *roots;
  Lines lines;
  std::size_t radix, done;
  std::size_t joined = radix * done, apart = lines.n / radix * lines.inner, root_step = lines.n / joined;

  WEFT_FUNCTION void operator()(std::size_t index) const {
    const Point at(index, lines.n, lines.inner);
    const std::size_t first = (at.i * lines.n + at.j / joined * done + at.j % done) * lines.inner + at.k;
    const std::size_t step = at.j % joined * root_step;
    complex<Real> sum = from[first];
    for (std::size_t term = 1, root = step; term < radix; ++term) {
      sum += from[first + term * apart] * roots[root];
      root += step - (root + step >= lines.n ? lines.n : 0);
    }
    to[index] = sum;
  }
};

// Multiplies each line by the conjugates of `factors`, and cuts it or pads it with zeros to the length of `lines`.
template <class Real>
struct Modulate {
  complex<Real>* to;
  const complex<Real>*from, *factors;
  Lines lines;
  std::size_t from_length;
  bool conjugates;
  Real scale;

  WEFT_FUNCTION void operator()(std::size_t index) const {
    const Point at(index, lines.n, lines.inner);
    complex<Real> value;
    if (at.j < from_length)
      value = conjugated_if(conjugates, from[(at.i * from_length + at.j) * lines.inner + at.k]) *
              conjugated_if(true, factors[at.j]) * scale;
    to[index] = value;
  }
};

template <class Real>
class PortableFft {
 public:
  PortableFft(Internal& instance, const Call& call) : instance_(instance), call_(call) {}

  void transfer(const RawArray& to, const RawArray& from, bool conjugates, double scale) const {
    run_loop(instance_, call_, to.shape.size(),
             Transfer<Real>{PartArray<Real>(to), PartArray<Real>(from), conjugates, static_cast<Real>(scale)});
  }

  void run(const RawArray& to, const RawArray& from, bool is_inverse, double scale) const {
    const Shape shape = packed_in_order((is_inverse ? to : from).shape, {0, 1, 2});
    Buffers work(instance_, shape.size());
    const auto packed = [&] { return RawArray{work.data, work.first.kind(), shape, sizeof(Complex), {}}; };
    transfer(packed(), from, is_inverse, 1);
    for (int d = 0; d < 3; ++d) {
      const Lines lines{shape.size() / (shape.extent[d] * shape.stride[d]), shape.extent[d], shape.stride[d]};
      if (lines.n == 1) continue;
      if (!has_only_small_factors(lines.n)) {
        bluestein(work.data, lines);
        continue;
      }
      const Temporary roots(instance_, lines.n, sizeof(Complex));
      stockham(work, lines, fill(roots.data<Complex>(), lines.n, lines.n, false));
    }
    transfer(to, packed(), is_inverse, scale);
  }

 private:
  using Complex = complex<Real>;

  // A pass goes from `data` to `spare`, and then swaps them.
  struct Buffers {
    Temporary first, second;
    Complex* data = first.data<Complex>();
    Complex* spare = second.data<Complex>();

    Buffers(Internal& instance, std::size_t count)
        : first(instance, count, sizeof(Complex)), second(instance, count, sizeof(Complex)) {}
  };

  const Complex* fill(Complex* table, std::size_t n, std::size_t length, bool is_chirp) const {
    run_loop(instance_, call_, length, FillTable<Real>{table, n, length, is_chirp}, 16);
    return table;
  }

  void stockham(Buffers& work, const Lines& lines, const Complex* roots) const {
    for (std::size_t done = 1; done < lines.n;) {
      const std::size_t radix = next_radix(lines.n / done);
      run_loop(instance_, call_, lines.size(), StockhamPass<Real>{work.spare, work.data, roots, lines, radix, done},
               4 * radix);
      std::swap(work.data, work.spare);
      done *= radix;
    }
  }

  // Since 2 j k = j^2 + k^2 - (k - j)^2, a transform is a convolution with a chirp, between two products with it.
  void bluestein(Complex* data, const Lines& lines) const {
    if (lines.n > UINT32_MAX) fail("the portable FFT cannot take the length ", lines.n, ", which has a large factor");
    const std::size_t m = std::bit_ceil(2 * lines.n - 1);
    const Lines padded{lines.outer, m, lines.inner};
    const Temporary tables(instance_, 2 * m, sizeof(Complex));
    const Complex* const roots = fill(tables.data<Complex>(), m, m, false);
    const Complex* const chirp = fill(tables.data<Complex>() + m, lines.n, m, true);
    Buffers filter(instance_, m), work(instance_, padded.size());
    fill(filter.data, lines.n, m, true);
    stockham(filter, {1, m, 1}, roots);

    const auto modulate = [&](const Modulate<Real>& step) { run_loop(instance_, call_, step.lines.size(), step, 4); };
    modulate({work.data, data, chirp, padded, lines.n, false, 1});
    stockham(work, padded, roots);
    // The conjugate of the product, whose forward transform is the conjugate of the convolution.
    modulate({work.data, work.data, filter.data, padded, m, true, Real(1) / static_cast<Real>(m)});
    stockham(work, padded, roots);
    modulate({data, work.data, chirp, lines, m, true, 1});
  }

  Internal& instance_;
  const Call& call_;
};

}  // namespace

void portable_fft(Internal& instance, const FftCall& call, double scale) {
  const bool is_inverse = call.direction == FftDirection::inverse;
  if (has_floats(call.element)) PortableFft<float>(instance, call).run(call.to, call.from, is_inverse, scale);
  else PortableFft<double>(instance, call).run(call.to, call.from, is_inverse, scale);
}

void portable_symmetrize(Internal& instance, const Call& call, const RawArray& spectrum, std::size_t n) {
  const std::size_t planes = n % 2 == 0 ? 2 : 1, count = spectrum.shape.extent[0] * spectrum.shape.extent[1] * planes;
  if (has_floats(call.element)) run_loop(instance, call, count, Symmetrize<float>{PartArray<float>(spectrum), planes});
  else run_loop(instance, call, count, Symmetrize<double>{PartArray<double>(spectrum), planes});
}

void portable_scale(Internal& instance, const Call& call, const RawArray& array, double scale) {
  const std::size_t size = array.shape.size();
  if (have_same_strides(array.shape, array.shape.packed())) {
    // As one real vector, which needs no division for each element.
    const std::size_t part_bytes = has_floats(call.element) ? sizeof(float) : sizeof(double);
    const RawArray parts{array.data, array.kind, flat_shape(size * (array.element_bytes / part_bytes)), part_bytes, {}};
    const Element real = has_floats(call.element) ? Element::real_float : Element::real_double;
    portable_axpby(instance, {{call.label, real}, 0.0, scale, parts, parts});
  } else if (has_floats(call.element)) {
    PortableFft<float>(instance, call).transfer(array, array, false, scale);
  } else {
    PortableFft<double>(instance, call).transfer(array, array, false, scale);
  }
}

}  // namespace weft::impl::linalg
