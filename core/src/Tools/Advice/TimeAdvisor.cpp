#include <algorithm>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Tools/Advice/TimeAdvisor.hpp>
#include <weft/Tools/Units.hpp>

namespace weft::impl {
namespace {

// A GPU's launch takes about 4 µs, and the two events that time it nearly as much.
constexpr Nanoseconds small_on_gpu = 10'000, small_on_host = 20'000;
constexpr std::uint64_t long_stretch = 16;

bool is_wefts_own(std::string_view label) { return label.starts_with("weft::"); }
bool is_on(const Span& span, std::string_view space) {
  return span.instance.space != nullptr && span.instance.space == space;
}

bool matters(Nanoseconds lost, Nanoseconds wall, int percent = 5) { return 100 * lost >= percent * wall; }

std::string share_of_run(Nanoseconds time, Nanoseconds wall) {
  return concatenate(time_text(time), ", ", percent_text(time, wall), "% of the run");
}

}  // namespace

void TimeAdvisor::note_work(const InstanceInfo& on) {
  constexpr std::size_t most_instances = 1024;
  unfenced_.insert(unfenced_.size() < most_instances && on.impl_internal != nullptr ? on.id : 0);
}

// A host kernel counts as work to wait for, since the same program may run on a GPU.
void TimeAdvisor::begin(const ActivityInfo& info) {
  const InstanceInfo& on = info.instance;
  // A thread cannot count on another's wait.
  const bool waits = info.activity == Activity::fence || info.impl_waits;
  const bool waited_last =
      waits && std::exchange(last_waiter_, std::this_thread::get_id()) == std::this_thread::get_id();
  if (info.activity != Activity::fence) {
    if (info.impl_waits) unfenced_.erase(on.id);
    else note_work(on);
    return;
  }
  const bool is_idle = on.space == nullptr ? unfenced_.empty() : unfenced_.erase(on.id) == 0 && !unfenced_.contains(0);
  if (on.space == nullptr) unfenced_.clear();
  // An unlabelled fence of the program's has a label of Weft's.
  if (!is_idle || !waited_last || (is_wefts_own(info.label) && !info.label.starts_with("weft::fence"))) return;
  if (Fences* const fences = fences_.find_or_add(info.label)) ++fences->idle;
}

void TimeAdvisor::allocated(const MemoryInfo& memory) {
  if (is_wefts_own(memory.label) || std::string_view(memory.space).starts_with("Sim")) return;
  if (Tally* const tally = allocations_.find_or_add(memory.label)) tally->add(memory.impl_nanoseconds);
}

void TimeAdvisor::add(const Span& span) {
  constexpr std::string_view initialization = "weft::View::initialization [";
  const Nanoseconds time = span.end - span.start;
  if (span.kind == SpanKind::fence) {
    if (Fences* const fences = fences_.find_or_add(span.label)) fences->all.add(time);
  } else if (span.kind > SpanKind::copy || is_on(span, "Sim")) {
    return;
  } else if (span.kind == SpanKind::copy) {
    // A fill has one space.
    const std::size_t arrow = span.where.find(" <- ");
    if (Copies* const copies = arrow != std::string::npos ? copies_.find_or_add(span.label) : nullptr) {
      copies->all.add(time);
      copies->bytes += span.bytes;
      copies->crosses = span.where.substr(0, arrow) != span.where.substr(arrow + 4);
    }
  } else if (std::string_view label = span.label; label.starts_with(initialization)) {
    label = label.substr(initialization.size(), label.size() - initialization.size() - 1);
    if (Tally* const tally = allocations_.find_or_add(label)) tally->time += time;
  } else if (!is_wefts_own(label)) {
    add_kernel(span);
  }
}

// Each launch has a vote, since a stall can make any one of them look slow.
void TimeAdvisor::add_kernel(const Span& span) {
  Kernel* const kernel = kernels_.find_or_add(span.label);
  if (kernel == nullptr) return;
  const Nanoseconds time = span.end - span.start;
  const ThreadLoad& load = span.load;
  const bool is_gpu = is_on(span, "Cuda") || is_on(span, "HIP");

  // On the host, one thread would have been faster.
  const bool is_small = is_gpu
                            ? time < small_on_gpu
                            : load.threads > 1 && load.total < std::min(time, small_on_host) && 2 * load.longest < time;
  Stretch& stretch = is_gpu ? on_gpu_ : on_host_;
  stretch.length = is_small ? stretch.length + 1 : 0;
  if (stretch.length >= long_stretch) {
    kernel->small.add(is_gpu ? time + std::clamp<Nanoseconds>(span.start - stretch.end, 0, small_on_gpu)
                             : time - load.total);
    launch_bound_space_ = span.where;
    is_launch_bound_on_gpu_ = is_gpu;
  }
  stretch.end = span.end;

  if (load.threads < 2 || load.longest < small_on_host) return;
  kernel->shared.add(time);
  const Nanoseconds mean = load.total / load.threads;
  if (load.is_dynamic || 10 * load.longest < 14 * mean) return;
  kernel->uneven.add(load.longest - mean);
  kernel->last_uneven = span;
}

void TimeAdvisor::advise_on_launches(std::vector<Advice>& advice, Nanoseconds wall) const {
  Tally all;
  std::size_t kernels = 0;
  const std::pair<const std::string, Kernel>* worst = nullptr;
  for (const auto& entry : kernels_) {
    const Tally& small = entry.second.small;
    all = {all.count + small.count, all.time + small.time};
    kernels += small.count > 0 ? 1 : 0;
    if (worst == nullptr || small.time > worst->second.small.time) worst = &entry;
  }
  if (all.count < 100 || !matters(all.time, wall)) return;

  const Nanoseconds each = all.time / static_cast<Nanoseconds>(all.count);
  const char* change = "run loops this short on one thread, with RangePolicy<Serial>, or join them into fewer kernels";
  if (is_launch_bound_on_gpu_)
    change = launch_bound_space_ == "Cuda"
                 ? "set WEFT_BATCH_LAUNCHES=on, or record the stretch once as a graph and submit that"
                 : "record the stretch once as a graph, and submit that";
  else if (each > small_on_host)
    change =
        "threads are slow to wake: use no more than there are free cores, with OMP_WAIT_POLICY=active and "
        "OMP_PROC_BIND=spread";
  advice.push_back(
      {concatenate("the kernel ", quote(worst->first),
                   kernels > 1 ? concatenate(", with ", kernels - 1, kernels > 2 ? " others" : " other") : ""),
       "it is launch-bound", "",
       concatenate(count_text(all.count), " launches in stretches of small kernels ",
                   is_launch_bound_on_gpu_ ? "took " : "spent, on starting threads, ", share_of_run(all.time, wall),
                   ", or ", time_text(each), " each"),
       change, static_cast<double>(all.time)});
}

void TimeAdvisor::advise_on_threads(std::vector<Advice>& advice, Nanoseconds wall) const {
  for (const auto& [label, kernel] : kernels_) {
    if (kernel.uneven.count == 0 || 3 * kernel.uneven.count < 2 * kernel.shared.count ||
        !matters(kernel.uneven.time, wall, 1))
      continue;
    const Span& last = kernel.last_uneven;
    const ThreadLoad& load = last.load;
    const bool is_short = last.iterations < static_cast<std::uint64_t>(load.threads);
    advice.push_back(
        {"the kernel " + quote(label),
         is_short ? "it has fewer iterations than threads" : "its threads have uneven work", "",
         concatenate(is_short ? concatenate(last.iterations, " iterations for ", load.threads, " threads")
                              : concatenate("part ", load.longest_part + 1, " of ", load.parts, " of its range takes ",
                                            time_text(load.longest), ", where a thread's mean is ",
                                            time_text(load.total / load.threads)),
                     "; waiting took ", share_of_run(kernel.uneven.time, wall)),
         is_short ? "make the inner loop parallel too, with an MDRangePolicy or a TeamThreadRange"
                  : "give its RangePolicy or TeamPolicy Schedule<Dynamic>, so that free threads take more of it",
         static_cast<double>(kernel.uneven.time)});
  }
}

void TimeAdvisor::advise_on_fences(std::vector<Advice>& advice) const {
  // What it takes to ask an idle GPU.
  constexpr double least_on_gpu = 1000;
  for (const auto& [label, fences] : fences_)
    if (fences.idle >= 100 && 4 * fences.idle >= fences.all.count)
      advice.push_back(
          {is_wefts_own(label) ? label == "weft::fence" ? "fence()" : "an instance's fence()"
                               : "the fence " + quote(label),
           "it has nothing to wait for", "",
           concatenate(
               count_text(fences.idle), " of its ", count_text(fences.all.count),
               " calls came after another fence, a deep_copy or a reduction to a variable, with no work between"),
           "remove it there, unless it waits for the program's own calls to the GPU",
           std::min(static_cast<double>(fences.all.time), least_on_gpu * static_cast<double>(fences.idle))});
}

void TimeAdvisor::advise_on_memory(std::vector<Advice>& advice, Nanoseconds wall) const {
  constexpr std::uint64_t repeated = 10, small_copy = 64 << 10;
  for (const auto& [label, copies] : copies_) {
    if (copies.all.count < repeated || !matters(copies.all.time, wall)) continue;
    const std::uint64_t each = copies.bytes / copies.all.count;
    advice.push_back({"the copy " + quote(label), copies.crosses ? "time goes on transfers" : "time goes on copying",
                      "",
                      concatenate(count_text(copies.all.count), " copies of ", bytes_text(each), " took ",
                                  share_of_run(copies.all.time, wall)),
                      !copies.crosses ? "swap the two Views in place of copying one to the other"
                      : each < small_copy
                          ? "gather the small copies into one View, or make them less often"
                          : "keep the data on the device between steps, and copy only the subview that the host needs",
                      static_cast<double>(copies.all.time)});
  }
  for (const auto& [label, tally] : allocations_)
    if (tally.count >= repeated && matters(tally.time, wall))
      advice.push_back({"the allocation of " + quote(label), "time goes on allocating", quote(label),
                        concatenate(count_text(tally.count), " allocations, with their initialisation, took ",
                                    share_of_run(tally.time, wall)),
                        "allocate it once, outside the loop", static_cast<double>(tally.time)});
}

std::vector<Advice> TimeAdvisor::advice(Nanoseconds wall) const {
  std::vector<Advice> advice;
  advise_on_launches(advice, wall);
  advise_on_threads(advice, wall);
  advise_on_fences(advice);
  advise_on_memory(advice, wall);
  return advice;
}

}  // namespace weft::impl
