// Who holds each mapping of Sim's memory. The allocator hands a block to its next tenant while work that uses the last
// is still queued, so work sees the tenant that there was when it was queued.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Sim/Checker/Array.hpp>
#include <weft/Sim/Checker/Timeline.hpp>

namespace weft::impl::sim {

class Twins;

struct Tenant {
  ArrayFacts array;
  bool is_named = false;  // else it is one of Weft's own buffers
  WorkNumber first_work = 0;
  std::atomic<WorkNumber> freed_before = never;
  std::atomic<WorkNumber> last_writer = 0;
  WrittenWords written;

  // A copy, since the host may still be describing it.
  ArrayFacts facts() const;
};

struct Region {
  // Enters the pages in the page table, until it is destroyed.
  Region(const void* first_page, std::size_t page_bytes, const void* block, std::size_t bytes, MemoryKind of_kind);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();

  // Sets the members below for that work.
  void visit(const Work& work);

  bool admits(WorkNumber work, Address address, std::size_t bytes) const {
    return visitor == work && address >= data && address + bytes <= data + visible_bytes;
  }

  void note_write() {
    is_written = true;
    visited->last_writer.store(visitor, std::memory_order_relaxed);
  }

  // For the scheduler's thread.
  WorkNumber visitor = 0;
  std::size_t visible_bytes = 0;  // 0 if freed
  bool is_stamped = false;
  bool needs_only_bounds = false;
  bool is_written = false;       // by the visitor
  std::uint32_t real_bytes = 0;  // of its numbers, if they must be finite
  std::shared_ptr<Tenant> visited;
  std::shared_ptr<Twins> twins;

  Address data;
  MemoryKind kind;
  std::atomic<Tenant*> newest = nullptr;
  std::deque<std::shared_ptr<Tenant>> tenants;
  Address pages;
  std::size_t mapped_bytes;
};

// The host's View or raw allocation that has the address, or begins there.
std::optional<ArrayFacts> host_array_at(Address address);

// For an access to a region that is not within a living tenant. Returns if that check is off.
void report_stray(const std::string& who, const Access& access, const Tenant& tenant, bool is_freed);

}  // namespace weft::impl::sim
