#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Sim/Checker/Accesses.hpp>
#include <weft/Sim/Checker/Numbers.hpp>
#include <weft/Sim/Checker/Races.hpp>
#include <weft/Sim/Checker/Reachable.hpp>
#include <weft/Sim/Checker/Suspects.hpp>
#include <weft/Sim/Checker/TwinTable.hpp>
#include <weft/Sim/Checker/Unwritten.hpp>
#include <weft/Sim/Review/ThreadReview.hpp>
#include <weft/Sim/SimThread.hpp>

namespace weft::impl::sim {
namespace {

[[gnu::noinline]] void check_foreign(const ThreadWatch& thread, const Access& access) {
  constexpr std::size_t null_bytes = std::size_t{1} << 16, usual_stack_bytes = std::size_t{8} << 20;
  const Unwatched unwatched;
  const auto stop = [&](Check check, const std::string& place, const char* fix) {
    if (is_on(check)) report(check, concatenate(thread.name(), ' ', access.verb(), ' ', place), fix, access.code);
  };
  if (access.address < thread.refused_scratch_bytes)
    return stop(
        Check::bounds,
        concatenate("a scratch View of ", thread.refused_scratch_bytes, " bytes, for which too little was left"),
        "give set_scratch_size the sum of the Views' shmem_size, at the level that they are taken from");
  if (access.address < null_bytes)
    return stop(Check::bounds, "through a null pointer", "allocate the View or the memory before the kernel copies it");

  if (!is_on(Check::host_memory)) return;
  if (const auto array = host_array_at(access.address))
    stop(Check::host_memory, array->place_of(access.address) + ", which is in HostSpace",
         "deep_copy it to a View in device memory, and use that in the kernel");
  if (access.address - thread.launch.host_stack < usual_stack_bytes)
    stop(Check::host_memory, "a variable on the host's stack",
         "capture by value; in a member function copy the members to locals, or capture *this with a CLASS_LAMBDA.\n"
         "        A reducer whose result is a host variable must not name a device space");
  if (is_global_variable(access.address))
    stop(Check::host_memory, "a global or static variable of the host",
         "copy it to a local for the kernel to capture, or to a View, or make it constexpr");
  stop(Check::host_memory, concatenate("the host's memory at ", pointer_to<void>(access.address)),
       "put the data of a std::vector, new or malloc in a View; in a member function copy the members to locals,\n"
       "        or capture *this with a CLASS_LAMBDA");
}

[[gnu::noinline]] void check_shared_memory(ThreadWatch& thread, const Access& access) {
  BlockWatch& block = thread.block;
  if (const std::size_t end = access.address + access.bytes - block.shared; end > block.shared_bytes) {
    const Unwatched unwatched;
    if (!is_on(Check::bounds)) return;
    report(Check::bounds, concatenate(thread.name(), ' ', access.verb(), " past the end of its team's scratch"),
           "ask for enough with set_scratch_size", access.code);
  }
  // A race is the likelier cause of reading what was not written, but is seen only if the writer ran first.
  if (is_on(Check::race)) stamp_access(thread, access, true);
  if (block.written.watches(access.address)) check_written(thread, access, nullptr);
  if (is_on(Check::nan) && access.writes()) watch_number(thread, access, nullptr);
}

// Returns whether the access lies in the region's tenant.
[[gnu::noinline]] bool enter_region(const ThreadWatch& thread, const Access& access, Region& region) {
  const Unwatched unwatched;
  const Work& work = thread.launch.work;
  if (region.visitor != work.number) region.visit(work);
  if (region.admits(work.number, access.address, access.bytes)) return true;
  if (is_on(Check::bounds) || is_on(Check::freed))
    report_stray(thread.name(), access, *region.visited, work.number >= region.visited->freed_before);
  return false;
}

[[gnu::noinline]] void note_atomic(ThreadWatch& thread) {
  // Weft's atomics yield by themselves. This is for a loop that waits on a volatile, or on the compiler's built-ins.
  if (++thread.polls % 64 == 0) yield();
  thread.atomic();
}

[[gnu::always_inline]] inline void check_in_kernel(ThreadWatch& thread, const Access& access) {
  const Address address = access.address;
  if (thread.suspect.accesses_left > 0) [[unlikely]] {
    check_suspect(thread, access);
    if (thread.owns(address)) return;
  }
  if (access.is_atomic()) note_atomic(thread);

  Region* const region = region_at(address);
  if (region == nullptr) {
    if (address - thread.block.shared < thread.block.shared_bytes + BlockWatch::margin)
      check_shared_memory(thread, access);
    else if (!is_reachable(address)) check_foreign(thread, access);
    return;
  }
  if (!region->admits(thread.work, address, access.bytes) && !enter_region(thread, access, *region)) return;
  if (region->is_stamped) stamp_access(thread, access, false);
  if (region->visited->written.watches(address)) check_written(thread, access, region->visited.get());
  if (region->twins) region->twins->check_on_device(thread, access);
  if (!access.writes()) return;
  if (!region->is_written) region->note_write();
  if (region->real_bytes != 0) watch_number(thread, access, region);
}

[[gnu::noinline]] void check_and_review(ThreadWatch& thread, const Access& access) {
  thread.review->stop_clock();
  check_in_kernel(thread, access);
  thread.review->note(thread, access);
}

}  // namespace

void check_kernel_access(Address address, std::size_t bytes, Action action, const void* code) {
  ThreadWatch& thread = *watching.thread;
  const Access access{address, bytes, action, code};
  if (thread.review != nullptr) [[unlikely]]
    return check_and_review(thread, access);
  check_in_kernel(thread, access);
}

void check_host_access(Address address, std::size_t bytes, Action action, const void* code) {
  if (!watching.is_host) return;
  const Access access{address, bytes, action, code};
  if (watching.has_suspect) check_host_suspect(access);
  const Region* const region = region_at(address);
  if (region == nullptr) return check_host_twin(access);

  const Unwatched unwatched;
  Tenant& tenant = *region->newest;
  if (!host_reaches(region->kind) && is_on(Check::device_memory))
    report(Check::device_memory,
           concatenate("the host ", access.verb(), ' ', tenant.facts().place_of(address), ", which is in SimSpace"),
           "deep_copy it to or from a mirror (create_mirror_view), or allocate it in SharedSpace", code);
  if (const bool is_freed = tenant.freed_before != never;
      is_freed || !tenant.array.contains(address) || !tenant.array.contains(address + bytes - 1))
    return report_stray("the host", access, tenant, is_freed);

  if (tenant.is_named && !host_knows_all_complete && is_on(Check::fence)) {
    // A host that uses atomics here is talking to running kernels, and may learn anything from them.
    if (access.is_atomic()) learn_complete(nullptr, never);
    else check_against_queued_work(access, tenant);
  }
  if (access.writes() && tenant.written.watches(address)) tenant.written.mark(address, bytes);
}

void check_buffer_of(const char* function, const Access& access) {
  if (access.bytes == 0 || !watching.is_host || !is_watched_on_host(access.address)) return;
  const Region* const region = region_at(access.address);
  if (region != nullptr && !host_reaches(region->kind) && is_on(Check::device_memory)) {
    const Unwatched unwatched;
    report(Check::device_memory,
           concatenate("the host gives ", region->newest.load()->facts().name, ", which is in SimSpace, to ", function),
           access.writes() ? "read into a mirror (create_mirror_view), and deep_copy that to the device"
                           : "deep_copy it to a mirror (create_mirror_view), and write that",
           access.code);
  }
  check_host_access(access.address, access.bytes, access.action, access.code);
}

void host_call(HostCall call, std::string_view label) {
  const ThreadWatch* const thread = watching.thread;
  if (thread == nullptr || !is_on(Check::host_memory)) return;
  const Unwatched unwatched;
  const void* const code = __builtin_return_address(0);
  const auto stop = [&](const std::string& deed, const char* fix) {
    report(Check::host_memory, concatenate(thread->name(), ' ', deed), fix, code);
  };
  switch (call) {
    case HostCall::allocate:
      return stop(
          "allocates " + quote(label),
          "a kernel cannot allocate. Allocate one View for all iterations before the kernel, and take a subview;\n"
          "        or use a local array, or a team's scratch");
    case HostCall::launch:
      return stop("launches another kernel",
                  "a kernel cannot launch. Use a TeamPolicy, with a TeamThreadRange inside it");
    case HostCall::fence:
      return stop(
          label == copy_label ? "calls deep_copy" : "calls fence",
          "a kernel cannot wait for kernels. Copy with a loop or local_deep_copy; in a team, wait with team_barrier()");
  }
}

void assume_written(const Work& work, const void* pointer) {
  Region* const region = region_at(address_of(pointer));
  if (region == nullptr) return;
  if (region->visitor != work.number) region->visit(work);
  if (region->twins) region->twins->reconcile();
  if (WrittenWords& written = region->visited->written; region->visible_bytes > 0 && written.watches(region->data))
    written.mark(region->data, region->visible_bytes);
}

void check_transfer(LaunchWatch& transfer, const void* to, const void* from, std::size_t bytes) {
  constexpr std::size_t most_stamped = std::size_t{4} << 20;
  BlockWatch block;
  block.last_exchange_by_thread = {0};
  ThreadWatch thread(transfer, block, 0, 0);
  for (const Action action : {Action::read, Action::write}) {
    const Access access{address_of(action == Action::read ? from : to), bytes, action, nullptr};
    Region* const region = region_at(access.address);
    if (bytes == 0 || region == nullptr || !enter_region(thread, access, *region)) continue;
    if (is_on(Check::fence) && (host_reaches(region->kind) || live_streams > 1))
      stamp_access(thread, {access.address, lesser(bytes, most_stamped), action, nullptr}, false);
    if (WrittenWords& written = region->visited->written; access.writes() && written.watches(access.address))
      written.mark(access.address, bytes);
    if (access.writes()) region->note_write();
  }
  note_transfer_of_twins(transfer.work.number, address_of(to), address_of(from), bytes);
}

}  // namespace weft::impl::sim
