#include <algorithm>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Checker/Unwritten.hpp>

namespace weft::impl::sim {
namespace {

[[noreturn]] void report_unwritten(const ThreadWatch& thread, const Access& read, const Tenant* tenant) {
  const ArrayFacts array = tenant != nullptr ? tenant->facts() : *thread.block.scratch_view_at(read.address);
  report(Check::unwritten,
         concatenate(thread.name(), " reads ", array.place_of(read.address), ", which nothing has written"),
         tenant != nullptr ? "write it first, or allocate it as a View without WithoutInitializing"
                           : "scratch starts with no values: write it, and call team_barrier(), before reading it",
         read.code);
}

[[gnu::noinline]] void check_poisoned_read(ThreadWatch& thread, const Access& read, const Tenant* tenant) {
  if (thread.launch.only_copies || read.action == Action::volatile_read) return;
  const Unwatched unwatched;
  const ArrayFacts* const view = thread.block.scratch_view_at(read.address);
  if (tenant == nullptr && view == nullptr) return;
  const ArrayFacts array = tenant != nullptr ? tenant->facts() : *view;
  // An atomic store of a large value reads the old one, under a lock.
  if (thread.has_fenced && array.type.kind == ElementType::compound) return;
  if (!(tenant != nullptr ? tenant->written : thread.block.written).is_unwritten(read, array)) return;
  if (read.is_atomic()) report_unwritten(thread, read, tenant);

  UnwrittenFlow& flow = thread.unwritten;
  flow.has_begun = true;
  if (flow.read.bytes != 0) return;
  flow.read = read;
  flow.source = tenant;
}

// The last write is complete by now. Adding to a huge poisoned number leaves it as it was, which is no copy.
[[gnu::noinline]] void follow_last_write(UnwrittenFlow& flow) {
  const Unwatched unwatched;
  const Access& write = flow.write;
  if (flow.target == nullptr || write.address == flow.read.address) return;
  const unsigned char* const bytes = pointer_to(write.address);
  if (!std::all_of(bytes, bytes + write.bytes, [](unsigned char byte) { return byte == poison; })) return;
  flow.target->unmark(write.address, write.bytes);
  flow.read = {};
}

}  // namespace

void check_written(ThreadWatch& thread, const Access& access, Tenant* tenant) {
  if (access.reads() && *pointer_to(access.address) == poison) check_poisoned_read(thread, access, tenant);
  if (!access.writes()) return;
  UnwrittenFlow& flow = thread.unwritten;
  if (flow.has_begun) follow_last_write(flow);
  flow.write = access;
  flow.target = tenant != nullptr ? &tenant->written : &thread.block.written;
  flow.target->mark(access.address, access.bytes);
  // Weft's reductions and scans pass values through the rest of shared memory.
  if (tenant == nullptr && flow.has_begun) {
    const Unwatched unwatched;
    if (thread.block.scratch_view_at(access.address) == nullptr) flow.target = nullptr;
  }
}

void judge_unwritten_read(ThreadWatch& thread) {
  UnwrittenFlow& flow = thread.unwritten;
  follow_last_write(flow);
  if (flow.read.bytes != 0) report_unwritten(thread, flow.read, flow.source);
  flow = {};
}

}  // namespace weft::impl::sim
