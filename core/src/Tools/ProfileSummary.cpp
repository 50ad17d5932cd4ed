#include <algorithm>
#include <array>
#include <cstdio>
#include <tuple>
#include <vector>
#include <weft/Base/LabelText.hpp>
#include <weft/Tools/ProfileSummary.hpp>

namespace weft::impl {
namespace {

constexpr std::string_view overflow_label = "(further labels)";
constexpr std::size_t rows_shown = 50;

template <class... Values>
std::string formatted(const char* format, Values... values) {
  std::array<char, 160> text{};
  std::snprintf(text.data(), text.size(), format, values...);
  return text.data();
}

std::string with_unit(double value, double step, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; value >= step && unit + 1 != units.end(); ++unit) value /= step;
  return formatted("%.*f %-3s", unit == units.begin() ? 0 : 2, value, *unit);
}

std::string time_text(Nanoseconds time) { return with_unit(static_cast<double>(time), 1000, {"ns", "us", "ms", "s"}); }

std::string bytes_text(std::uint64_t bytes) {
  return with_unit(static_cast<double>(bytes), 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

void end_row(std::string& out, std::string_view label) {
  append_printable(out, label.empty() ? "(unlabelled)" : label);
  out += '\n';
}

}  // namespace

void ProfileSummary::add(const Span& span) {
  constexpr std::array table_of_kind = {kernels, kernels, kernels, fences, copies, regions, regions};
  auto& table = times_[table_of_kind[static_cast<std::size_t>(span.kind)]];
  const auto key_for = [&](std::string_view label) -> const std::string& {
    return key_.assign(1, static_cast<char>(span.kind)).append(span.where).append(1, '\0').append(label);
  };
  auto row = table.find(key_for(span.label));
  if (row == table.end()) {
    const std::string_view label = table.size() < most_labels ? span.label : overflow_label;
    row = table.try_emplace(key_for(label), Times{span.kind, std::string(label), span.where}).first;
  }
  Times& times = row->second;
  const Nanoseconds duration = span.end - span.start;
  ++times.calls;
  times.bytes += span.bytes;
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

void ProfileSummary::print_times(std::string& out, Table table, Nanoseconds wall) const {
  std::vector<const Times*> rows;
  for (const auto& [key, times] : times_[table]) rows.push_back(&times);
  if (rows.empty()) return;
  std::ranges::sort(rows, {}, [](const Times* row) { return std::tuple(-row->total, std::string_view(row->label)); });

  constexpr std::array titles = {"Kernels", "Copies", "Fences", "Regions and sections"};
  const int width =
      static_cast<int>(std::ranges::max(rows, {}, [](const Times* row) { return row->where.size(); })->where.size());
  constexpr const char* columns = "%11s %6s %10s %11s %11s %11s %11s  %-*s  ";
  out += formatted("\n%s\n", titles[table]);
  out += formatted(columns, "total    ", "%", "calls", "mean    ", "least    ", "most    ",
                   table == copies ? "bytes    " : "kind", width, table == regions ? "" : "where");
  out += "label\n";
  Nanoseconds rest = 0;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Times& row = *rows[k];
    if (k >= rows_shown) {
      rest += row.total;
      continue;
    }
    std::string where;
    append_printable(where, row.where);
    out += formatted(columns, time_text(row.total).c_str(),
                     formatted("%.1f", 100.0 * static_cast<double>(row.total) / static_cast<double>(wall)).c_str(),
                     std::to_string(row.calls).c_str(),
                     time_text(row.total / static_cast<Nanoseconds>(row.calls)).c_str(), time_text(row.least).c_str(),
                     time_text(row.most).c_str(), table == copies ? bytes_text(row.bytes).c_str() : name_of(row.kind),
                     table == regions ? 0 : std::max(width, 5), where.c_str());
    end_row(out, row.label);
  }
  if (rows.size() > rows_shown)
    out += formatted("%11s in %zu more rows\n", time_text(rest).c_str(), rows.size() - rows_shown);
}

void ProfileSummary::print_memory(std::string& out, const std::string& space, const SpaceUse& use) {
  std::vector<const std::pair<const std::string, LabelUse>*> rows;
  rows.reserve(use.labels.size());
  for (const auto& row : use.labels) rows.push_back(&row);
  std::ranges::sort(rows, {}, [&](const auto* row) {
    return std::tuple(~use.at_peak(row->second), ~row->second.own_peak, std::string_view(row->first));
  });

  out += "\nMemory in ";
  append_printable(out, space);
  out += formatted(": high-water mark %zu bytes\n", use.peak);
  constexpr const char* columns = "%14s %14s %12s  ";
  out += formatted(columns, "at the mark", "own peak", "allocations") + "label\n";
  for (std::size_t k = 0; k < std::min(rows.size(), rows_shown); ++k) {
    const auto& [label, row] = *rows[k];
    out += formatted(columns, std::to_string(use.at_peak(row)).c_str(), std::to_string(row.own_peak).c_str(),
                     std::to_string(row.allocations).c_str());
    end_row(out, label);
  }
  if (rows.size() > rows_shown) out += formatted("%14s and %zu more rows\n", "", rows.size() - rows_shown);
}

std::string ProfileSummary::tables(Nanoseconds wall) const {
  std::string out;
  for (const Table table : {kernels, copies, fences, regions}) print_times(out, table, wall);
  for (const auto& [space, use] : memory_) print_memory(out, space, use);
  return out;
}

}  // namespace weft::impl
