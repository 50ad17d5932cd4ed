#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Sim/Review/Review.hpp>
#include <weft/Tools/Advice/Advice.hpp>
#include <weft/Tools/BoundedMap.hpp>
#include <weft/Tools/Units.hpp>

namespace weft::impl::sim {
namespace {

struct KernelRecord {
  std::uint64_t launches = 0, reviewed = 0, accesses = 0, most_iterations = 0;
  // While every launch has come straight after one of that kernel's, and every review has let the two join.
  const KernelRecord* predecessor = nullptr;
  std::optional<Finding> fusion;
  // By problem and View, with their costs summed.
  std::map<std::pair<Problem, std::string>, Finding> findings;
};

struct ViewRecord {
  std::uint64_t accesses = 0, strided_accesses = 0;
};

struct TransferRecord {
  std::uint64_t copies = 0, unchanged = 0, unchanged_bytes = 0;
};

struct ProgramReview {
  std::mutex mutex;
  BoundedMap<KernelRecord> kernels;
  BoundedMap<ViewRecord> views;
  BoundedMap<TransferRecord> transfers;
  // Of the last launch, unless something has come since.
  const KernelRecord* last_kernel = nullptr;
  std::shared_ptr<const Footprint> last;  // if it was reviewed
  WorkNumber last_work = 0;
  const void* last_stream = nullptr;
  bool was_last_due = false;
};

ProgramReview& program_review() {
  static NeverDestroyed<ProgramReview> one;
  return *one;
}

bool is_wefts(std::string_view quoted_name) { return quoted_name.starts_with("\"weft::"); }

// Whether each iteration of the second needs only the same one of the first, and leaves the others' data alone.
std::optional<Finding> judge_fusion(const Footprint& first, const Footprint& second) {
  if (!first.has_sums || !second.has_sums || first.iterations < 2 || first.iterations != second.iterations ||
      first.sum_of_iterations != second.sum_of_iterations)
    return std::nullopt;
  const ViewUse* busiest = nullptr;
  double saved = cost_of::launch;
  for (const ViewUse& later : second.views) {
    const auto earlier = std::ranges::find(first.views, later.tenant, &ViewUse::tenant);
    if (earlier == first.views.end()) continue;
    const auto is_safe = [](const ViewUse& writer, const ViewUse& other) {
      return !writer.is_written || (writer.has_sums && other.has_sums && writer.sum_of_written == other.sum_of_touched);
    };
    if (!is_safe(*earlier, later) || !is_safe(later, *earlier)) return std::nullopt;
    saved += static_cast<double>(std::min(earlier->accesses, later.accesses)) * cost_of::access;
    if (busiest == nullptr || later.accesses > busiest->accesses) busiest = &later;
  }
  return Finding{
      Problem::fusible, saved, busiest != nullptr ? busiest->tenant->facts().name : "",
      concatenate("it always comes straight after ", kernel_name(first.kernel), ", over the same ",
                  count_text(first.iterations), " indices, and in this run no iteration used another's results"),
      "put the two bodies in one kernel"};
}

void keep(KernelRecord& record, const Finding& finding) {
  constexpr std::size_t most_findings = 32;
  const std::pair key(finding.problem, finding.view);
  if (const auto known = record.findings.find(key); known != record.findings.end()) known->second.cost += finding.cost;
  else if (record.findings.size() < most_findings) record.findings.emplace(key, finding);
}

std::string name_at(const void* data) {
  if (const Region* const region = region_at(address_of(data))) return region->visited->facts().name;
  const auto array = host_array_at(address_of(data));
  return array ? array->name : "the host's memory";
}

bool is_on_device(const void* data) {
  const Region* const region = region_at(address_of(data));
  return region != nullptr && region->kind == MemoryKind::device;
}

const char* headline_of(Problem problem) {
  constexpr const char* headlines[] = {"its accesses do not coalesce",
                                       "its atomics contend",
                                       "it has bank conflicts in scratch",
                                       "its lanes have very uneven work",
                                       "it has too few iterations to fill a GPU",
                                       "it could be one kernel with its neighbour"};
  return headlines[static_cast<int>(problem)];
}

double launches_per_review(const KernelRecord& record) {
  return static_cast<double>(record.launches) / static_cast<double>(std::max<std::uint64_t>(record.reviewed, 1));
}

// Of the whole run, if nothing were wrong.
struct IdealCost {
  double accesses = 0, launches = 0;
};

void advise_on_kernel(const std::string& kernel, const KernelRecord& record, IdealCost ideal,
                      std::vector<Advice>& advice) {
  std::map<Problem, Advice> worst;
  for (const auto& [key, finding] : record.findings) {
    // A small input hides slow accesses behind its launches, so they are weighed against the other accesses alone.
    const double cost = finding.cost * launches_per_review(record);
    if (100 * cost < ideal.accesses + (finding.problem == Problem::few_iterations ? ideal.launches : 0)) continue;
    if (finding.problem == Problem::few_iterations && record.most_iterations >= enough_threads) continue;
    const ViewRecord* const view = program_review().views.find(finding.view);
    const bool suits_others =
        finding.problem == Problem::strided && view != nullptr && 4 * view->strided_accesses < 3 * view->accesses;
    // The side of a grid is strided in any layout that suits the grid.
    if (is_wefts(finding.view) || (suits_others && finding.is_of_a_slab)) continue;
    if (Advice& kept = worst[finding.problem]; cost > kept.cost)
      kept = {kernel_name(kernel),
              headline_of(finding.problem),
              finding.view,
              finding.evidence,
              suits_others && !finding.change_of_kernel.empty() ? finding.change_of_kernel : finding.change,
              cost};
  }
  for (const auto& [problem, kept] : worst) advice.push_back(kept);
}

// Two pairs that share a kernel may each be safe to join, and not both.
void advise_on_fusion(IdealCost ideal, std::vector<Advice>& advice) {
  std::set<const KernelRecord*> joined;
  for (const auto& [kernel, record] : program_review().kernels) {
    const KernelRecord* const first = record.predecessor;
    if (first == nullptr || !record.fusion || first->launches != record.launches) continue;
    const Finding& finding = *record.fusion;
    const double cost = finding.cost * static_cast<double>(record.launches);
    if (100 * cost < ideal.accesses + ideal.launches || joined.contains(first) || joined.contains(&record)) continue;
    joined.insert({first, &record});
    advice.push_back(
        {kernel_name(kernel), headline_of(finding.problem), finding.view, finding.evidence, finding.change, cost});
  }
}

}  // namespace

constinit bool is_reviewing = false;

std::unique_ptr<LaunchReview> begin_review(std::string_view kernel, const LaunchWatch& launch, const LaunchShape& shape,
                                           int lanes) {
  if (!is_reviewing) return nullptr;
  const Unwatched unwatched;
  ProgramReview& program = program_review();
  const std::lock_guard lock(program.mutex);
  const Work& work = launch.work;
  auto before = std::exchange(program.last, nullptr);
  const KernelRecord* predecessor = std::exchange(program.last_kernel, nullptr);
  KernelRecord* const record =
      launch.only_copies || kernel.starts_with("weft::") ? nullptr : program.kernels.find_or_add(kernel);
  if (record == nullptr) return nullptr;
  if (work.stream != program.last_stream || host_knows_complete(program.last_work)) predecessor = nullptr;
  record->predecessor = ++record->launches == 1 || record->predecessor == predecessor ? predecessor : nullptr;
  program.last_kernel = record;
  program.last_work = work.number;
  program.last_stream = work.stream;

  // Launches 1, 2, 4, 8 and so on, and the one after each, which it might join.
  const bool is_due = std::has_single_bit(record->launches);
  if (!std::exchange(program.was_last_due, is_due) && !is_due) return nullptr;
  auto review = std::make_unique<LaunchReview>(kernel, shape, lanes,
                                               record->predecessor != nullptr ? std::move(before) : nullptr);
  program.last = review->footprint();
  return review;
}

void note_queued_transfer(const void* to) {
  if (!is_reviewing) return;
  const Unwatched unwatched;
  // A kernel's own buffers are made ready just before it.
  const Region* const region = region_at(address_of(to));
  if (region != nullptr && !region->newest.load()->is_named) return;
  const std::lock_guard lock(program_review().mutex);
  program_review().last_kernel = nullptr;
}

void end_review(LaunchReview& review) {
  const std::vector<Finding> findings = review.finish();
  const Footprint& footprint = *review.footprint();
  ProgramReview& program = program_review();
  const std::lock_guard lock(program.mutex);
  KernelRecord& record = *program.kernels.find_or_add(footprint.kernel);
  ++record.reviewed;
  record.most_iterations = std::max(record.most_iterations, footprint.iterations);
  for (const ViewUse& use : footprint.views) {
    record.accesses += use.accesses;
    if (ViewRecord* const view = program.views.find_or_add(use.tenant->facts().name)) {
      view->accesses += use.accesses;
      view->strided_accesses += use.strided_accesses;
    }
  }
  for (const Finding& finding : findings) keep(record, finding);
  if (review.before() == nullptr) return;
  record.fusion = judge_fusion(*review.before(), footprint);
  if (!record.fusion) record.predecessor = nullptr;
}

void review_copy(const void* to, const void* from, std::size_t bytes) {
  // A smaller one is more likely a flag that is being polled.
  constexpr std::size_t least_bytes = 1024;
  if (!is_reviewing || bytes < least_bytes || is_on_device(to) == is_on_device(from)) return;
  const std::string target = name_at(to), source = name_at(from);
  // A buffer of Weft's holds whatever was in its block.
  if (is_wefts(target)) return;
  const bool is_unchanged = std::memcmp(to, from, bytes) == 0;
  const std::lock_guard lock(program_review().mutex);
  const std::string name = concatenate(is_on_device(to) ? "the upload to " : "the download to ", target,
                                       is_wefts(source) ? "" : " from " + source);
  if (TransferRecord* const record = program_review().transfers.find_or_add(name)) {
    ++record->copies;
    record->unchanged += is_unchanged ? 1 : 0;
    record->unchanged_bytes += is_unchanged ? bytes : 0;
  }
}

}  // namespace weft::impl::sim

namespace weft::impl {

std::vector<Advice> simulated_advice() {
  const sim::Unwatched unwatched;
  sim::ProgramReview& program = sim::program_review();
  const std::lock_guard lock(program.mutex);
  sim::IdealCost ideal;
  for (const auto& [kernel, record] : program.kernels) {
    ideal.accesses += static_cast<double>(record.accesses) * launches_per_review(record) * sim::cost_of::access;
    ideal.launches += static_cast<double>(record.launches) * sim::cost_of::launch;
  }

  std::vector<Advice> advice;
  for (const auto& [kernel, record] : program.kernels) advise_on_kernel(kernel, record, ideal, advice);
  advise_on_fusion(ideal, advice);
  for (const auto& [name, record] : program.transfers)
    if (record.unchanged >= 3 && 2 * record.unchanged >= record.copies)
      advice.push_back({name, "it repeats with unchanged data", "",
                        concatenate(count_text(record.unchanged), " of its ", count_text(record.copies), " copies, ",
                                    bytes_text(record.unchanged_bytes), " in all, changed nothing"),
                        "copy once before the loop, or use a DualView, whose sync copies only what is marked",
                        static_cast<double>(record.unchanged) * sim::cost_of::launch +
                            static_cast<double>(record.unchanged_bytes) * sim::cost_of::transferred_byte});
  return advice;
}

}  // namespace weft::impl
