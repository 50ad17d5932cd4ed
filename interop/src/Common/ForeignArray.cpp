#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <mutex>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Interop/Common/ForeignArray.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Deferral.hpp>

namespace weft::impl {
namespace {

// Shared and pinned allocations, while any View of one is lent. Those that Weft has itself borrowed lie within others.
struct LentBlocks {
  struct Block {
    std::size_t bytes;
    MemoryKind kind;
    std::size_t lenders = 0;
  };

  std::mutex mutex;
  std::map<const char*, Block> by_data;
};

LentBlocks& lent_blocks() {
  static NeverDestroyed<LentBlocks> one;
  return *one;
}

bool is_listed_when_lent(const Allocation* allocation) {
  return allocation != nullptr && allocation->kind() != MemoryKind::host && host_reaches(allocation->kind()) &&
         allocation->resource() != nullptr;
}

MemoryKind kind_of_host_address(const void* address) {
  const std::lock_guard lock(lent_blocks().mutex);
  const auto& blocks = lent_blocks().by_data;
  const auto after = blocks.upper_bound(static_cast<const char*>(address));
  if (after == blocks.begin()) return MemoryKind::host;
  const auto& [data, block] = *std::prev(after);
  return static_cast<std::size_t>(static_cast<const char*>(address) - data) < std::max<std::size_t>(block.bytes, 1)
             ? block.kind
             : MemoryKind::host;
}

bool can_refer_to(MemoryKind view, MemoryKind memory) {
  return view == memory || (view == MemoryKind::host && host_reaches(memory)) ||
         (view == MemoryKind::device && memory == MemoryKind::shared);
}

std::string list_of(const std::int64_t* values, int count) {
  std::size_t sizes[max_rank];
  std::copy_n(values, count, sizes);
  return format_list(sizes, count);
}

std::string mismatch_of_place(ForeignArray& array, const ViewNeeds& needs) {
  if (array.strange_device != nullptr)
    return concatenate("is in ", array.strange_device, " memory, but needs to be in ", memory_name(needs.kind),
                       " memory");
  if (has_gpu && array.kind == MemoryKind::host) array.kind = kind_of_host_address(array.data);
  if (!can_refer_to(needs.kind, array.kind))
    return concatenate("is in ", memory_name(array.kind), " memory, but needs to be in ", memory_name(needs.kind),
                       " memory");
  if (array.kind == MemoryKind::device && needs.kind == MemoryKind::device && array.device != device_id())
    return concatenate("is on device ", array.device, ", but needs to be on device ", device_id());
  return {};
}

// It errs towards yes for dimensions that interleave.
bool has_shared_elements(const Shape& shape) {
  std::size_t reach = 1;
  bool is_counted[max_rank] = {};
  for (int k = 0; k < shape.rank; ++k) {
    int next = -1;
    for (int d = 0; d < shape.rank; ++d)
      if (!is_counted[d] && shape.extent[d] > 1 && (next < 0 || shape.stride[d] < shape.stride[next])) next = d;
    if (next < 0) break;
    if (shape.stride[next] < reach) return true;
    reach += (shape.extent[next] - 1) * shape.stride[next];
    is_counted[next] = true;
  }
  return false;
}

}  // namespace

void ForeignArray::pack() {
  auto stride = static_cast<std::int64_t>(type.bytes);
  for (int d = std::min(rank, max_rank) - 1; d >= 0; stride *= extent[d--]) byte_stride[d] = stride;
}

std::string find_mismatch(ForeignArray& array, const ViewNeeds& needs, Shape& shape) {
  const int rank = needs.rank;
  if (array.type != needs.type)
    return concatenate("has ", array.type.name(), " elements, but needs ", needs.type.name());
  if (array.rank != rank) return concatenate("has rank ", array.rank, ", but needs rank ", rank);
  if (std::string place = mismatch_of_place(array, needs); !place.empty()) return place;
  if (needs.writes && array.is_read_only) return "is read-only, but needs to be writable";
  bool is_empty = false;
  for (int d = 0; d < rank; ++d) {
    if (array.extent[d] < 0 || (needs.fixed[d] != 0 && needs.fixed[d] != static_cast<std::size_t>(array.extent[d])))
      return concatenate("has the extents ", list_of(array.extent, rank), ", but needs ",
                         needs.fixed[d] != 0 ? std::to_string(needs.fixed[d]) : "at least 0", " in dimension ", d);
    is_empty = is_empty || array.extent[d] == 0;
  }

  // A stride that is never used may be anything, so it is given the layout's own.
  shape.rank = rank;
  const auto element = static_cast<std::int64_t>(needs.type.bytes);
  const int element_bits = std::countr_zero(needs.type.bytes);  // a division would show in a call from Python
  std::size_t packed = 1;
  for (int k = 0; k < rank; ++k) {
    const int d = needs.order == ViewNeeds::left ? k : rank - 1 - k;
    const bool is_used = !is_empty && array.extent[d] > 1;
    if (is_used && (array.byte_stride[d] < 0 || (array.byte_stride[d] & (element - 1)) != 0))
      return concatenate("has the strides ", list_of(array.byte_stride, rank), " in bytes, but needs multiples of ",
                         element, " that are not negative");
    shape.extent[d] = static_cast<std::size_t>(array.extent[d]);
    shape.stride[d] = is_used ? static_cast<std::size_t>(array.byte_stride[d] >> element_bits) : packed;
    if (needs.order != ViewNeeds::any && shape.stride[d] < packed) return mismatch_of_layout(array, needs);
    packed = shape.stride[d] * shape.extent[d];
  }
  if (is_empty) return {};
  if (needs.order == ViewNeeds::any && needs.writes && has_shared_elements(shape))
    return concatenate("has the strides ", list_of(array.byte_stride, rank),
                       " in bytes, so that elements overlap, but needs to be writable");
  if (array.data == nullptr) return "has no memory, but needs some for its extents";
  if ((reinterpret_cast<std::uintptr_t>(array.data) & (needs.alignment - 1)) != 0)
    return concatenate("is at ", array.data, ", but needs to be aligned to ", needs.alignment, " bytes");
  return {};
}

std::string mismatch_of_layout(const ForeignArray& array, const ViewNeeds& needs) {
  return concatenate("has the extents ", list_of(array.extent, array.rank), " and the strides ",
                     list_of(array.byte_stride, array.rank), " in bytes, but needs ",
                     array.rank == 1                  ? "to be contiguous"
                     : needs.order == ViewNeeds::left ? "Fortran's order (LayoutLeft)"
                                                      : "C's order (LayoutRight)",
                     "; a View with LayoutStride would take it");
}

void throw_mismatch(std::string_view name, const std::string& mismatch) {
  fail("the array ", quote(name), ' ', mismatch);
}

void wait_for_gpu_quietly() noexcept try {
  if (is_initialized() && !is_forked()) default_backend().wait();
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
}

void Loan::dispose() noexcept {
  const auto give_back = [this] {
    if (gpu_reaches(kind())) wait_for_gpu_quietly();
    delete this;
  };
  // Work that is being recorded may use it at every submission.
  if (!is_making_graph() || !try_defer_release(give_back)) give_back();
}

LentView::LentView(const RawArray& elements, const ViewOwner& owner, NumberType type, bool is_read_only)
    : owner_(owner), array_{elements.data, type, elements.shape.rank} {
  for (int d = 0; d < array_.rank; ++d) {
    array_.extent[d] = static_cast<std::int64_t>(elements.shape.extent[d]);
    array_.byte_stride[d] = static_cast<std::int64_t>(elements.shape.stride[d] * type.bytes);
  }
  if (elements.data == nullptr && elements.shape.size() > 0)
    fail("a View that was never allocated cannot be given to another library");
  const Allocation* const allocation = owner.allocation();
  array_.kind = allocation != nullptr ? allocation->kind() : elements.kind;
  array_.is_read_only = is_read_only;
  if (array_.kind == MemoryKind::device) {
    array_.device = device_id();
    if (const DeviceContext* const context =
            allocation != nullptr ? default_backend().platform()->context_with(allocation->resource()) : nullptr)
      array_.device = context->id();
  }
  enter();
}

LentView::LentView(const LentView& other) : owner_(other.owner_), array_(other.array_) { enter(); }

void LentView::enter() {
  const Allocation* const allocation = owner_.allocation();
  if (!is_listed_when_lent(allocation)) return;
  const std::lock_guard lock(lent_blocks().mutex);
  const LentBlocks::Block block{allocation->bytes(), allocation->kind()};
  ++lent_blocks().by_data.try_emplace(static_cast<const char*>(allocation->data()), block).first->second.lenders;
}

LentView::~LentView() {
  if (!is_listed_when_lent(owner_.allocation())) return;
  const std::lock_guard lock(lent_blocks().mutex);
  const auto entry = lent_blocks().by_data.find(static_cast<const char*>(owner_.allocation()->data()));
  if (--entry->second.lenders == 0) lent_blocks().by_data.erase(entry);
}

}  // namespace weft::impl
