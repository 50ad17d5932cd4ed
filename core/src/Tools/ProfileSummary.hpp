#pragma once

#include <limits>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>
#include <weft/Tools/BoundedMap.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {

// Totals by label. Labels beyond `most_labels` in one table share a row. For one thread at a time.
class ProfileSummary {
 public:
  struct Row {
    std::vector<std::string> cells;  // the last is the label, as it came
    int depth = 0;                   // among regions
    double share = 0;                // of the run, or of the memory's high-water mark
  };

  struct Table {
    std::string title;
    std::vector<std::string> headings;
    std::vector<Row> rows;
    std::string rest = {};  // what the rows that are left out come to
  };

  void add(const Span& span);
  // What the regions inside this one have as `enclosing`.
  std::uint32_t number_of(const Span& region) { return row_of(region).number; }
  // Each returns the bytes then in use in that space.
  std::size_t allocated(const MemoryInfo& memory);
  std::size_t deallocated(const MemoryInfo& memory);

  // Those that have rows. Percentages are of `wall`.
  std::vector<Table> tables(Nanoseconds wall) const;
  // The same for a terminal.
  std::string text(Nanoseconds wall) const;

 private:
  struct Times {
    SpanKind kind = SpanKind::region;
    std::string label, where;
    std::uint32_t number = 0, enclosing = 0;
    std::uint64_t calls = 0, bytes = 0;
    double iterations = 0;
    Nanoseconds total = 0, least = std::numeric_limits<Nanoseconds>::max(), most = 0;
  };

  struct LabelUse {
    std::uint64_t allocations = 0;
    std::size_t live = 0, own_peak = 0;
    // `live` as it was at the space's peak with that number; kept only when `live` changes after it.
    std::size_t at_peak = 0;
    std::uint64_t peak_number = 0;
  };

  struct SpaceUse {
    std::size_t live = 0, peak = 0;
    std::uint64_t peak_number = 0;
    std::unordered_map<std::string, LabelUse> labels;

    std::size_t at_peak(const LabelUse& use) const { return use.peak_number == peak_number ? use.at_peak : use.live; }
    LabelUse& about_to_change(std::string_view label);
  };

  enum Topic : std::uint8_t { kernels, copies, fences, regions, topic_count };

  Times& row_of(const Span& span);
  static Row time_row(Topic topic, const Times& times, Nanoseconds wall);
  Table time_table(Topic topic, Nanoseconds wall) const;
  static Table memory_table(const std::string& space, const SpaceUse& use);

  std::unordered_map<std::string, Times> times_[topic_count];
  std::map<std::string, SpaceUse> memory_;
  std::string key_;  // kept for its capacity
};

}  // namespace weft::impl
