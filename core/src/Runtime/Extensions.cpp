#include <algorithm>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Runtime/Extensions.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>
#include <weft/Runtime/Registry.hpp>

namespace weft::impl {
namespace {

PluginDriver& plugin_with(const runtime::Platform& platform, bool runtime::Extensions::* extension, const char* name) {
  if (!(runtime::extensions_of(platform).*extension))
    fail("the platform ", platform.name(), " has no ", name, " extension");
  return static_cast<PluginDriver&>(platform.impl_record().driver());
}

WeftStream* plugin_stream(const runtime::Stream& stream) {
  return PluginDriver::handle_of(stream.impl_open_stream().stream());
}

std::int32_t plugin_type(PluginElement element) {
  if (element.is_real) return element.bytes == 4 ? WEFT_TYPE_FLOAT : WEFT_TYPE_DOUBLE;
  return element.bytes == 4 ? WEFT_TYPE_INT32 : WEFT_TYPE_INT64;
}

// The part of a Buffer that a call uses: `runs` runs of `length` elements, `stride` elements apart.
struct BufferPart {
  const runtime::Buffer& buffer;
  std::size_t element_bytes;
  std::size_t length;
  std::size_t runs = 1;
  std::size_t stride = 0;

  bool is_empty() const { return length == 0 || runs == 0; }
  std::uintptr_t start(std::size_t run) const {
    return reinterpret_cast<std::uintptr_t>(buffer.data()) + run * stride * element_bytes;
  }
  std::uintptr_t end(std::size_t run) const { return start(run) + length * element_bytes; }

  bool overlaps(const BufferPart& other) const {
    if (is_empty() || other.is_empty()) return false;
    for (std::size_t own = 0, others = 0; own < runs && others < other.runs;) {
      if (end(own) <= other.start(others)) ++own;
      else if (other.end(others) <= start(own)) ++others;
      else return true;
    }
    return false;
  }

  // Throws unless the stream's device can use all of it. `role` names it in messages.
  WeftAddress locate(PluginDriver& driver, const runtime::Stream& stream, const std::string& role,
                     bool is_written) const {
    std::size_t bytes = 0;
    if (!is_empty() &&
        (__builtin_mul_overflow(runs - 1, stride, &bytes) || __builtin_add_overflow(bytes, length, &bytes) ||
         __builtin_mul_overflow(bytes, element_bytes, &bytes)))
      fail(role, " is larger than any memory");
    if (is_written) buffer.impl_require_writable(bytes, role);
    else buffer.impl_require_readable(bytes, role);
    if (start(0) % element_bytes != 0) fail(role, " is not aligned for elements of ", element_bytes, " bytes");
    return driver.addresses().locate(buffer.address_on(stream.device()), bytes);
  }
};

// Each `to` is written. It may be its own rank's `from`, but may share nothing with any other Buffer.
std::vector<WeftRank> plugin_ranks(PluginDriver& driver, std::span<const runtime::Rank> ranks, const char* call,
                                   std::size_t element_bytes, std::size_t count,
                                   std::optional<std::size_t> only_source) {
  const auto part = [&](const runtime::Buffer& buffer) { return BufferPart{buffer, element_bytes, count}; };
  const auto is_source = [&](std::size_t rank) { return only_source.value_or(rank) == rank; };
  std::vector<WeftRank> located;
  located.reserve(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const auto& [stream, from, to] = ranks[i];
    if (&stream.impl_open_stream().driver() != &driver)
      fail("rank ", i, " of ", call, " is on ", stream.device().name(), ", but rank 0 is on ", driver.name());
    const std::string of_rank = concatenate("rank ", i, "'s ", call);
    located.push_back({plugin_stream(stream),
                       is_source(i) ? part(from).locate(driver, stream, of_rank + " source", false) : WeftAddress{},
                       part(to).locate(driver, stream, of_rank + " result", true)});
  }
  for (std::size_t i = 0; i < ranks.size(); ++i)
    for (std::size_t j = 0; j < ranks.size(); ++j) {
      const BufferPart result = part(ranks[i].to);
      const bool is_in_place = i == j && ranks[i].from.data() == ranks[i].to.data();
      if (i < j && ranks[i].stream == ranks[j].stream) fail("ranks ", i, " and ", j, " of ", call, " share a stream");
      if ((i != j && result.overlaps(part(ranks[j].to))) ||
          (is_source(j) && !is_in_place && result.overlaps(part(ranks[j].from))))
        fail("rank ", i, "'s ", call, " result overlaps a Buffer of rank ", j);
    }
  return located;
}

runtime::Platform platform_of_ranks(std::span<const runtime::Rank> ranks, const char* call) {
  if (ranks.empty()) fail(call, " needs at least one rank");
  return ranks[0].stream.device().platform();
}

}  // namespace

void plugin_axpby(const runtime::Stream& stream, PluginElement element, std::size_t count, double alpha,
                  const runtime::Buffer& x, double beta, const runtime::Buffer& y) {
  PluginDriver& driver = plugin_with(stream.device().platform(), &runtime::Extensions::axpby, "axpby");
  const BufferPart x_part{x, element.bytes, count}, y_part{y, element.bytes, count};
  const WeftAddress x_at = x_part.locate(driver, stream, "axpby's x", false);
  const WeftAddress y_at = y_part.locate(driver, stream, "axpby's y", true);
  if (x.data() != y.data() && x_part.overlaps(y_part)) fail("axpby's x and y overlap, and are not the same");
  if (count == 0) return;
  driver.check(driver.table().blas->axpby(plugin_stream(stream), plugin_type(element), count, alpha, x_at, beta, y_at),
               "run axpby");
}

void plugin_gemm(const runtime::Stream& stream, PluginElement element, double alpha, const runtime::Matrix& a,
                 const runtime::Matrix& b, double beta, const runtime::Matrix& c) {
  using runtime::Matrix;
  PluginDriver& driver = plugin_with(stream.device().platform(), &runtime::Extensions::gemm, "gemm");
  const auto rows = [](const Matrix& matrix) { return matrix.is_transposed ? matrix.columns : matrix.rows; };
  const auto columns = [](const Matrix& matrix) { return matrix.is_transposed ? matrix.rows : matrix.columns; };
  if (rows(a) != rows(c) || columns(a) != rows(b) || columns(b) != columns(c))
    fail("gemm cannot multiply a, which is ", rows(a), " by ", columns(a), ", and b, which is ", rows(b), " by ",
         columns(b), ", into c, which is ", rows(c), " by ", columns(c));

  const auto part = [&](const Matrix& matrix) {
    return BufferPart{matrix.buffer, element.bytes, matrix.rows, matrix.columns, matrix.column_stride};
  };
  const auto locate = [&](const Matrix& matrix, const char* role, bool is_written) {
    if (matrix.column_stride < matrix.rows)
      fail(role, " has a column stride of ", matrix.column_stride, ", less than its ", matrix.rows, " rows");
    // A plug-in's c is never transposed: such a call is passed on as the product of the transposes.
    return WeftMatrix{part(matrix).locate(driver, stream, role, is_written), matrix.column_stride,
                      matrix.is_transposed != c.is_transposed ? 1 : 0};
  };
  WeftMatrix left = locate(a, "gemm's a", false), right = locate(b, "gemm's b", false);
  const WeftMatrix result = locate(c, "gemm's c", true);
  if (part(c).overlaps(part(a)) || part(c).overlaps(part(b))) fail("gemm's c overlaps a or b");
  if (part(c).is_empty()) return;
  if (c.is_transposed) std::swap(left, right);
  driver.check(driver.table().blas->gemm(plugin_stream(stream), plugin_type(element), c.rows, c.columns, columns(a),
                                         alpha, left, right, beta, result),
               "run gemm");
}

void plugin_all_reduce(std::span<const runtime::Rank> ranks, PluginElement element, std::size_t count,
                       runtime::Combine combine) {
  constexpr std::int32_t operations[] = {WEFT_REDUCE_SUM, WEFT_REDUCE_PRODUCT, WEFT_REDUCE_MIN, WEFT_REDUCE_MAX};
  const char* const call = "all_reduce";
  PluginDriver& driver = plugin_with(platform_of_ranks(ranks, call), &runtime::Extensions::all_reduce, call);
  const std::vector<WeftRank> located = plugin_ranks(driver, ranks, call, element.bytes, count, std::nullopt);
  if (count == 0) return;
  driver.check(driver.table().collectives->all_reduce(located.data(), located.size(), plugin_type(element), count,
                                                      operations[static_cast<int>(combine)]),
               "run all_reduce");
}

void plugin_broadcast(std::span<const runtime::Rank> ranks, std::size_t root, std::size_t bytes) {
  const char* const call = "broadcast";
  PluginDriver& driver = plugin_with(platform_of_ranks(ranks, call), &runtime::Extensions::broadcast, call);
  if (root >= ranks.size()) fail("the root of a broadcast is ", root, ", but the last rank is ", ranks.size() - 1);
  const std::vector<WeftRank> located = plugin_ranks(driver, ranks, call, 1, bytes, root);
  if (bytes == 0) return;
  driver.check(driver.table().collectives->broadcast(located.data(), located.size(), root, bytes), "run broadcast");
}

}  // namespace weft::impl

namespace weft::runtime {

Extensions extensions_of(const Platform& platform) {
  const auto* const driver = dynamic_cast<const impl::PluginDriver*>(&platform.impl_record().driver());
  if (driver == nullptr) return {};
  const WeftPlugin& table = driver->table();
  return {.axpby = table.blas != nullptr && table.blas->axpby != nullptr,
          .gemm = table.blas != nullptr && table.blas->gemm != nullptr,
          .all_reduce = table.collectives != nullptr && table.collectives->all_reduce != nullptr,
          .broadcast = table.collectives != nullptr && table.collectives->broadcast != nullptr,
          .tracing = table.tracing != nullptr};
}

Tracing::Tracing(const Platform& platform) : driver_(impl::plugin_with(platform, &Extensions::tracing, "tracing")) {
  impl::require_running("tracing");
  driver_.start_tracing();
}

Tracing::~Tracing() { driver_.stop_tracing(); }

}  // namespace weft::runtime
