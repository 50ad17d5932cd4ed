#include <weft/Base/Message.hpp>
#include <weft/Distributed/Job/Agreement.hpp>
#include <weft/Distributed/Job/Job.hpp>
#include <weft/Distributed/SymmetricView.hpp>

namespace weft::impl::dist {

Allocation* allocate_symmetric(const SymmetricRequest& request) {
  Job& job = job_for("symmetric_view");
  Shape shape;
  std::size_t bytes = 0;
  const auto check = [&] {
    shape = request.shape_of(request.label, request.layout);
    bytes = span_in_bytes(request.label, shape, request.element_bytes);
    // Room is about to be reused, so nothing may still be on its way there.
    fence("weft::distributed::symmetric_view");
    quiet_on_host(every_context);
    Fingerprint print =
        Fingerprint().add(distributed::operation_count, request.kind, request.element_bytes, shape.rank);
    for (int d = 0; d < shape.rank; ++d) print.add(shape.extent[d], shape.stride[d]);
    return print;
  };
  const auto describe = [&] {
    return concatenate("symmetric_view for ", quote(request.label), " with extents ",
                       format_list(shape.extent, shape.rank), " and strides ", format_list(shape.stride, shape.rank),
                       ", ", bytes, " bytes of ", memory_name(request.kind), " memory");
  };
  agree(job.world, {check, describe});

  HeapBlocks& blocks = job.open_heap(request.kind).blocks();
  blocks.reclaim(job.world);
  auto allocation = std::make_unique<Allocation>(request.label, request.kind, bytes, blocks, memory_name(request.kind));
  Internal& filler =
      (request.kind == MemoryKind::device ? default_backend() : default_host_backend()).default_instance();
  if (bytes > 0) filler.zero(allocation->data(), bytes);
  filler.wait();
  // MPI's barrier does not order the zeros with the other PEs' stores.
  SystemWords::fence();
  job.world.barrier();
  SystemWords::fence();
  return allocation.release();
}

}  // namespace weft::impl::dist
