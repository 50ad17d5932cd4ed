#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <weft/Base/Message.hpp>
#include <weft/Containers/Support/SyncFlags.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {
namespace {

struct RegionOrder {
  bool operator()(const DualRegion& a, const DualRegion& b) const {
    if (a.device.data != b.device.data) return std::less<>()(a.device.data, b.device.data);
    const Shape& x = a.device.shape;
    const Shape& y = b.device.shape;
    if (x.rank != y.rank) return x.rank < y.rank;
    if (!std::ranges::equal(x.extent, y.extent)) return std::ranges::lexicographical_compare(x.extent, y.extent);
    return std::ranges::lexicographical_compare(x.stride, y.stride);
  }
};

struct SyncRecord : SharedRecord {
  std::optional<DualSide> modified;
  std::set<DualRegion, RegionOrder> marked;
};

SyncRecord* record_of(const SharedHandle& handle) { return static_cast<SyncRecord*>(handle.get()); }

const char* name_of(DualSide side) { return side == DualSide::host ? "host" : "device"; }

bool is_one_buffer(const DualRegion& region) { return region.host.data == region.device.data; }

void copy_from(DualSide newer, const DualRegion& region, Internal& instance) {
  const RawArray& to = newer == DualSide::host ? region.device : region.host;
  const RawArray& from = newer == DualSide::host ? region.host : region.device;
  if (const CopyScope scope(instance, to, from); scope.has_work()) copy_bits(instance, to, from);
}

void report_side(void (Tool::*hook)(const MemoryInfo&, bool) noexcept, const DualRegion& region, bool is_device) {
  const RawArray& side = is_device ? region.device : region.host;
  if (has_tool()) tell_tools(hook, memory_info(side, side.shape.size()), is_device);
}

}  // namespace

SyncFlags SyncFlags::make(bool is_split) {
  SyncFlags flags;
  flags.is_split_ = is_split;
  flags.record_ = SharedHandle(new SyncRecord);
  return flags;
}

bool SyncFlags::is_modified(DualSide side) const {
  const SyncRecord* const record = record_of(record_);
  return record != nullptr && record->modified == side;
}

void SyncFlags::modify(DualSide side, const DualRegion& region) {
  if (region.device.data == nullptr) return;
  if (record_.get() == nullptr) *this = make();  // the Views were assigned to a default-constructed DualView
  SyncRecord& record = *record_of(record_);
  if (const DualSide earlier = record.modified.value_or(side); earlier != side)
    fail("the DualView ", quote(region.device.label), " is modified on both sides: call sync_", name_of(side),
         "() before changing it on the ", name_of(side), ", or clear_sync_state() to give up the changes on the ",
         name_of(earlier));
  if (!is_one_buffer(region)) record.marked.insert(region);
  record.modified = side;
  report_side(&Tool::dual_view_modified, region, side == DualSide::device);
}

void SyncFlags::sync(const DualRegion& region, Internal* instance) const {
  require_running("the sync of", region.device.label);
  const DualSide newer = is_modified(DualSide::host) ? DualSide::host : DualSide::device;
  // With one buffer there is no copy to order a host instance after the GPU.
  if (instance == nullptr || (is_one_buffer(region) && !instance->is_gpu())) weft::fence("weft::DualView::sync");
  Internal& worker = instance != nullptr ? *instance : default_backend().default_instance();
  if (!is_one_buffer(region)) {
    auto& marked = record_of(record_)->marked;
    copy_from(newer, region, worker);
    marked.erase(region);
    if (is_slice_)
      for (const DualRegion& other : marked) copy_from(newer, other, worker);
  }
  worker.wait();
  report_side(&Tool::dual_view_synced, region, newer == DualSide::host);
  clear();
}

void SyncFlags::clear() const {
  if (SyncRecord* const record = record_of(record_)) {
    record->modified.reset();
    record->marked.clear();
  }
}

}  // namespace weft::impl
