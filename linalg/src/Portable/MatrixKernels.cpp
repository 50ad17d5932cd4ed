// gemv and gemm, in tiles: for the cache on the host, and for shared memory on a GPU.
#include <cstdint>
#include <weft/Linalg/Portable/Loops.hpp>

namespace weft::impl::linalg {
namespace {

// C = alpha A B + beta C. For gemv, B and C have one column.
template <class T>
struct Product {
  T alpha, beta;
  Strided<const T, 2> a, b;
  Strided<T, 2> c;
  bool conjugates_a, conjugates_b;
  std::size_t rows, columns, depth;

  Product(Factor times, const Matrix& left, const Matrix& right, Factor keeps, const Matrix& out)
      : alpha(left.columns() == 0 ? T(0) : factor_as<T>(times)),
        beta(factor_as<T>(keeps)),
        a(left),
        b(right),
        c(out),
        conjugates_a(left.is_conjugated),
        conjugates_b(right.is_conjugated),
        rows(out.rows()),
        columns(out.columns()),
        depth(times == 0.0 ? 0 : left.columns()) {}

  // These give 0 outside the matrix, so that a tile at its edge is like any other.
  WEFT_FUNCTION T of_a(std::size_t i, std::size_t k) const {
    return i < rows && k < depth ? conjugated_if(conjugates_a, a(i, k)) : T(0);
  }
  WEFT_FUNCTION T of_b(std::size_t k, std::size_t j) const {
    return k < depth && j < columns ? conjugated_if(conjugates_b, b(k, j)) : T(0);
  }
  WEFT_FUNCTION void finish(std::size_t i, std::size_t j, T sum) const {
    if (i < rows && j < columns) scale_and_add(c(i, j), alpha * sum, beta);
  }

  WEFT_FUNCTION bool has_adjacent_rows() const { return a.stride[0] < a.stride[1]; }
};

// A band of rows. If they are adjacent, it takes a long piece of each column in turn; else a few rows go side by side.
template <class T>
struct HostGemv {
  static constexpr std::size_t most_rows = 256;

  Product<T> product;
  std::size_t band = product.has_adjacent_rows() ? most_rows : 4;

  void operator()(std::size_t tile) const {
    const std::size_t first = tile * band, rows = lesser(band, product.rows - first);
    T sums[most_rows];
    for (std::size_t i = 0; i < rows; ++i) sums[i] = T(0);
    for (std::size_t k = 0; k < product.depth; ++k) {
      const T x = product.b(k, 0);
      for (std::size_t i = 0; i < rows; ++i)
        sums[i] += conjugated_if(product.conjugates_a, product.a(first + i, k)) * x;
    }
    for (std::size_t i = 0; i < rows; ++i) product.finish(first + i, 0, sums[i]);
  }
};

// A tile of C, from packed pieces of A and B. The innermost loop keeps one column of the tile in vector registers.
template <class T>
struct HostGemm {
  static constexpr std::size_t height = 128 / sizeof(T), strips = 4, width = 48, step = 32;

  Product<T> product;
  std::size_t tiles_down = divide_up(product.rows, height* strips);

  void operator()(std::size_t tile) const {
    const std::size_t top = tile % tiles_down * height * strips, left = tile / tiles_down * width;
    const std::size_t used_strips = lesser(strips, divide_up(product.rows - top, height));
    const std::size_t columns = lesser(width, product.columns - left);
    T sums[strips][width][height] = {}, a[step][height], b[width][step];
    for (std::size_t done = 0; done < product.depth; done += step) {
      const std::size_t depth = lesser(step, product.depth - done);
      for (std::size_t j = 0; j < columns; ++j)
        for (std::size_t k = 0; k < depth; ++k) b[j][k] = product.of_b(done + k, left + j);
      for (std::size_t strip = 0; strip < used_strips; ++strip) {
        for (std::size_t k = 0; k < depth; ++k) pack(a[k], top + strip * height, done + k);
        for (std::size_t j = 0; j < columns; ++j) add_products(sums[strip][j], a, b[j], depth);
      }
    }
    for (std::size_t j = 0; j < columns; ++j)
      for (std::size_t i = 0; i < used_strips * height; ++i)
        product.finish(top + i, left + j, sums[i / height][j][i % height]);
  }

  void pack(T* to, std::size_t row, std::size_t k) const {
    WEFT_IMPL_KEEP_LOOP
    for (std::size_t i = 0; i < height; ++i) to[i] = product.of_a(row + i, k);
  }

  [[gnu::noinline]] static void add_products(T* __restrict sums, const T (*__restrict a)[height], const T* __restrict b,
                                             std::size_t depth) {
    for (std::size_t k = 0; k < depth; ++k) {
      WEFT_IMPL_KEEP_LOOP
      for (std::size_t i = 0; i < height; ++i) sums[i] += a[k][i] * b[k];
    }
  }
};

#ifdef WEFT_IMPL_GPU_HEADER

constexpr int tile_threads = 256;

// Several threads share each row, and add up their parts in shared memory.
template <class Vendor, class T>
struct GpuGemv {
  Product<T> product;
  // Neighbouring threads read neighbouring elements, whichever way those lie.
  bool goes_down = product.has_adjacent_rows() && product.rows > 4;
  std::uint32_t band = goes_down ? 32 : 4;

  static constexpr std::size_t shared_values = tile_threads;

  WEFT_IMPL_DEVICE void operator()(std::size_t tile) const {
    T* const parts = SharedLayout<T>::template values<Vendor>();
    const auto thread = static_cast<std::uint32_t>(Vendor::thread());
    const std::uint32_t sharers = tile_threads / band;
    const std::uint32_t share = goes_down ? thread / band : thread % sharers;
    const std::size_t row = tile * band + (goes_down ? thread % band : thread / sharers);
    T sum = T(0);
    for (std::size_t k = share; k < product.depth; k += sharers) sum += product.of_a(row, k) * product.b(k, 0);
    parts[thread] = sum;
    Vendor::barrier();
    if (share != 0) return;
    for (std::uint32_t other = 1; other < sharers; ++other) sum += parts[thread + other * (goes_down ? band : 1)];
    product.finish(row, 0, sum);
  }
};

// A block takes a square of C, and each of its threads 4 by 4 elements of that.
template <class Vendor, class T>
struct GpuGemm {
  static constexpr std::uint32_t each = 4, threads_down = 16, side = each * threads_down, step = 16;
  static constexpr std::uint32_t pitch = side + 1;  // spreads the stores of a transposed operand over the banks
  static constexpr std::size_t shared_values = 2 * step * pitch;

  Product<T> product;
  std::size_t tiles_down = divide_up<std::size_t>(product.rows, side);

  WEFT_IMPL_DEVICE void operator()(std::size_t tile) const {
    T* const a = SharedLayout<T>::template values<Vendor>();
    T* const b = a + step * pitch;
    const auto thread = static_cast<std::uint32_t>(Vendor::thread());
    const std::uint32_t row = thread % threads_down, column = thread / threads_down;
    const std::size_t top = tile % tiles_down * side, left = tile / tiles_down * side;
    const bool a_goes_down = product.has_adjacent_rows(), b_goes_across = product.b.stride[1] < product.b.stride[0];

    T sums[each * each] = {};
    for (std::size_t done = 0; done < product.depth; done += step) {
      for (std::uint32_t item = thread; item < side * step; item += tile_threads) {
        const std::uint32_t i = a_goes_down ? item % side : item / step, k = a_goes_down ? item / side : item % step;
        a[k * pitch + i] = product.of_a(top + i, done + k);
        const std::uint32_t j = b_goes_across ? item % side : item / step,
                            l = b_goes_across ? item / side : item % step;
        b[l * pitch + j] = product.of_b(done + l, left + j);
      }
      Vendor::barrier();
      const auto depth = static_cast<std::uint32_t>(lesser<std::size_t>(step, product.depth - done));
      for (std::uint32_t k = 0; k < depth; ++k) {
        WEFT_IMPL_DEVICE_UNROLL(16)
        for (std::uint32_t mine = 0; mine < each * each; ++mine)
          sums[mine] +=
              a[k * pitch + row + mine % each * threads_down] * b[k * pitch + column + mine / each * threads_down];
      }
      Vendor::barrier();
    }
    WEFT_IMPL_DEVICE_UNROLL(16)
    for (std::uint32_t mine = 0; mine < each * each; ++mine)
      product.finish(top + row + mine % each * threads_down, left + column + mine / each * threads_down, sums[mine]);
  }
};

template <class Vendor>
struct TileKernel {
  using Block = BlockSize<tile_threads, LaunchBounds<>>;

  std::size_t first;

  template <class Body>
  WEFT_IMPL_DEVICE void operator()(const Body& body) const {
    body(first + Vendor::block());
  }
};

// A block for each tile.
template <class T, class Body>
void run_tiles(Internal& instance, const Call& call, std::size_t tiles, const Body& body) {
  GpuDispatch dispatch(instance, call.label);
  const KernelLaunch<GpuVendor, TileKernel<GpuVendor>> launch(dispatch, &body);
  const std::size_t most = dispatch.limits().blocks_per_launch;
  for (std::size_t done = 0; done < tiles; done += most)
    launch({done}, static_cast<std::uint32_t>(lesser(most, tiles - done)), SharedLayout<T>::bytes(Body::shared_values));
}

#endif

Matrix as_column(const RawArray& vector) {
  Matrix column{vector, false};
  column.shape.rank = 2;
  column.shape.extent[1] = 1;
  return column;
}

}  // namespace

void portable_gemv(Internal& instance, const Call& call, Factor alpha, const Matrix& a, const RawArray& x, Factor beta,
                   const RawArray& y) {
  with_element(call.element, [&]<class T>(T) {
    const Product<T> product(alpha, a, as_column(x), beta, as_column(y));
#ifdef WEFT_IMPL_GPU_HEADER
    if (instance.is_gpu()) {
      const GpuGemv<GpuVendor, T> body{product};
      return run_tiles<T>(instance, call, divide_up<std::size_t>(product.rows, body.band), body);
    }
#endif
    const HostGemv<T> body{product};
    host_for(instance, loop_range(divide_up(product.rows, body.band), body.band * product.depth), body);
  });
}

void portable_gemm(Internal& instance, const Call& call, Factor alpha, const Matrix& a, const Matrix& b, Factor beta,
                   const Matrix& c) {
  with_element(call.element, [&]<class T>(T) {
    const Product<T> product(alpha, a, b, beta, c);
#ifdef WEFT_IMPL_GPU_HEADER
    if (instance.is_gpu()) {
      const GpuGemm<GpuVendor, T> body{product};
      return run_tiles<T>(instance, call, body.tiles_down * divide_up<std::size_t>(product.columns, body.side), body);
    }
#endif
    using Body = HostGemm<T>;
    const Body body{product};
    const std::size_t tiles = body.tiles_down * divide_up(product.columns, Body::width);
    host_for(instance, loop_range(tiles, Body::height * Body::width * product.depth), body);
  });
}

}  // namespace weft::impl::linalg
