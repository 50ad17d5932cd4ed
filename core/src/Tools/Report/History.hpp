#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>
#include <weft/Tools/BoundedMap.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {

// The spans and the memory in use, over time. Once there are too many, neighbours are merged, so a run of any length
// takes little room. For one thread at a time.
class History {
 public:
  static constexpr std::size_t most_bars = 20000, most_levels = 2000;

  explicit History(Nanoseconds origin) : origin_(origin) {}

  void add(const Span& span);
  void add_memory_in_use(std::string_view space, std::size_t bytes, Nanoseconds time);

  // As page.js reads it, with times in nanoseconds from the origin.
  std::string json(Nanoseconds wall) const;

 private:
  // One span or several. It has the label and kind of the longest.
  struct Bar {
    Nanoseconds start, end, busy, longest;
    std::uint64_t count;
    std::size_t label;
    SpanKind kind;

    void absorb(const Bar& next);
  };

  struct Level {
    Nanoseconds start, end;
    std::size_t peak, last;

    void absorb(const Level& next);
  };

  template <class Item>
  struct Series {
    std::string name;
    std::vector<Item> items = {};
  };

  // Items that together last no longer than the grain are one.
  template <class Key, class Item, std::size_t MostItems>
  struct Chart {
    void add(std::vector<Item>& items, const Item& item);

    std::map<Key, Series<Item>> series;
    std::size_t count = 0;
    Nanoseconds grain = 0;
  };

  enum class Lane : std::uint8_t { region, section, instance, thread, other };

  std::vector<Bar>& track_for(const Span& span);

  Nanoseconds origin_;
  BoundedMap<std::size_t> labels_;  // numbered from 1
  Chart<std::tuple<Lane, std::uint32_t, int>, Bar, most_bars> tracks_;
  Chart<std::string, Level, most_levels> memory_;
};

}  // namespace weft::impl
