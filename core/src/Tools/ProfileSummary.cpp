#include <algorithm>
#include <array>
#include <tuple>
#include <weft/Base/LabelText.hpp>
#include <weft/Tools/ProfileSummary.hpp>
#include <weft/Tools/Units.hpp>

namespace weft::impl {
namespace {

constexpr std::string_view overflow_label = "(further labels)";
constexpr std::size_t rows_shown = 50;

std::string shown_label(std::string_view label) { return std::string(label.empty() ? "(unlabelled)" : label); }

// Numbers go to the right, and their units line up.
void append_table(std::string& out, const ProfileSummary::Table& table) {
  std::vector<std::vector<std::string>> lines{table.headings};
  for (const ProfileSummary::Row& row : table.rows) {
    std::vector<std::string>& line = lines.emplace_back();
    for (const std::string& cell : row.cells) append_printable(line.emplace_back(), cell);
    line.back().insert(0, 2 * static_cast<std::size_t>(std::min(row.depth, 20)), ' ');
  }
  for (std::size_t column = 0; column + 1 < table.headings.size(); ++column) {
    const bool is_text = table.headings[column] == "kind" || table.headings[column] == "where";
    const auto unit_of = [](const std::string& cell) { return cell.size() - std::min(cell.size(), cell.find(' ')); };
    std::size_t unit = 0, width = 0;
    for (std::size_t k = 1; k < lines.size() && !is_text; ++k) unit = std::max(unit, unit_of(lines[k][column]));
    for (std::size_t k = 1; k < lines.size() && !is_text; ++k)
      lines[k][column].append(unit - unit_of(lines[k][column]), ' ');
    for (const auto& line : lines) width = std::max(width, line[column].size());
    for (auto& line : lines) line[column].insert(is_text ? line[column].size() : 0, width - line[column].size(), ' ');
  }
  append_printable(out += '\n', table.title);
  for (const auto& line : lines) {
    out += '\n';
    for (const std::string& cell : line) out.append("  ").append(cell);
  }
  out += table.rest.empty() ? "\n" : "\n  " + table.rest + '\n';
}

}  // namespace

ProfileSummary::Times& ProfileSummary::row_of(const Span& span) {
  constexpr std::array topic_of_kind = {kernels, kernels, kernels, fences, copies, regions, regions};
  auto& table = times_[topic_of_kind[static_cast<std::size_t>(span.kind)]];
  const auto key_for = [&](std::string_view label, std::uint32_t enclosing) -> const std::string& {
    key_.assign(1, static_cast<char>(span.kind));
    if (enclosing != 0) key_ += std::to_string(enclosing);
    return key_.append(span.where).append(1, '\0').append(label);
  };
  if (const auto row = table.find(key_for(span.label, span.enclosing)); row != table.end()) return row->second;
  const bool has_room = table.size() < most_labels;
  const Times times{span.kind, std::string(has_room ? span.label : overflow_label), span.where,
                    static_cast<std::uint32_t>(table.size() + 1), has_room ? span.enclosing : 0};
  return table.try_emplace(key_for(times.label, times.enclosing), times).first->second;
}

void ProfileSummary::add(const Span& span) {
  Times& times = row_of(span);
  const Nanoseconds duration = span.end - span.start;
  ++times.calls;
  times.bytes += span.bytes;
  times.iterations += static_cast<double>(span.iterations);
  times.total += duration;
  times.least = std::min(times.least, duration);
  times.most = std::max(times.most, duration);
}

ProfileSummary::LabelUse& ProfileSummary::SpaceUse::about_to_change(std::string_view label) {
  std::string key(label);
  if (labels.size() >= most_labels && !labels.contains(key)) key = overflow_label;
  LabelUse& use = labels[key];
  use.at_peak = at_peak(use);
  use.peak_number = peak_number;
  return use;
}

std::size_t ProfileSummary::allocated(const MemoryInfo& memory) {
  SpaceUse& space = memory_[memory.space];
  LabelUse& use = space.about_to_change(memory.label);
  ++use.allocations;
  use.live += memory.bytes;
  use.own_peak = std::max(use.own_peak, use.live);
  space.live += memory.bytes;
  if (space.live > space.peak) {
    space.peak = space.live;
    ++space.peak_number;
  }
  return space.live;
}

std::size_t ProfileSummary::deallocated(const MemoryInfo& memory) {
  SpaceUse& space = memory_[memory.space];
  LabelUse& use = space.about_to_change(memory.label);
  const std::size_t freed = std::min(use.live, memory.bytes);  // a program may report memory of its own wrongly
  use.live -= freed;
  return space.live -= freed;
}

ProfileSummary::Row ProfileSummary::time_row(Topic topic, const Times& times, Nanoseconds wall) {
  const auto calls = std::max<std::uint64_t>(times.calls, 1);
  const auto total = static_cast<double>(times.total);
  Row row{{time_text(times.total), percent_text(times.total, wall), std::to_string(times.calls),
           time_text(times.total / static_cast<Nanoseconds>(calls)), time_text(std::min(times.least, times.most)),
           time_text(times.most)},
          0,
          total / static_cast<double>(std::max<Nanoseconds>(wall, 1))};
  if (topic == kernels) {
    row.cells.push_back(times.iterations > 0 ? formatted("%.0f", times.iterations / static_cast<double>(calls)) : "-");
    row.cells.push_back(times.iterations > 0 ? time_text(total / times.iterations) : "-");
  }
  if (topic != fences) row.cells.emplace_back(topic == copies ? bytes_text(times.bytes) : name_of(times.kind));
  if (topic != regions) row.cells.push_back(times.where);
  row.cells.push_back(shown_label(times.label));
  return row;
}

ProfileSummary::Table ProfileSummary::time_table(Topic topic, Nanoseconds wall) const {
  constexpr std::array titles = {"Kernels", "Copies", "Fences", "Regions and sections"};
  Table table{titles[topic], {"total", "%", "calls", "mean", "least", "most"}, {}};
  if (topic == kernels) table.headings.insert(table.headings.end(), {"iterations", "each"});
  if (topic != fences) table.headings.emplace_back(topic == copies ? "bytes" : "kind");
  if (topic != regions) table.headings.emplace_back("where");
  table.headings.emplace_back("label");

  // A region takes at least as long as any inside it, and was entered first. So it is shown if they are.
  std::vector<const Times*> rows;
  for (const auto& [key, times] : times_[topic]) rows.push_back(&times);
  std::ranges::sort(rows, {}, [](const Times* row) { return std::pair(-row->total, row->number); });
  if (rows.size() > rows_shown) {
    Nanoseconds rest = 0;
    for (std::size_t k = rows_shown; k < rows.size(); ++k) rest += rows[k]->enclosing == 0 ? rows[k]->total : 0;
    table.rest =
        (rest > 0 ? time_text(rest) + " in " : "and ") + std::to_string(rows.size() - rows_shown) + " more rows";
    rows.resize(rows_shown);
  }
  const auto add_those_in = [&](const auto& add_inner, std::uint32_t enclosing, int depth) -> void {
    for (const Times* times : rows) {
      if (times->enclosing != enclosing) continue;
      table.rows.push_back(time_row(topic, *times, wall));
      table.rows.back().depth = depth;
      add_inner(add_inner, times->number, depth + 1);
    }
  };
  add_those_in(add_those_in, 0, 0);
  return table;
}

ProfileSummary::Table ProfileSummary::memory_table(const std::string& space, const SpaceUse& use) {
  std::vector<const std::pair<const std::string, LabelUse>*> rows;
  rows.reserve(use.labels.size());
  for (const auto& row : use.labels) rows.push_back(&row);
  std::ranges::sort(rows, {}, [&](const auto* row) {
    return std::tuple(~use.at_peak(row->second), ~row->second.own_peak, std::string_view(row->first));
  });

  Table table{"Memory in " + space + formatted(": high-water mark %zu bytes", use.peak),
              {"at the mark", "own peak", "allocations", "label"},
              {}};
  for (std::size_t k = 0; k < std::min(rows.size(), rows_shown); ++k) {
    const auto& [label, row] = *rows[k];
    table.rows.push_back(
        {{std::to_string(use.at_peak(row)), std::to_string(row.own_peak), std::to_string(row.allocations),
          shown_label(label)},
         0,
         static_cast<double>(use.at_peak(row)) / static_cast<double>(std::max<std::size_t>(use.peak, 1))});
  }
  if (rows.size() > rows_shown) table.rest = formatted("and %zu more rows", rows.size() - rows_shown);
  return table;
}

std::vector<ProfileSummary::Table> ProfileSummary::tables(Nanoseconds wall) const {
  std::vector<Table> all;
  for (const Topic topic : {kernels, copies, fences, regions})
    if (!times_[topic].empty()) all.push_back(time_table(topic, wall));
  for (const auto& [space, use] : memory_) all.push_back(memory_table(space, use));
  return all;
}

std::string ProfileSummary::text(Nanoseconds wall) const {
  std::string out;
  for (const Table& table : tables(wall)) append_table(out, table);
  return out;
}

}  // namespace weft::impl
