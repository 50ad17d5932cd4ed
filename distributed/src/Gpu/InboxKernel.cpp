#include <weft/Distributed/Gpu/InboxKernel.hpp>
#include <weft/Distributed/OneSided/Inbox.hpp>

namespace weft::impl::dist {

// A block is no more than a warp of the narrowest kind, so its lanes can share a piece without shared memory.
struct InboxKernel {
  std::uint32_t rounds;

  WEFT_IMPL_DEVICE void operator()(DeviceTables* tables) const {
    constexpr LaneMask block = (LaneMask{1} << inbox_threads) - 1;
    const Share share{GpuVendor::thread(), inbox_threads};
    // The host polls for the result, and does not wait for the stream.
    GpuVendor::fence_system();
    for (std::uint32_t round = 0; round < rounds; ++round) {
      InboxPiece piece = share.rank == 0 ? claim_from_inbox(*tables, inbox_bytes_per_block) : InboxPiece();
      piece = shuffle<GpuVendor>(piece, 0, block);
      if (piece.first == piece.end) return;
      GpuVendor::sync_lanes(block);
      work_on(*tables->inbox, piece, share);
      GpuVendor::sync_lanes(block);
      if (share.rank == 0) finish(*tables, piece);
    }
  }
};

KernelEntry inbox_kernel() { return GpuVendor::code<InboxKernel, DeviceTables*, widest_warp, 0>().entry; }

}  // namespace weft::impl::dist
