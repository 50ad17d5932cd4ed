#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <weft/Base/LabelText.hpp>
#include <weft/Tools/Advice/Advice.hpp>

namespace weft::impl {

RankedAdvice::RankedAdvice(const std::vector<Advice>& advice) {
  constexpr std::size_t most_shown = 20;
  std::map<std::string_view, std::vector<Advice>> grouped;
  for (const Advice& each : advice) grouped[each.subject].push_back(each);
  for (auto& [subject, group] : grouped) by_subject.push_back(std::move(group));
  std::ranges::sort(by_subject, {}, [](const std::vector<Advice>& group) {
    const auto less_cost = [](double sum, const Advice& each) { return sum - each.cost; };
    return std::tuple(std::accumulate(group.begin(), group.end(), 0.0, less_cost), std::string_view(group[0].subject));
  });
  subjects_left_out = by_subject.size() - std::min(by_subject.size(), most_shown);
  by_subject.resize(by_subject.size() - subjects_left_out);
}

std::string RankedAdvice::text() const {
  std::string out = by_subject.empty() ? "nothing to change\n" : "worst first\n";
  const auto add_line = [&](std::string_view start, std::string_view rest) {
    if (rest.empty()) return;
    append_printable(out.append(start), rest);
    out += '\n';
  };
  std::size_t number = 0;
  for (const std::vector<Advice>& group : by_subject) {
    add_line('\n' + std::to_string(++number) + ". ", group[0].subject);
    for (const Advice& each : group) {
      add_line("   Problem:  ", each.problem);
      add_line("   View:     ", each.view);
      add_line("   Evidence: ", each.evidence);
      add_line("   Change:   ", each.change);
    }
  }
  if (subjects_left_out > 0) out += "\nand " + std::to_string(subjects_left_out) + " more, which cost less\n";
  return out;
}

}  // namespace weft::impl
