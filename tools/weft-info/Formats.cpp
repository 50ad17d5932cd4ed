// A Report as text and as JSON.
#include <algorithm>
#include <functional>
#include <weft/Base/LabelText.hpp>

#include "Report.hpp"

namespace weft::info {
namespace {

// With `separator` between them.
template <class Items, class Spell>
std::string joined(const Items& items, const std::string& separator, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text += (&item == items.data() ? "" : separator) + spell(item);
  return text;
}

struct TextOf {
  std::string operator()(bool value) const { return value ? "yes" : "no"; }
  std::string operator()(std::int64_t value) const { return std::to_string(value); }
  std::string operator()(const std::string& value) const {
    std::string text;
    impl::append_printable(text, value);
    return text;
  }
  template <class T>
  std::string operator()(const std::vector<T>& values) const {
    return joined(values, ", ", *this);
  }
};

struct JsonOf {
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(std::int64_t value) const { return std::to_string(value); }
  std::string operator()(const std::string& value) const {
    std::string text;
    impl::append_json(text, value);
    return text;
  }
  template <class T>
  std::string operator()(const std::vector<T>& values) const {
    return '[' + joined(values, ", ", *this) + ']';
  }
};

// A field with nothing to say gets no line.
std::string text_lines(const Fields& fields, std::size_t indent) {
  constexpr std::size_t value_column = 38;
  std::string text;
  for (const auto& [key, value] : fields) {
    std::string line = std::string(indent, ' ') + key + ':';
    std::ranges::replace(line, '_', ' ');
    line.resize(std::max(line.size() + 1, value_column), ' ');
    if (const std::string spelled = std::visit(TextOf(), value); !spelled.empty()) text += line + spelled + '\n';
  }
  return text;
}

// An object or an array, with a line for each member. `brackets` has the opening and the closing one.
std::string json_block(std::string_view brackets, const std::vector<std::string>& members) {
  std::string text(1, brackets[0]);
  if (members.empty()) return text + brackets[1];
  for (const char c : '\n' + joined(members, ",\n", std::identity())) text.append(1, c).append(c == '\n' ? 2 : 0, ' ');
  return text + '\n' + brackets[1];
}

std::string json_member(const std::string& key, const std::string& value) { return JsonOf()(key) + ": " + value; }

std::vector<std::string> json_members(const Fields& fields) {
  std::vector<std::string> members;
  for (const auto& [key, value] : fields) members.push_back(json_member(key, std::visit(JsonOf(), value)));
  return members;
}

std::string platform_as_json(const PlatformReport& platform) {
  std::vector<std::string> devices;
  for (Fields device : platform.devices) {
    device.insert(device.begin(), {"id", static_cast<std::int64_t>(devices.size())});
    devices.push_back(json_block("{}", json_members(device)));
  }
  std::vector<std::string> members = json_members({{"name", platform.name},
                                                   {"priority", std::int64_t{platform.priority}},
                                                   {"why_no_device", platform.why_no_device}});
  members.push_back(json_member("devices", json_block("[]", devices)));
  return json_block("{}", members);
}

}  // namespace

std::string as_text(const Report& report) {
  std::string text = "Weft\n" + text_lines(report.build, 2);
  for (const PlatformReport& platform : report.platforms) {
    text += "\nPlatform " + TextOf()(platform.name) + ", priority " + std::to_string(platform.priority) + '\n';
    if (platform.devices.empty()) text += "  No device: " + TextOf()(platform.why_no_device) + '\n';
    for (std::size_t id = 0; id < platform.devices.size(); ++id)
      text += "  Device " + std::to_string(id) + '\n' + text_lines(platform.devices[id], 4);
  }
  return text;
}

std::string as_json(const Report& report) {
  std::vector<std::string> platforms(report.platforms.size());
  std::ranges::transform(report.platforms, platforms.begin(), platform_as_json);
  return json_block("{}", {json_member("build", json_block("{}", json_members(report.build))),
                           json_member("platforms", json_block("[]", platforms))}) +
         '\n';
}

}  // namespace weft::info
