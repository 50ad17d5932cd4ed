#include <link.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Sim/Checker/Reachable.hpp>
#include <weft/Sim/Checker/Watch.hpp>

namespace weft::impl::sim {
namespace {

struct Extent {
  Address begin = 0;
  std::size_t bytes = 0;

  bool contains(Address address) const { return address - begin < bytes; }
};

constinit std::mutex reachable_mutex;
constinit unsigned removals = 0;

std::map<Address, std::size_t>& added_extents() {
  static NeverDestroyed<std::map<Address, std::size_t>> extents;
  return *extents;
}

struct SegmentSearch {
  Address address;
  Extent reachable{};
  bool is_loaded = false;
};

SegmentSearch search_segments(Address address) {
  SegmentSearch result{address};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* context) {
        auto& search = *static_cast<SegmentSearch*>(context);
        const std::span segments(module->dlpi_phdr, module->dlpi_phnum);
        // Without such a segment, vtables lie among the variables.
        const bool has_relro = std::ranges::count(segments, PT_GNU_RELRO, &ElfW(Phdr)::p_type) > 0;
        for (const auto& segment : segments) {
          const bool is_tls = segment.p_type == PT_TLS;
          const Extent extent{is_tls ? address_of(module->dlpi_tls_data) : module->dlpi_addr + segment.p_vaddr,
                              segment.p_memsz};
          if (extent.begin == 0 || !extent.contains(search.address)) continue;
          search.is_loaded = true;
          if (is_tls || !has_relro || (segment.p_flags & PF_W) == 0 || segment.p_type == PT_GNU_RELRO)
            search.reachable = extent;
        }
        return search.is_loaded ? 1 : 0;
      },
      &result);
  return result;
}

Extent find_reachable(Address address) {
  const Unwatched unwatched;
  const std::lock_guard lock(reachable_mutex);
  if (const auto after = added_extents().upper_bound(address); after != added_extents().begin())
    if (const Extent added{std::prev(after)->first, std::prev(after)->second}; added.contains(address)) return added;
  return search_segments(address).reachable;
}

}  // namespace

void add_reachable(const void* data, std::size_t bytes) {
  const Unwatched unwatched;
  const std::lock_guard lock(reachable_mutex);
  auto& extents = added_extents();
  extents.erase(extents.lower_bound(address_of(data)), extents.lower_bound(address_of(data) + bytes));
  extents.emplace(address_of(data), bytes);
}

void remove_reachable(const void* data) {
  const Unwatched unwatched;
  const std::lock_guard lock(reachable_mutex);
  added_extents().erase(address_of(data));
  __atomic_fetch_add(&removals, 1, __ATOMIC_RELAXED);
}

bool is_reachable(Address address) {
  constexpr unsigned remembered = 8;
  static constinit Extent recent[remembered];
  static constinit unsigned found = 0, removals_seen = 0;
  if (const unsigned now = __atomic_load_n(&removals, __ATOMIC_RELAXED); now != removals_seen) {
    removals_seen = now;
    for (Extent& extent : recent) extent.bytes = 0;
  }
  for (const Extent& extent : recent)
    if (extent.contains(address)) return true;
  const Extent extent = find_reachable(address);
  if (extent.bytes > 0) recent[found++ % remembered] = extent;
  return extent.bytes > 0;
}

bool is_global_variable(Address address) { return search_segments(address).is_loaded; }

}  // namespace weft::impl::sim
