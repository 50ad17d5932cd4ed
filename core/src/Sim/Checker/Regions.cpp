#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Sim/Checker/Regions.hpp>
#include <weft/Sim/Checker/Shadow.hpp>
#include <weft/Sim/Checker/TwinTable.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Review/Review.hpp>

namespace weft::impl::sim {
namespace {

constinit std::mutex tenants_mutex;

std::map<Address, ArrayFacts>& host_arrays() {
  static NeverDestroyed<std::map<Address, ArrayFacts>> arrays;
  return *arrays;
}

void enter_pages(const Region& region, Region* entry) {
  for (std::size_t offset = 0; offset < region.mapped_bytes; offset += page_span)
    page_at(region.pages + offset).region.store(entry, std::memory_order_release);
}

void add_tenant(Region& region, std::size_t bytes) {
  const WorkNumber oldest = oldest_unfinished_work();
  while (region.tenants.size() > 1 && region.tenants[1]->first_work <= oldest) region.tenants.pop_front();
  Tenant& tenant = *region.tenants.emplace_back(std::make_shared<Tenant>());
  tenant.array = {region.data, bytes, "a buffer of Weft's"};
  tenant.first_work = next_work_number();
  region.newest = &tenant;
}

}  // namespace

ArrayFacts Tenant::facts() const {
  const std::lock_guard lock(tenants_mutex);
  return array;
}

Region::Region(const void* first_page, std::size_t page_bytes, const void* block, std::size_t bytes, MemoryKind of_kind)
    : data(address_of(block)), kind(of_kind), pages(address_of(first_page)), mapped_bytes(page_bytes) {
  add_tenant(*this, bytes);
  enter_pages(*this, this);
}

Region::~Region() { enter_pages(*this, nullptr); }

void Region::visit(const Work& work) {
  twins = twins_of_block(data);
  const std::lock_guard lock(tenants_mutex);
  const auto later = std::ranges::upper_bound(tenants, work.number, {}, &Tenant::first_work);
  // Work that is older than the memory can only have been sent its address since.
  visited = later == tenants.begin() ? tenants.back() : *std::prev(later);
  visitor = work.number;
  visible_bytes = work.number < visited->freed_before ? visited->array.bytes : 0;
  is_stamped = is_on(Check::race) || (is_on(Check::fence) && (host_reaches(kind) || live_streams > 1));
  is_written = false;
  real_bytes = is_on(Check::nan) ? visited->array.type.real_bytes : 0;
  needs_only_bounds = !is_stamped && !visited->written.watches(data) && !twins && real_bytes == 0 && !is_reviewing;
}

void block_taken(const void* data, std::size_t bytes) {
  if (is_forked()) return;
  const Unwatched unwatched;
  const std::lock_guard lock(tenants_mutex);
  if (Region* const region = region_at(address_of(data))) add_tenant(*region, bytes);
}

void block_named(void* data, std::size_t bytes, std::string_view label) {
  if (is_forked()) return;
  const Unwatched unwatched;
  const ArrayFacts array{address_of(data), bytes, label.empty() ? "an unlabelled allocation" : quote(label)};
  const std::lock_guard lock(tenants_mutex);
  Region* const region = region_at(array.data);
  if (region == nullptr) {
    host_arrays()[array.data] = array;
    return;
  }
  // A part of a block, as in a symmetric heap, goes by the name of the whole.
  if (array.data != region->data) return;
  Tenant& tenant = *region->newest;
  tenant.array = array;
  tenant.is_named = true;
  if (!is_on(Check::unwritten)) return;
  // A block from the cache is poisoned again, unless queued work may still use it.
  const std::size_t poisoned = std::min(bytes, most_poisoned);
  if (const WorkNumber freed = region->tenants.end()[-2]->freed_before; freed != never) {
    if (oldest_unfinished_work() < freed) return;
    std::memset(data, poison, poisoned);
  }
  tenant.written.reset(array.data, poisoned);
}

void block_shaped(const void* data, const Shape& shape, ElementType type) {
  if (is_forked()) return;
  const Unwatched unwatched;
  const std::lock_guard lock(tenants_mutex);
  const Region* const region = region_at(address_of(data));
  ArrayFacts& array = region != nullptr ? region->newest.load()->array : host_arrays()[address_of(data)];
  array.shape = shape;
  array.type = type;
}

void block_freed(const void* data) noexcept {
  if (is_forked()) return;
  start_held_launches();
  const std::lock_guard lock(tenants_mutex);
  const Region* const region = region_at(address_of(data));
  if (region == nullptr) host_arrays().erase(address_of(data));
  else if (address_of(data) == region->data) region->newest.load()->freed_before = next_work_number();
}

std::optional<ArrayFacts> host_array_at(Address address) {
  const std::lock_guard lock(tenants_mutex);
  const auto after = host_arrays().upper_bound(address);
  if (after == host_arrays().begin()) return std::nullopt;
  const ArrayFacts& array = std::prev(after)->second;
  return array.contains(address) || address == array.data ? std::optional(array) : std::nullopt;
}

void report_stray(const std::string& who, const Access& access, const Tenant& tenant, bool is_freed) {
  if (!is_on(is_freed ? Check::freed : Check::bounds)) return;
  const ArrayFacts array = tenant.facts();
  if (is_freed)
    report(Check::freed, concatenate(who, ' ', access.verb(), ' ', array.place_of(access.address), ", which was freed"),
           "keep a View that owns the memory until its last use is queued; a pointer or an unmanaged View owns nothing",
           access.code);
  report(Check::bounds,
         concatenate(who, ' ', access.verb(), ' ', access.bytes, " bytes at byte ",
                     static_cast<std::ptrdiff_t>(access.address - array.data), " of ", array.name, ", which has ",
                     array.bytes),
         "check the offset from the pointer, or the extents of the subview or unmanaged View", access.code);
}

}  // namespace weft::impl::sim
