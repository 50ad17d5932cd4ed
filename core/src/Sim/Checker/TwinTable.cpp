#include <array>
#include <map>
#include <optional>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Sim/Checker/Regions.hpp>
#include <weft/Sim/Checker/TwinTable.hpp>

namespace weft::impl::sim {
namespace {

struct TwinEntry {
  std::shared_ptr<Twins> twins;
  Address other_block;  // 0 once the host's has been freed
};

struct TwinTable {
  std::mutex mutex;
  std::map<Address, TwinEntry> by_block;
  std::map<Address, std::shared_ptr<Twins>> by_host_data;
};

TwinTable& twin_table() {
  static NeverDestroyed<TwinTable> one;
  return *one;
}

// Counts the changes to `by_host_data`; 0 until there has been one.
constinit std::atomic<std::uint64_t> twin_changes = 0;

// The next two need the lock.
void list_host_side(const std::shared_ptr<Twins>& twins, bool is_listed) {
  const ArrayFacts& array = twins->array(Twins::host);
  if (is_listed) twin_table().by_host_data.emplace(array.data, twins);
  else twin_table().by_host_data.erase(array.data);
  for (Address page = array.data / page_span * page_span; page < array.data + array.bytes; page += page_span)
    page_at(page).host_twins += is_listed ? 1 : -1;
  ++twin_changes;
}

void part_twins(Address block) {
  const auto entry = twin_table().by_block.extract(block);
  if (entry.empty()) return;
  const auto& [twins, other_block] = entry.mapped();
  twins->end();
  if (other_block == 0) return;
  twin_table().by_block.erase(other_block);
  list_host_side(twins, false);
}

// Addresses that are all of one twin, or of none.
struct HostStretch {
  Address begin = 0, end = 0;
  std::shared_ptr<Twins> twins;
};

HostStretch stretch_at(Address address) {
  const std::lock_guard lock(twin_table().mutex);
  const auto& listed = twin_table().by_host_data;
  const auto after = listed.upper_bound(address);
  HostStretch gap{0, after == listed.end() ? ~Address{0} : after->first, nullptr};
  if (after == listed.begin()) return gap;
  const auto& [data, twins] = *std::prev(after);
  gap.begin = data + twins->array(Twins::host).bytes;
  return address < gap.begin ? HostStretch{data, gap.begin, twins} : gap;
}

constinit thread_local bool has_thread_ended = false;

// Spares a thread's loops the table's lock.
struct RecentStretches {
  ~RecentStretches() { has_thread_ended = true; }

  Twins* twins_at(Address address) {
    if (const std::uint64_t now = twin_changes; std::exchange(changes_seen, now) != now) stretches = {};
    for (const HostStretch& stretch : stretches)
      if (address >= stretch.begin && address < stretch.end) return stretch.twins.get();
    return (stretches[found++ % stretches.size()] = stretch_at(address)).twins.get();
  }

  std::array<HostStretch, 16> stretches;
  std::uint64_t changes_seen = 0;
  unsigned found = 0;
};

// So that kernels and the host's accesses are judged in the program's order.
void catch_up_with_host() {
  if (in_host_callback()) return;
  start_held_launches();
  if (has_unfinished_work) run_queued_work();
}

// The allocation that an array lies in, if it is one of Weft's.
std::optional<ArrayFacts> block_of(const RawArray& array) {
  const Address data = address_of(array.data);
  if (array.kind == MemoryKind::host) return host_array_at(data);
  const Region* const region = region_at(data);
  if (region == nullptr || region->kind != MemoryKind::device) return std::nullopt;
  return region->newest.load()->facts();
}

bool crosses_to_host(const RawArray& a, const RawArray& b) {
  return (a.kind == MemoryKind::host && !host_reaches(b.kind)) || (b.kind == MemoryKind::host && !host_reaches(a.kind));
}

}  // namespace

std::shared_ptr<Twins> twins_of_block(Address block) {
  if (twin_changes == 0) return nullptr;
  const std::lock_guard lock(twin_table().mutex);
  const auto entry = twin_table().by_block.find(block);
  return entry != twin_table().by_block.end() ? entry->second.twins : nullptr;
}

void twins_made(const RawArray& first, const RawArray& second, Twinning how) noexcept try {
  if (!is_on(Check::stale)) return;
  const Unwatched unwatched;
  if (!crosses_to_host(first, second) || first.data == nullptr || first.shape.size() == 0 ||
      !have_same_strides(first.shape, second.shape))
    return;
  const Twins::Side newer = first.kind == MemoryKind::host ? Twins::host : Twins::device;
  const RawArray &on_host = newer == Twins::host ? first : second, &on_device = newer == Twins::host ? second : first;
  const auto host_block = block_of(on_host), device_block = block_of(on_device);
  if (!host_block || !device_block) return;

  // A raw allocation has no type.
  ElementType type = device_block->type;
  if (type.kind == ElementType::unknown || type.bytes != first.element_bytes)
    type = {ElementType::compound, 1, static_cast<std::uint32_t>(first.element_bytes)};
  const auto facts = [&](const RawArray& array, const ArrayFacts& block) {
    return ArrayFacts{address_of(array.data), array.shape.span() * type.bytes, block.name, array.shape, type};
  };
  const auto twins =
      std::make_shared<Twins>(facts(on_host, *host_block), facts(on_device, *device_block), how != Twinning::mirror);
  catch_up_with_host();
  const WorkNumber writer = region_at(device_block->data)->newest.load()->last_writer;
  if (how != Twinning::dual_view_in_sync && (newer == Twins::host || writer != 0))
    twins->note_write(newer, twins->array(newer).data, twins->array(newer).bytes, writer);

  const std::lock_guard lock(twin_table().mutex);
  part_twins(host_block->data);
  part_twins(device_block->data);
  twin_table().by_block[host_block->data] = {twins, device_block->data};
  twin_table().by_block[device_block->data] = {twins, host_block->data};
  list_host_side(twins, true);
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): they go unchecked
}

void twins_reconciled(const void* device_data) noexcept {
  if (!is_on(Check::stale)) return;
  const Unwatched unwatched;
  const Region* const region = region_at(address_of(device_data));
  if (const auto twins = region != nullptr ? twins_of_block(region->data) : nullptr) {
    catch_up_with_host();
    twins->reconcile();
  }
}

void twin_freed(const void* data) noexcept {
  if (!is_on(Check::stale)) return;
  const Unwatched unwatched;
  const Address block = address_of(data);
  const auto twins = twins_of_block(block);
  if (!twins) return;
  if (twins->has_host_written()) catch_up_with_host();
  const bool is_outlived = region_at(block) == nullptr && twins->outlive_host();

  const std::lock_guard lock(twin_table().mutex);
  if (!is_outlived) return part_twins(block);
  if (const auto entry = twin_table().by_block.extract(block)) {
    twin_table().by_block.find(entry.mapped().other_block)->second.other_block = 0;
    list_host_side(twins, false);
  }
}

void check_host_twin(const Access& access) {
  if (!is_on(Check::stale) || !is_watched_on_host(access.address) || has_thread_ended) return;
  const Unwatched unwatched;
  // On the heap, since all libraries that a program loads share about a kilobyte for such variables.
  thread_local const auto recent = std::make_unique<RecentStretches>();
  if (Twins* const twins = recent->twins_at(access.address)) {
    catch_up_with_host();
    twins->check_on_host(access);
  }
}

void note_transfer_of_twins(WorkNumber work, Address to, Address from, std::size_t bytes) {
  if (twin_changes == 0) return;
  const Region* const region = region_at(to);
  const Twins::Side side = region != nullptr ? Twins::device : Twins::host;
  const auto twins = region != nullptr ? twins_of_block(region->data) : stretch_at(to).twins;
  if (!twins) return;
  const Address twin_data = twins->array(side == Twins::host ? Twins::device : Twins::host).data;
  if (from - twin_data == to - twins->array(side).data) twins->reconcile(side, to, bytes);
  else twins->note_write(side, to, bytes, work);
}

void part_twins_if_copied_elsewhere(const RawArray& to, const RawArray& from) noexcept try {
  if (twin_changes == 0 || !is_on(Check::stale)) return;
  const Unwatched unwatched;
  if (!crosses_to_host(to, from) || to.is_value || from.is_value) return;
  for (const RawArray* side : {&to, &from}) {
    const auto block = block_of(*side);
    if (!block) continue;
    const auto twins = twins_of_block(block->data);
    if (!twins || twins->is_of_dual_view()) continue;
    const ArrayFacts& twin = twins->array(side->kind == MemoryKind::host ? Twins::device : Twins::host);
    if (twin.contains(address_of((side == &to ? from : to).data)) || to.shape.size() < twin.shape.size()) continue;
    // Earlier kernels are still judged.
    catch_up_with_host();
    const std::lock_guard lock(twin_table().mutex);
    if (side->kind == MemoryKind::host) part_twins(block->data);
    else twins->reconcile();
  }
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
}

}  // namespace weft::impl::sim
