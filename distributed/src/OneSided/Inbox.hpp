// How GPU threads copy memory, and do the host's work for it.
//
// Waiting threads may fill the device, so that no kernel of the host's can start, while the PE that they wait for waits
// for that very kernel. So the host posts its work in the inbox, and threads that wait take pieces of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Distributed/OneSided/Tables.hpp>

#if defined(WEFT_IMPL_DEVICE_COMPILER) || defined(WEFT_ENABLE_SIM)

#include WEFT_IMPL_GPU_HEADER

namespace weft::impl::dist {

#ifdef WEFT_ENABLE_SIM
// Now and then gives the simulator's core to the other processes of the job.
void let_sim_rest();
// copy_on_device, hidden from the checker.
void copy_unwatched(char* to, const char* from, std::size_t bytes, Share share);
#endif

template <class Part, std::size_t Parts>
struct __attribute__((aligned(sizeof(Part) * Parts), may_alias)) Chunk {
  Part parts[Parts];
};

template <class Unit>
WEFT_IMPL_DEVICE inline void copy_units(char* to, const char* from, std::size_t bytes, Share share) {
  for (auto k = static_cast<std::size_t>(share.rank); k < bytes / sizeof(Unit); k += share.size)
    reinterpret_cast<Unit*>(to)[k] = reinterpret_cast<const Unit*>(from)[k];
}

// Neighbouring threads take neighbouring units, of the widest size that fits.
[[gnu::noinline]] WEFT_IMPL_DEVICE inline void copy_on_device(char* to, const char* from, std::size_t bytes,
                                                              Share share) {
  const std::uintptr_t bits = reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from) | bytes;
  if (bits % 16 == 0) copy_units<Chunk<Word64, 2>>(to, from, bytes, share);
  else if (bits % 8 == 0) copy_units<Chunk<Word64, 1>>(to, from, bytes, share);
  else if (bits % 4 == 0) copy_units<Chunk<Word32, 1>>(to, from, bytes, share);
  else copy_units<char>(to, from, bytes, share);
}

// Bytes of the inbox's job.
struct InboxPiece {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

// Empty if nothing is left to claim. The job stays in the inbox until the piece is finished. Claims are sums, since a
// device full of threads would get through a loop of compare-and-swap one at a time.
WEFT_IMPL_DEVICE inline InboxPiece claim_from_inbox(DeviceTables& tables, std::uint32_t most) {
  const auto has_room = [](JobMark claimed, JobMark posted) {
    return claimed.job() == posted.job() && claimed.bytes() < posted.bytes();
  };
  JobMark posted{SystemWords::load(&tables.inbox->posted)};
  JobMark claimed{SystemWords::load(&tables.inbox_claimed)};
  while (claimed.job() + 1 == posted.job()) {
    const JobMark opened = JobMark::of(posted.job(), 0);
    const Word64 seen = weft::atomic_compare_exchange(&tables.inbox_claimed, claimed.bits, opened.bits);
    claimed = seen == claimed.bits ? opened : JobMark{seen};
  }
  if (!has_room(claimed, posted)) return {};

  claimed = {weft::atomic_fetch_add(&tables.inbox_claimed, most)};
  if (claimed.job() != posted.job()) {  // a later job has been opened meanwhile
    SystemWords::fence();
    posted = {SystemWords::load(&tables.inbox->posted)};
  }
  if (!has_room(claimed, posted)) return {};
  return {claimed.bytes(), lesser(claimed.bytes() + most, posted.bytes())};
}

WEFT_IMPL_DEVICE inline void work_on(Inbox& inbox, InboxPiece piece, Share share) {
  SystemWords::fence();
  if (inbox.from != nullptr) {
#ifdef WEFT_ENABLE_SIM
    copy_unwatched(inbox.to + piece.first, inbox.from + piece.first, piece.end - piece.first, share);
#else
    copy_on_device(inbox.to + piece.first, inbox.from + piece.first, piece.end - piece.first, share);
#endif
  } else if (share.rank == 0) {
    inbox.result = apply_update(inbox.to, inbox.update);
  }
  SystemWords::fence();
}

// For one thread to call, once all have worked on the piece.
WEFT_IMPL_DEVICE inline void finish(DeviceTables& tables, InboxPiece piece) {
  const Word64 end = SystemWords::load(&tables.inbox->end);
  SystemWords::fence();
  if (weft::atomic_add_fetch(&tables.inbox_finished, piece.end - piece.first) != end) return;
  SystemWords::fence();
  SystemWords::store(&tables.inbox->done, end);
}

// Takes one piece of what the host is waiting for, if any is left.
[[gnu::noinline]] WEFT_IMPL_DEVICE inline void serve_inbox(DeviceTables& tables) {
  constexpr std::uint32_t bytes_for_one_thread = 1024;
  const InboxPiece piece = claim_from_inbox(tables, bytes_for_one_thread);
  if (piece.first == piece.end) return;
  work_on(*tables.inbox, piece, {});
  finish(tables, piece);
}

// For every loop that waits.
WEFT_IMPL_DEVICE inline void idle_on_device(DeviceTables& tables, unsigned polls) {
  if (polls % 16 == 15) serve_inbox(tables);
  GpuVendor::pause();
#ifdef WEFT_ENABLE_SIM
  let_sim_rest();
#endif
}

}  // namespace weft::impl::dist

#endif
