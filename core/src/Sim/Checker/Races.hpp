// Finds accesses to one word, one of them a write, that nothing orders: in one kernel, on two streams, or by the host
// and queued work. Where it cannot tell, it takes them to be ordered.
#pragma once

#include <weft/Sim/Checker/Regions.hpp>
#include <weft/Sim/Checker/Watch.hpp>

namespace weft::impl::sim {

// Compares the access with the last ones to its words, and records it.
void stamp_access(ThreadWatch& me, const Access& access, bool is_in_shared_memory);
void judge_last_write(ThreadWatch& me);
// `written` is the address that the thread writes next, or 0.
[[noreturn]] void report_racing_read(const ThreadWatch& me, Address written);

void check_against_queued_work(const Access& by_host, const Tenant& tenant);

}  // namespace weft::impl::sim
