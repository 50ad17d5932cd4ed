#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Memory/HeldViews.hpp>
#include <weft/Memory/Overlap.hpp>
#include <weft/Process/Allocation.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Process/Word.hpp>

namespace weft::impl {
namespace {

constexpr std::string_view staging_label = "weft::deep_copy staging";

void copy_directly(Internal& instance, const RawArray& to, const RawArray& from) {
  const std::size_t word = std::min(widest_word_bytes(to), widest_word_bytes(from));
  instance.copy(CopyPlan(to.shape, from.shape, to.element_bytes / word), to.data, from.data, word);
}

// One end of a transfer: the array itself if it already has the shape in which data crosses, else a buffer that does.
class Staging {
 public:
  Staging(const RawArray& array, const Shape& crossing, const Internal& gpu) : array_(array) {
    if (have_same_strides(array.shape, crossing)) return;
    buffer_.emplace(staging_label, array.kind, crossing.size() * array.element_bytes, &gpu);
    array_.data = buffer_->data();
    array_.shape = crossing;
  }

  bool is_buffer() const { return buffer_.has_value(); }
  const RawArray& array() const { return array_; }

 private:
  std::optional<Allocation> buffer_;
  RawArray array_;
};

// Between device memory and memory that only the host reaches. Any reordering is done on the device if it can be.
void transfer(Internal& gpu, const RawArray& to, const RawArray& from) {
  Internal& host = default_host_backend().default_instance();
  const bool uploads = from.kind == MemoryKind::host;
  const Shape& on_host = uploads ? from.shape : to.shape;
  const Shape& on_device = uploads ? to.shape : from.shape;
  const Shape crossing = have_same_strides(on_host, on_host.packed()) ? on_host.packed() : on_device.packed();

  refuse_if_recording(gpu, "a copy to or from HostSpace, which waits,");
  refuse_in_callback("waiting");
  const Staging source(from, crossing, gpu);
  const Staging target(to, crossing, gpu);
  const PageLocks::Transfer use_of_pages(host_page_locks(), gpu.open_stream(Priority::normal),
                                         (uploads ? source : target).array().data, crossing.size() * to.element_bytes);
  // Nothing tracks which streams use HostSpace memory, so no copy is left pending on it, even after a failure.
  try {
    if (source.is_buffer()) copy_directly(uploads ? host : gpu, source.array(), from);
    copy_directly(gpu, target.array(), source.array());
    if (target.is_buffer() && uploads) copy_directly(gpu, to, target.array());
    gpu.wait();
  } catch (...) {
    gpu.open_stream(Priority::normal).finish_regardless();
    throw;
  }
  if (target.is_buffer() && !uploads) copy_directly(host, to, target.array());
}

// Runs `work` on `asked`, or on the default instance of the other side, keeping the order.
template <class Work>
void run_on_side(Internal& asked, bool on_gpu, const Work& work) {
  if (asked.is_gpu() == on_gpu) return work(asked);
  Internal& other = (on_gpu ? default_backend() : default_host_backend()).default_instance();
  asked.wait();
  work(other);
  other.wait();
}

void copy_apart(Internal& instance, const RawArray& to, const RawArray& from) {
  const bool host_can = host_reaches(to.kind) && host_reaches(from.kind);
  const bool gpu_can = gpu_reaches(to.kind) && gpu_reaches(from.kind);
  run_on_side(instance, !host_can || (gpu_can && instance.is_gpu()), [&](Internal& worker) {
    if (one_side_reaches(to.kind, from.kind)) copy_directly(worker, to, from);
    else transfer(worker, to, from);
  });
}

// Room for the elements of `like`, without its gaps.
RawArray packed_into(const Allocation& memory, const RawArray& like) {
  return {memory.data(), memory.kind(), like.shape.packed(), like.element_bytes, like.label};
}

void* address_of_nth(const RawArray& array, std::size_t n) {
  std::size_t offset = 0;
  for (int d = 0; d < array.shape.rank; n /= array.shape.extent[d++])
    offset += n % array.shape.extent[d] * array.shape.stride[d];
  return static_cast<char*>(array.data) + offset * array.element_bytes;
}

// From a device into elements that the host will destroy. Those that hold Views must own the ones that arrive, and let
// go of the ones that they had, in that order: they may be the same.
void download_into_constructed(Internal& instance, const RawArray& to, const RawArray& from) {
  const std::size_t count = to.shape.size(), size = to.element_bytes;
  const Allocation memory(staging_label, MemoryKind::host, count * size, nullptr);
  const RawArray arrived = packed_into(memory, to);
  copy_apart(instance, arrived, from);
  if (!holds_views(arrived) && !holds_views(to))
    return copy_directly(default_host_backend().default_instance(), to, arrived);

  SharedHandle::mark_as_owners(arrived.data, count * size);
  {
    const CountingScope scope(Counting::revive);
    for (std::size_t n = 0; n < count; ++n) to.care->revive(address_of_nth(arrived, n));
  }
  for (std::size_t n = 0; n < count; ++n) to.care->replace(address_of_nth(to, n), address_of_nth(arrived, n));
}

}  // namespace

bool have_same_strides(const Shape& a, const Shape& b) {
  for (int d = 0; d < a.rank; ++d)
    if (a.extent[d] > 1 && a.stride[d] != b.stride[d]) return false;
  return true;
}

bool are_identical(const RawArray& a, const RawArray& b) {
  return a.data == b.data && a.element_bytes == b.element_bytes && have_same_strides(a.shape, b.shape);
}

bool may_overlap(const RawArray& a, const RawArray& b) {
  return !are_apart(a.data, a.shape.span() * a.element_bytes, b.data, b.shape.span() * b.element_bytes) &&
         OverlapSearch<max_rank>::may_overlap(a.data, a.shape, a.element_bytes, b.data, b.shape, b.element_bytes);
}

void throw_overlap(const RawArray& to, const RawArray& from) {
  fail("deep_copy to ", quote(to.label), " from ", quote(from.label),
       ": they overlap, and the elements are not trivially copyable; copy through a third View");
}

bool holds_views(const RawArray& array) {
  const std::size_t count = array.data == nullptr ? 0 : array.shape.size();
  if (count > 0 && array.shape.span() == count) return SharedHandle::is_among(array.data, count * array.element_bytes);
  for (std::size_t n = 0; n < count; ++n)
    if (SharedHandle::is_among(address_of_nth(array, n), array.element_bytes)) return true;
  return false;
}

void cut_to_common_extents(RawArray& a, RawArray& b) {
  for (int d = 0; d < a.shape.rank; ++d)
    a.shape.extent[d] = b.shape.extent[d] = std::min(a.shape.extent[d], b.shape.extent[d]);
}

std::size_t widest_word_bytes(const RawArray& array) {
  const auto address = reinterpret_cast<std::uintptr_t>(array.data);
  return std::size_t{1} << std::countr_zero(array.element_bytes | address | sizeof(WideWord));
}

MemoryInfo memory_info(const RawArray& array, std::size_t elements) {
  return {memory_name(array.kind), array.label, array.data, elements * array.element_bytes, array.is_value};
}

Snapshot::Snapshot(Internal& instance, const RawArray& original)
    : memory_(staging_label, original.kind, original.shape.size() * original.element_bytes, &instance),
      array_(packed_into(memory_, original)) {
  copy_apart(instance, array_, original);
}

void copy_bits(Internal& instance, const RawArray& to, const RawArray& from) try {
  if (to.shape.size() == 0) return;
  const bool overlaps = may_overlap(to, from);
  const bool needs_care = to.care != nullptr && !host_reaches(from.kind) && is_constructed(to.data);
  if (is_recording(instance)) {
    const bool only_queues = gpu_reaches(to.kind) && gpu_reaches(from.kind) && !overlaps && !needs_care;
    return call_in_order(instance, copy_label, only_queues ? Replay::captured : Replay::dispatched, [=](Internal& on) {
      const CopyScope scope(on, to, from);
      copy_bits(on, to, from);
    });
  }
  if (needs_care) download_into_constructed(instance, to, from);
  else if (overlaps) copy_apart(instance, to, Snapshot(instance, from).array());
  else copy_apart(instance, to, from);
} catch (const Error&) {
  rethrow_during("copying to", to.label);
}

bool try_fill_bits(Internal& instance, const RawArray& to, const void* value) try {
  const auto* const bytes = static_cast<const unsigned char*>(value);
  const bool is_zero = std::all_of(bytes, bytes + to.element_bytes, [](unsigned char byte) { return byte == 0; });
  const std::size_t word = widest_word_bytes(to);
  if (!is_zero && word != to.element_bytes) return false;

  if (is_recording(instance)) {
    call_in_order(instance, copy_label, gpu_reaches(to.kind) ? Replay::captured : Replay::dispatched,
                  [to, kept = std::vector(bytes, bytes + to.element_bytes)](Internal& on) {
                    const CopyScope scope(on, to, array_of_value(kept.data(), kept.size()));
                    try_fill_bits(on, to, kept.data());
                  });
    return true;
  }
  const CopyPlan plan(to.shape, to.shape, to.element_bytes / word);
  run_on_side(instance, instance.is_gpu() ? gpu_reaches(to.kind) : !host_reaches(to.kind), [&](Internal& worker) {
    if (is_zero && plan.is_contiguous()) worker.zero(to.data, plan.size() * word);
    else worker.fill(plan, to.data, value, word);
  });
  return true;
} catch (const Error&) {
  rethrow_during("filling", to.label);
}

CopyScope::CopyScope(Internal& instance, const RawArray& to, const RawArray& from)
    : tool_(active_tool == nullptr || instance.is_capturing() || is_recording(instance) ? nullptr : active_tool) {
  const Shape& shape = to.shape;
  const bool is_fill = from.shape.rank < shape.rank;
  const std::size_t elements = to.data == nullptr ? 0 : shape.size();
  // A View that was never allocated is empty, whatever extents its type fixes.
  const bool from_is_empty = from.data == nullptr || from.shape.size() == 0;
  const bool both_empty = elements == 0 && from_is_empty && (to.data == nullptr || from.data == nullptr);
  if (!is_fill && !both_empty) {
    if (!std::equal(shape.extent, shape.extent + shape.rank, from.shape.extent))
      fail("deep_copy to ", quote(to.label), " with extents ", format_list(shape.extent, shape.rank), " from ",
           quote(from.label), " with extents ", format_list(from.shape.extent, shape.rank), ": they must be equal");
    if (to.data == nullptr || from.data == nullptr)
      fail("deep_copy to ", quote(to.label), " from ", quote(from.label), ": the ",
           to.data == nullptr ? "destination" : "source", " was never allocated");
  }
  is_empty_ = elements == 0;
  has_work_ = elements > 0 && (is_fill || !are_identical(to, from));
  WEFT_IMPL_TELL_CHECKER(part_twins_if_copied_elsewhere(to, from));
  WEFT_IMPL_TELL_CHECKER(copy_begun());
  if (tool_ != nullptr)
    tool_->begin_copy(memory_info(to, elements), memory_info(from, is_fill ? 1 : elements), instance_info(instance));
}

CopyScope::~CopyScope() {
  WEFT_IMPL_TELL_CHECKER(copy_ended());
  if (tool_ != nullptr) tool_->end_copy();
}

}  // namespace weft::impl
