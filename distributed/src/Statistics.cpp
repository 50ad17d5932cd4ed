#include <cstdio>
#include <list>
#include <mutex>
#include <ostream>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Distributed/Job/Job.hpp>
#include <weft/Distributed/Statistics.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl::dist {
namespace {

using distributed::Tallies;
using distributed::Tally;

// Each thread counts in tallies of its own, so that counting takes no locked instruction. They only ever grow.
struct HostTallies {
  struct alignas(64) Seat {
    Tallies tallies;
    bool is_taken = false;
  };

  std::mutex mutex;
  std::list<Seat> seats;
  distributed::Statistics at_reset;
};

HostTallies& host_tallies() {
  static weft::impl::NeverDestroyed<HostTallies> all;
  return *all;
}

constinit thread_local Tallies* tallies_of_thread = nullptr;

// A thread that ends leaves its seat, and its counts, to the next.
struct SeatHolder {
  SeatHolder() {
    auto& [mutex, seats, at_reset] = host_tallies();
    const std::lock_guard lock(mutex);
    for (HostTallies::Seat& each : seats)
      if (!each.is_taken) seat = &each;
    if (seat == nullptr) seat = &seats.emplace_back();
    seat->is_taken = true;
  }
  ~SeatHolder() {
    const std::lock_guard lock(host_tallies().mutex);
    seat->is_taken = false;
  }

  HostTallies::Seat* seat = nullptr;
};

[[gnu::noinline]] Tallies* take_seat() {
  static thread_local const SeatHolder holder;
  return &holder.seat->tallies;
}

std::uint64_t count_in(const std::uint64_t& counter) { return __atomic_load_n(&counter, __ATOMIC_RELAXED); }

distributed::Statistics counts_ever(const char* call) {
  const Job& job = job_for(call);
  fence("weft::distributed::statistics");
  distributed::Statistics sum;
  if (job.device) sum.device = job.device->tallies();
  const std::lock_guard lock(host_tallies().mutex);
  for (const HostTallies::Seat& seat : host_tallies().seats) {
    for (std::size_t k = 0; k < distributed::operation_count; ++k) {
      sum.host.of[k].calls += count_in(seat.tallies.of[k].calls);
      sum.host.of[k].bytes += count_in(seat.tallies.of[k].bytes);
    }
  }
  return sum;
}

void subtract(Tallies& from, const Tallies& earlier) {
  for (std::size_t k = 0; k < distributed::operation_count; ++k)
    from.of[k] = {from.of[k].calls - earlier.of[k].calls, from.of[k].bytes - earlier.of[k].bytes};
}

}  // namespace

void count_on_host(Operation operation, std::size_t bytes) {
  if (tallies_of_thread == nullptr) [[unlikely]]
    tallies_of_thread = take_seat();
  Tally& tally = tallies_of_thread->of[static_cast<std::size_t>(operation)];
  __atomic_store_n(&tally.calls, count_in(tally.calls) + 1, __ATOMIC_RELAXED);
  __atomic_store_n(&tally.bytes, count_in(tally.bytes) + bytes, __ATOMIC_RELAXED);
}

}  // namespace weft::impl::dist

namespace weft::distributed {

const char* name_of(Operation operation) {
  static constexpr const char* names[] = {"put",        "get",    "put_signal",     "atomic",          "wait_until",
                                          "fence",      "quiet",  "create_context", "destroy_context", "barrier",
                                          "broadcast",  "reduce", "all_reduce",     "all_gather",      "reduce_scatter",
                                          "all_to_all", "send",   "receive",        "proxy_message"};
  static_assert(std::size(names) == operation_count);
  return names[static_cast<std::size_t>(operation)];
}

Statistics statistics() {
  Statistics counts = impl::dist::counts_ever("statistics");
  impl::dist::HostTallies& all = impl::dist::host_tallies();
  const std::lock_guard lock(all.mutex);
  impl::dist::subtract(counts.host, all.at_reset.host);
  impl::dist::subtract(counts.device, all.at_reset.device);
  return counts;
}

void reset_statistics() {
  const Statistics counts = impl::dist::counts_ever("reset_statistics");
  impl::dist::HostTallies& all = impl::dist::host_tallies();
  const std::lock_guard lock(all.mutex);
  all.at_reset = counts;
}

// One write, so that the tables of several PEs do not mix.
void dump_statistics(std::ostream& out) {
  const Statistics counts = statistics();
  std::string table;
  const auto add_row = [&](const std::string& name, const auto&... cells) {
    constexpr std::size_t name_width = 16, cell_width = 21;
    table += name + std::string(name_width - name.size(), ' ');
    for (const std::string& cell : {std::string(cells)...}) table += std::string(cell_width - cell.size(), ' ') + cell;
    table += '\n';
  };
  add_row("PE " + std::to_string(world().my_pe()), "host calls", "host bytes", "device calls", "device bytes");
  for (std::size_t k = 0; k < operation_count; ++k) {
    const Tally &host = counts.host.of[k], &device = counts.device.of[k];
    if (host.calls != 0 || device.calls != 0)
      add_row(name_of(static_cast<Operation>(k)), std::to_string(host.calls), std::to_string(host.bytes),
              std::to_string(device.calls), std::to_string(device.bytes));
  }
  out << table;
}

}  // namespace weft::distributed
