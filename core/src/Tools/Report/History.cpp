#include <algorithm>
#include <utility>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Tools/Report/History.hpp>

namespace weft::impl {
namespace {

void append_shown(std::string& out, std::string_view label) {
  std::string shown;
  append_printable(shown, label);
  append_json(out, shown);
}

template <class... Numbers>
void append_numbers(std::string& out, const Numbers&... numbers) {
  out += out.back() == '[' ? "[" : ",[";
  (out.append(std::to_string(numbers)).append(1, ','), ...);
  out.back() = ']';
}

}  // namespace

void History::Bar::absorb(const Bar& next) {
  start = std::min(start, next.start);
  end = std::max(end, next.end);
  busy += next.busy;
  count += next.count;
  if (next.longest > longest) std::tie(longest, label, kind) = std::tie(next.longest, next.label, next.kind);
}

void History::Level::absorb(const Level& next) {
  end = next.end;
  peak = std::max(peak, next.peak);
  last = next.last;
}

template <class Key, class Item, std::size_t MostItems>
void History::Chart<Key, Item, MostItems>::add(std::vector<Item>& items, const Item& item) {
  const auto joins = [&](const Item& first, const Item& second) {
    return std::max(first.end, second.end) - std::min(first.start, second.start) <= grain;
  };
  if (!items.empty() && grain > 0 && joins(items.back(), item)) return items.back().absorb(item);
  items.push_back(item);
  if (++count < MostItems) return;
  while (4 * count > 3 * MostItems) {
    grain = 2 * grain + 100;
    count = 0;
    for (auto& [key, each] : series) {
      std::size_t kept = 0;
      for (const Item& next : each.items) {
        if (kept > 0 && joins(each.items[kept - 1], next)) each.items[kept - 1].absorb(next);
        else each.items[kept++] = next;
      }
      each.items.resize(kept);
      each.items.shrink_to_fit();
      count += kept;
    }
  }
}

std::vector<History::Bar>& History::track_for(const Span& span) {
  constexpr std::size_t most_tracks = 40;
  const Lane lane = span.instance.space != nullptr   ? Lane::instance
                    : span.kind == SpanKind::region  ? Lane::region
                    : span.kind == SpanKind::section ? Lane::section
                                                     : Lane::thread;
  const std::tuple key(lane, lane == Lane::instance ? span.instance.id : static_cast<std::uint32_t>(span.thread),
                       span.depth);
  if (const auto known = tracks_.series.find(key); known != tracks_.series.end()) return known->second.items;
  if (tracks_.series.size() >= most_tracks)
    return tracks_.series.try_emplace({Lane::other, 0, 0}, Series<Bar>{"Further tracks"}).first->second.items;

  std::string name = lane == Lane::section ? "Sections" : lane == Lane::region ? "Regions" : "Fences";
  if (span.thread > 0) name += concatenate(", thread ", span.thread);
  if (span.depth > 0) name.clear();
  if (lane == Lane::instance) name = concatenate(span.instance.space, " instance ", span.instance.id);
  return tracks_.series.emplace(key, Series<Bar>{name}).first->second.items;
}

void History::add(const Span& span) {
  constexpr std::size_t longest_label = 160;
  constexpr int deepest = 8;
  if (span.depth >= deepest) return;
  std::size_t* const label = labels_.find_or_add(std::string_view(span.label).substr(0, longest_label));
  if (label != nullptr && *label == 0) *label = labels_.size();
  const Nanoseconds time = span.end - span.start;
  tracks_.add(track_for(span),
              {span.start - origin_, span.end - origin_, time, time, 1, label != nullptr ? *label : 0, span.kind});
}

void History::add_memory_in_use(std::string_view space, std::size_t bytes, Nanoseconds time) {
  constexpr std::size_t most_spaces = 8;
  const std::string name(space);
  if (memory_.series.size() >= most_spaces && !memory_.series.contains(name)) return;
  memory_.add(memory_.series.try_emplace(name, Series<Level>{name}).first->second.items,
              {time - origin_, time - origin_, bytes, bytes});
}

std::string History::json(Nanoseconds wall) const {
  std::vector<std::string_view> labels(labels_.size() + 1, "(further labels)");
  for (const auto& [label, number] : labels_) labels[number] = label;
  std::string out = concatenate(R"({"wall":)", wall, R"(,"labels":[)");
  for (const std::string_view label : labels) append_shown(out.append(out.back() == '[' ? "" : ","), label);

  const auto append_chart = [&](const char* field, const auto& chart, const auto& append_item) {
    out.append("],\"").append(field).append("\":[");
    for (const auto& [key, series] : chart.series) {
      append_shown(out.append(out.back() == '[' ? "" : ",").append(R"({"name":)"), series.name);
      out += R"(,"items":[)";
      std::ranges::for_each(series.items, append_item);
      out += "]}";
    }
  };
  append_chart("tracks", tracks_, [&](const Bar& bar) {
    append_numbers(out, bar.start, bar.end, bar.label, static_cast<int>(bar.kind), bar.count, bar.busy);
  });
  append_chart("memory", memory_,
               [&](const Level& level) { append_numbers(out, level.start, level.end, level.peak, level.last); });
  return out + "]}";
}

}  // namespace weft::impl
