#include <cstring>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Sim/Checker/Races.hpp>

namespace weft::impl::sim {
namespace {

// Data is handed over by a fence after the write, and an atomic before the next use. Which atomic is not followed.
bool is_ordered_in_kernel(const ThreadWatch& me, const Stamp& earlier, bool wrote) {
  const BlockWatch& block = me.block;
  if (earlier.block() == block.number) {
    const int other = earlier.thread();
    if (other == me.number || earlier.time < block.last_barrier) return true;
    const Time* const exchanged = block.last_exchange_by_thread.data();
    if ((other ^ me.number) < me.lanes && (me.partners >> (other & (me.lanes - 1)) & 1) != 0 &&
        earlier.time < exchanged[other] && earlier.time < exchanged[me.number])
      return true;
  } else if (earlier.has(Stamp::in_shared_memory)) {
    return true;
  }
  if (earlier.time >= me.last_atomic && earlier.time >= block.last_atomic_before_barrier)
    return me.launch.now == end_of_time;
  return !wrote || earlier.time < me.launch.last_fence_by_block.data()[earlier.block()];
}

bool is_rival(const ThreadWatch& me, std::uint32_t my_bits, const Stamp& earlier, bool wrote) {
  const std::uint32_t both = earlier.bits & my_bits, either = earlier.bits | my_bits;
  if ((both & Stamp::all_bytes) == 0) return false;
  // Programs peek at counters and release locks with plain accesses, so in one kernel an atomic rivals nothing.
  if (earlier.work == me.work)
    return (either & Stamp::atomic) == 0 && is_on(Check::race) && !is_ordered_in_kernel(me, earlier, wrote);
  if ((either & Stamp::in_shared_memory) != 0 || (both & Stamp::atomic) != 0) return false;
  if (me.launch.work.is_ordered_with(earlier.work)) return false;
  return is_on(Check::fence) && (me.block.last_atomic == 0 || !has_memory_fence(earlier.work));
}

struct Target {
  ArrayFacts array;
  bool is_scratch;  // of a team, or of Weft's kernels
};

Target target_at(const ThreadWatch& me, Address address) {
  if (const ArrayFacts* const view = me.block.scratch_view_at(address)) return {*view, true};
  const Region* const region = region_at(address);
  if (region == nullptr) return {{me.block.shared, me.block.shared_bytes, "the team's shared memory"}, true};
  return {region->visited->facts(), !region->visited->is_named};
}

[[noreturn]] void report_rival(const ThreadWatch& me, const Access& access, const Stamp& rival, bool rival_wrote,
                               bool is_update = false) {
  const Target target = target_at(me, access.address);
  const std::string start = concatenate(me.name(), ' ', access.verb(), ' ', target.array.place_of(access.address),
                                        ",\n        which ", name_of_work(rival.work));
  const char* const did = rival_wrote ? " wrote" : " read";
  if (rival.work != me.work)
    report(Check::fence, concatenate(start, did, " on another instance, with no fence between the two"),
           "fence the first instance before queuing work on the second, or use one instance for both", access.code);

  const bool both_write = access.writes() && rival_wrote;
  const char* fix = "write to a second View, or split the kernel in two";
  if (rival.block() == me.block.number && !me.block.scratch_views.empty() && target.is_scratch)
    fix = both_write ? "put a team_barrier() between them, let one thread write with single(), or use an atomic"
                     : "put a team_barrier() between the write and the read";
  else if (is_update)
    fix = target.array.bytes == target.array.type.bytes
              ? "for one total, use parallel_reduce; or else make the update atomic, as with atomic_add"
              : "make the update atomic, as in atomic_add(&view(i), x) for view(i) += x; or sum into a ScatterView";
  else if (both_write)
    fix = "use an atomic or a reduction, or give each iteration an element of its own; in a team, use single()";
  report(Check::race,
         concatenate(start, " (block ", rival.block(), ", thread ", rival.thread(), ')', did,
                     ", with nothing to order the two"),
         fix, access.code);
}

// Kernels read flags, marks and links that others are setting, on purpose. They seldom do so with real numbers.
bool may_read_during_write(const Target& target) {
  return !target.is_scratch && target.array.type.kind != ElementType::floating;
}

[[gnu::noinline]] void judge_read(ThreadWatch& me, const Access& read, const Stamp& writer) {
  const Unwatched unwatched;
  if (writer.work == me.work && (writer.has(Stamp::silent) || may_read_during_write(target_at(me, read.address)))) {
    me.racy_read = read.address;
    return;
  }
  if (writer.work != me.work) report_rival(me, read, writer, true);
  if (me.racing.read.bytes == 0) me.racing = {read, writer};
}

// Padding may differ between equal values. It never lies at a multiple of the alignment.
bool changes_value(const LastWrite& write, const ArrayFacts& array) {
  std::size_t spacing = array.type.kind == ElementType::compound ? array.type.alignment : 1;
  if (array.type.kind == ElementType::unknown && write.bytes > 8) spacing = 8;
  if (write.bytes < spacing) spacing = 1;
  for (std::size_t k = 0; k < write.bytes; ++k)
    if ((write.address + k) % spacing == 0 && pointer_to(write.address)[k] != write.before[k]) return true;
  return false;
}

// Returns if the write, which changed some byte, is harmless.
[[gnu::noinline]] void judge_change(const ThreadWatch& me, const LastWrite& write) {
  const Unwatched unwatched;
  const Target target = target_at(me, write.address);
  const bool is_update = me.racy_read - write.address < write.bytes;
  if (!is_update && write.rival_wrote && !changes_value(write, target.array)) return;
  if (write.rival.work == me.work) {
    if (!write.rival_wrote && may_read_during_write(target)) return;
    // Any one of the values will do for an error code, or for a size to try next.
    const bool is_lone_integer = target.array.type.kind == ElementType::integer && target.array.shape.rank == 0;
    if (is_lone_integer && !is_update && !target.is_scratch) return;
  }
  report_rival(me, {write.address, write.bytes, Action::write, write.code}, write.rival, write.rival_wrote, is_update);
}

[[gnu::noinline]] void compare(ThreadWatch& me, const Access& access, std::uint32_t my_bits, const Stamp& rival,
                               bool rival_wrote) {
  if (!is_rival(me, my_bits, rival, rival_wrote)) return;
  LastWrite& write = me.last_write;
  if (!access.writes()) return judge_read(me, access, rival);
  if (write.bytes != 0 && (write.rival.work == 0 || (rival_wrote && !write.rival_wrote))) {
    write.rival = rival;
    write.rival_wrote = rival_wrote;
  }
  if (rival.work != me.work && (write.bytes == 0 || !rival_wrote)) {
    const Unwatched unwatched;
    report_rival(me, access, rival, rival_wrote);
  }
}

// A warp's lanes use neighbouring words in a shuffled order, which the processor's own prefetching cannot follow.
[[gnu::always_inline]] inline void prefetch_neighbours(Address word, const Cell* cell) {
  constexpr std::size_t span = 256, cache_line = 64, remembered = 1021;
  static constinit Address fetched[remembered];
  if (std::exchange(fetched[word / span % remembered], word / span) == word / span) return;
  const auto* const first = reinterpret_cast<const char*>(cell - word % span / cell_span);
  for (std::size_t byte = 0; byte < span / cell_span * sizeof(Cell); byte += cache_line)
    __builtin_prefetch(first + byte, 1);
}

// The usual sizes are spelt out, so that they need no call.
[[gnu::always_inline]] inline void save_bytes(void* to, const void* from, std::size_t bytes) {
  if (bytes == 8) std::memcpy(to, from, 8);
  else if (bytes == 4) std::memcpy(to, from, 4);
  else std::memcpy(to, from, bytes);
}

}  // namespace

void stamp_access(ThreadWatch& me, const Access& access, bool is_in_shared_memory) {
  const bool writes = access.writes();
  const Work& work = me.launch.work;
  const Time now = me.launch.now;
  std::uint32_t bits =
      me.stamp_bits | (access.is_atomic() ? Stamp::atomic : 0U) | (is_in_shared_memory ? Stamp::in_shared_memory : 0U);

  if (writes) {
    LastWrite& write = me.last_write;
    if (me.racing.read.bytes != 0) [[unlikely]]
      report_racing_read(me, access.address);
    if (write.bytes != 0) judge_last_write(me);
    if (access.action == Action::write && access.bytes <= LastWrite::most_bytes && access.code != nullptr) {
      write.bytes = access.bytes;
      write.address = access.address;
      write.code = access.code;
      write.rival.work = 0;
      save_bytes(write.before, pointer_to(access.address), access.bytes);
    } else {
      bits |= Stamp::silent;
    }
  }

  const Address end = access.address + access.bytes;
  const bool is_whole_words = (access.address | end) % cell_span == 0;
  Cell* cell = nullptr;
  for (Address word = access.address / cell_span * cell_span; word < end; word += cell_span, ++cell) {
    if (cell == nullptr || word % page_span == 0) {
      cell = find_cell(word);
      if (cell == nullptr) cell = give_cells(word);
      prefetch_neighbours(word, cell);
    }
    const std::uint32_t mine = bits | (is_whole_words ? Stamp::all_bytes : byte_mask_of(word, access.address, end));
    if (!work.surely_follows(cell->writer.work)) compare(me, access, mine, cell->writer, true);
    if (writes) {
      if (!work.surely_follows(cell->reader.work)) compare(me, access, mine, cell->reader, false);
      cell->writer = {work.number, now, mine};
    } else if (cell->reader.work != work.number || cell->reader.time < me.block.last_barrier) {
      // Until a barrier the first reader stays, since a later one may go on to write.
      cell->reader = {work.number, now, mine};
    }
  }
}

void report_racing_read(const ThreadWatch& me, Address written) {
  const Unwatched unwatched;
  Access access = me.racing.read;
  // A complex number's parts are both read before either is written.
  const ArrayFacts array = target_at(me, access.address).array;
  const bool is_update = written == access.address || (array.type.real_bytes != 0 && array.contains(written) &&
                                                       (written - array.data) / array.type.bytes ==
                                                           (access.address - array.data) / array.type.bytes);
  if (is_update) access.action = Action::write;
  report_rival(me, access, me.racing.writer, true, is_update);
}

void judge_last_write(ThreadWatch& me) {
  LastWrite& write = me.last_write;
  const unsigned char* const now = pointer_to(write.address);
  const bool is_same =
      write.bytes == 8 ? std::memcmp(write.before, now, 8) == 0 : std::memcmp(write.before, now, write.bytes) == 0;
  if (!is_same && write.rival.work != 0) judge_change(me, write);
  if (is_same || (write.rival.work != 0 && write.rival_wrote))
    for (Address word = write.address / cell_span * cell_span; word < write.address + write.bytes; word += cell_span)
      if (Cell* const cell = find_cell(word)) cell->writer.bits |= Stamp::silent;
  write.bytes = 0;
}

void check_against_queued_work(const Access& by_host, const Tenant& tenant) {
  // Later work waits for the callback.
  if (!in_host_callback()) run_queued_work();
  const Address end = by_host.address + by_host.bytes;
  for (Address word = by_host.address / cell_span * cell_span; word < end; word += cell_span) {
    const Cell* const cell = find_cell(word);
    if (cell == nullptr) continue;
    // Work that another host thread queued may be running, and may take these cells for another page.
    const Cell seen = *cell;
    std::atomic_thread_fence(std::memory_order_acquire);
    if (cell != find_cell(word)) continue;

    const auto is_pending = [&](const Stamp& stamp) {
      return stamp.has(byte_mask_of(word, by_host.address, end)) && !stamp.has(Stamp::in_shared_memory) &&
             !host_knows_complete(stamp.work);
    };
    const bool is_written = is_pending(seen.writer);
    if (is_written || (by_host.writes() && !seen.reader.has(Stamp::atomic) && is_pending(seen.reader)))
      report(Check::fence,
             concatenate("the host ", by_host.verb(), ' ', tenant.facts().place_of(std::max(word, by_host.address)),
                         ",\n        which ", name_of_work((is_written ? seen.writer : seen.reader).work),
                         is_written ? " writes" : " reads", ", and has not waited for it"),
             "call fence(), or the instance's fence(), first: work on a GPU is only queued when its call returns",
             by_host.code);
  }
}

}  // namespace weft::impl::sim
