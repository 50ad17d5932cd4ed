// The calls that reach a plug-in's optional tables. Each throws, and queues nothing, if the platform lacks it or a
// Buffer is too short. See docs/plugins.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>
#include <weft/Runtime/Stream.hpp>

namespace weft::impl {
class PluginDriver;
}

namespace weft::runtime {

// A platform that is not a plug-in has none.
struct Extensions {
  bool axpby = false;
  bool gemm = false;
  bool all_reduce = false;
  bool broadcast = false;
  bool tracing = false;

  bool operator==(const Extensions&) const = default;
};

Extensions extensions_of(const Platform& platform);

// Column-major. A row-major matrix is the transpose of one.
struct Matrix {
  Buffer buffer;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t column_stride = rows;  // in elements
  bool is_transposed = false;        // the members above stay those of what is stored

  Matrix transposed() const { return {buffer, rows, columns, column_stride, !is_transposed}; }
};

// One of the parties to a collective. `from` and `to` may be the same.
struct Rank {
  Stream stream;
  Buffer from;
  Buffer to = from;
};

enum class Combine : std::uint8_t { sum, product, min, max };

}  // namespace weft::runtime

namespace weft::impl {

struct PluginElement {
  bool is_real;
  std::size_t bytes;
};

template <class T>
constexpr PluginElement plugin_element() {
  static_assert(std::is_arithmetic_v<T> && std::is_signed_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                "weft::runtime: a plug-in's elements are float, double, or signed integers of 32 or 64 bits");
  return {std::is_floating_point_v<T>, sizeof(T)};
}

void plugin_axpby(const runtime::Stream& stream, PluginElement element, std::size_t count, double alpha,
                  const runtime::Buffer& x, double beta, const runtime::Buffer& y);
void plugin_gemm(const runtime::Stream& stream, PluginElement element, double alpha, const runtime::Matrix& a,
                 const runtime::Matrix& b, double beta, const runtime::Matrix& c);
void plugin_all_reduce(std::span<const runtime::Rank> ranks, PluginElement element, std::size_t count,
                       runtime::Combine combine);
void plugin_broadcast(std::span<const runtime::Rank> ranks, std::size_t root, std::size_t bytes);

}  // namespace weft::impl

namespace weft::runtime {

// y = alpha x + beta y, for `count` elements of T.
template <class T>
void axpby(const Stream& stream, std::size_t count, double alpha, const Buffer& x, double beta, const Buffer& y) {
  static_assert(std::is_floating_point_v<T>, "weft::runtime::axpby: the elements are float or double");
  impl::plugin_axpby(stream, impl::plugin_element<T>(), count, alpha, x, beta, y);
}

// c = alpha a b + beta c
template <class T>
void gemm(const Stream& stream, double alpha, const Matrix& a, const Matrix& b, double beta, const Matrix& c) {
  static_assert(std::is_floating_point_v<T>, "weft::runtime::gemm: the elements are float or double");
  impl::plugin_gemm(stream, impl::plugin_element<T>(), alpha, a, b, beta, c);
}

// The ranks have different streams of one platform, and the work is queued on all of them.
// Every `to` gets the element-wise combination of all the `from`.
template <class T>
void all_reduce(const std::vector<Rank>& ranks, std::size_t count, Combine combine = Combine::sum) {
  impl::plugin_all_reduce(ranks, impl::plugin_element<T>(), count, combine);
}
// Every `to` gets the root's `from`; the other `from` are not used.
inline void broadcast(const std::vector<Rank>& ranks, std::size_t root, std::size_t bytes) {
  impl::plugin_broadcast(ranks, root, bytes);
}

// While it lives, the plug-in gets Weft's regions, kernels, fences and copies as ranges, and its events as marks.
// No other thread may be using Weft while it is made or destroyed.
class [[nodiscard]] Tracing {
 public:
  explicit Tracing(const Platform& platform);
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing();

 private:
  impl::PluginDriver& driver_;
};

}  // namespace weft::runtime
