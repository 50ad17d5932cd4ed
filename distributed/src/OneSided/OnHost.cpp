#include <atomic>
#include <thread>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Job/Job.hpp>
#include <weft/Distributed/OneSided/OnHost.hpp>

namespace weft::impl::dist {
namespace {

// Some bytes of a heap, and their address in a PE that is mapped.
struct Place {
  MemoryKind heap;
  std::size_t offset;
  char* mapped;
};

[[gnu::always_inline]] inline Place locate(const Job& job, const void* symmetric, std::size_t bytes, int pe) {
  const MemoryKind heap = job.map_of(MemoryKind::host).holds(symmetric, bytes) ? MemoryKind::host : MemoryKind::device;
  const HeapMap& map = job.map_of(heap);
  if (!map.holds(symmetric, bytes)) throw_outside_heap(symmetric, bytes, false);
  const std::size_t offset = map.offset_of(symmetric);
  return {heap, offset, map.of_pe[pe] != nullptr ? map.of_pe[pe] + offset : nullptr};
}

// For all but a copy from host memory to host memory by one thread.
[[gnu::noinline]] void move_share(Job& job, const Target& target, const Move& move, const Place& place, Share share) {
  constexpr std::size_t cache_line = 64;
  const auto lines = run_of(std::size_t{0}, divide_up(move.bytes, cache_line), share.rank, share.size);
  if (lines.begin == lines.end) return;
  const std::size_t first = lines.begin * cache_line, bytes = lesser(lines.end * cache_line, move.bytes) - first;
  char* const local = move.local + first;
  const bool local_is_on_device = move.local_is_on_device || job.map_of(MemoryKind::device).holds(local, bytes);
  if (place.mapped == nullptr)
    return job.proxy->submit(
        {move.is_put ? Verb::put : Verb::get, move.is_blocking, target, place.offset + first, bytes, local, {}},
        place.heap, local_is_on_device);

  char* const to = move.is_put ? place.mapped + first : local;
  const char* const from = move.is_put ? local : place.mapped + first;
  if (local_is_on_device || place.heap == MemoryKind::device) job.device->copy(to, from, bytes);
  else copy_on_host(to, from, bytes);
}

void wait_a_little(const Job& job, unsigned polls) {
  if (!job.proxy || !job.proxy->serve()) back_off(polls);
}

}  // namespace

ContextId new_host_context() {
  static constinit std::atomic<ContextId> next = first_host_context;
  job_for("create_context");
  return next++;
}

void move_on_host(const Target& target, const Move& move, Share share) {
  Job& job = job_for(move.is_put ? "put" : "get");
  const Place place = locate(job, move.symmetric, move.bytes, target.pe);
  if (move.local == nullptr) [[unlikely]]
    fail(move.is_put ? "the source of a put" : "the destination of a get", " is null");
  if (place.mapped == nullptr || share.size > 1 || place.heap == MemoryKind::device || move.local_is_on_device ||
      job.map_of(MemoryKind::device).holds(move.local, 1))
    move_share(job, target, move, place, share);
  else if (move.is_put) copy_on_host(place.mapped, move.local, move.bytes);
  else copy_on_host(move.local, place.mapped, move.bytes);
}

Word64 update_on_host(const Target& target, void* word, const Update& update, bool fetches) {
  const Job& job = job_for("an atomic");
  const Place place = locate(job, word, update.bytes, target.pe);
  if (place.mapped != nullptr)
    return place.heap == MemoryKind::device ? job.device->update(place.mapped, update)
                                            : apply_update(place.mapped, update);
  Word64 old = 0;
  job.proxy->submit({Verb::update, fetches, target, place.offset, sizeof old, reinterpret_cast<char*>(&old), update},
                    place.heap, false);
  return old;
}

Word64 poll_on_host(const void* word, std::size_t bytes, unsigned polls) {
  const Job& job = job_for("wait_until");
  const Place place = locate(job, word, bytes, job.world.rank());
  if (polls > 0) wait_a_little(job, polls);
  const Update load{Change::none, static_cast<std::uint8_t>(bytes), 0, 0};
  if (place.heap == MemoryKind::host) return apply_update(place.mapped, load);
  // On most devices a copy needs no room, as an atomic's kernel would.
  alignas(Word64) char seen[sizeof(Word64)] = {};
  job.device->copy(seen, word, bytes);
  return apply_update(seen, load);
}

void* mapped_on_host(const void* symmetric, int pe) { return locate(job_for("address_on"), symmetric, 1, pe).mapped; }

void serve_on_host() {
  const Job& job = job_for("test");
  if (!job.proxy || !job.proxy->serve()) std::this_thread::yield();
}

void fence_on_host(ContextId context) {
  // A store to one heap of a PE could overtake a message to its other.
  if (job_for("fence").reaches_a_pe_both_ways()) quiet_on_host(context);
  else SystemWords::fence();
}

void quiet_on_host(ContextId context) {
  const Job& job = job_for("quiet");
  if (job.proxy) job.proxy->quiet(context);
  SystemWords::fence();
}

void throw_bad_pe(const char* call, int pe, int n_pes) {
  fail(call, " was given PE ", pe, ", but its team has ", n_pes, n_pes == 1 ? " PE" : " PEs");
}

void throw_outside_heap(const void* address, std::size_t bytes, bool in_kernel) {
  fail("the ", bytes, " bytes at ", address, " are not in ", in_kernel ? "the device's" : "a",
       " symmetric heap; the remote operand must be part of a View from symmetric_view");
}

void throw_misaligned(const void* word, std::size_t bytes) {
  fail("the word at ", word, " is not aligned to its size, ", bytes, " bytes");
}

void throw_unequal_extents(const Shape& symmetric, const Shape& local) {
  fail("the Views of a put or a get must have equal extents, but the remote one has ",
       format_list(symmetric.extent, symmetric.rank), " and the local one ", format_list(local.extent, local.rank));
}

}  // namespace weft::impl::dist
