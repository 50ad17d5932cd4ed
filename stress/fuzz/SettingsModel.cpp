#include "SettingsModel.hpp"

#include <algorithm>

namespace weft::test::settings {
namespace {

using Value = std::optional<std::string>;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

std::string stripped(std::string text) {
  while (!text.empty() && is_blank(text.back())) text.pop_back();
  return {std::find_if_not(text.begin(), text.end(), is_blank), text.end()};
}

std::string keyword(const std::string& text) {
  std::string word = upper_case(stripped(text));
  std::replace(word.begin(), word.end(), '-', '_');
  return word;
}

Value switch_value(const std::string& text) {
  const std::string word = keyword(text);
  if (word == "TRUE" || word == "YES" || word == "ON" || word == "1") return "1";
  if (word == "FALSE" || word == "NO" || word == "OFF" || word == "0") return "0";
  return {};
}

Value number_value(const Rule& rule, const std::string& text) {
  __extension__ using Wide = unsigned __int128;
  const bool is_negative = text.starts_with('-');
  const std::size_t first_digit = is_negative || text.starts_with('+') ? 1 : 0;
  std::size_t next = first_digit;
  Wide value = 0;
  for (; next < text.size() && text[next] >= '0' && text[next] <= '9'; ++next)
    value = std::min(value * 10 + (text[next] - '0'), Wide{1} << 64);
  if (next == first_digit || (is_negative && (value != 0 || rule.kind == Kind::size))) return {};

  const std::string unit = keyword(text.substr(next));
  bool allowed = unit.empty() && value >= static_cast<Wide>(rule.least) && value <= static_cast<Wide>(rule.most);
  if (rule.kind == Kind::lanes) allowed = allowed && (value == 32 || value == 64);
  if (rule.kind == Kind::size) {
    allowed = unit.empty() || unit == "B";
    for (const std::string letter : {"K", "M", "G", "T"}) {
      if (allowed) break;
      value *= 1024;
      allowed = unit == letter || unit == letter + "B" || unit == letter + "IB";
    }
    allowed = allowed && value <= SIZE_MAX;
  }
  return allowed ? Value(std::to_string(static_cast<std::uint64_t>(value))) : Value();
}

Value outputs_value(const std::string& text) {
  if (switch_value(text) == "0") return "";
  if (switch_value(text) == "1") return "SUMMARY";
  for (std::size_t first = 0; first < text.size();) {
    const std::size_t last = std::min(text.find(',', first), text.size());
    const std::string word = keyword(text.substr(first, last - first));
    if (word != "SUMMARY" && word != "ADVICE" && word != "REPORT" && word != "TRACE" && word != "NVTX") return {};
    first = last + 1;
  }
  return outputs_named_in(text);
}

Value value_of(const Rule& rule, const std::string& text) {
  switch (rule.kind) {
    case Kind::on_off: return switch_value(text);
    case Kind::mapping:
      if (keyword(text) == "MPI_RANK") return "mpi_rank";
      return keyword(text) == "RANDOM" ? Value("random") : Value();
    case Kind::outputs: return outputs_value(stripped(text));
    case Kind::text: return stripped(text);
    default: return number_value(rule, stripped(text));
  }
}

// NAME=VALUE, or NAME alone.
struct Assignment {
  std::string name;
  Value value;

  explicit Assignment(const std::string& text) : name(text.substr(0, text.find('='))) {
    if (name.size() < text.size()) value = text.substr(name.size() + 1);
  }
};

// What follows one of the two prefixes in `word`, if it has one.
Value after_prefix(const std::string& word, const std::string& lead) {
  for (const std::string& prefix : {lead + "WEFT_", lead + "KOKKOS_"})
    if (word.starts_with(prefix)) return word.substr(prefix.size());
  return {};
}

Value name_in_flag(const std::string& flag) {
  return stripped(flag).starts_with("--") ? after_prefix(keyword(flag), "__") : Value();
}

const std::pair<const std::string, Rule>* find_rule(const std::string& upper_case_name) {
  for (const auto& entry : rules())
    if (entry.first.size() == upper_case_name.size() && upper_case(entry.first) == upper_case_name) return &entry;
  return nullptr;
}

void read_variables(const Invocation& invocation, Meaning& meaning) {
  std::map<std::string, std::string> set;
  for (const std::string& text : invocation.variables)
    if (const Assignment variable(text); variable.value) set.emplace(variable.name, stripped(*variable.value));
  std::erase_if(set, [](const auto& variable) { return variable.second.empty(); });

  for (const auto& [name, rule] : rules()) {
    auto found = set.find("WEFT_" + upper_case(name));
    if (found == set.end()) found = set.find("KOKKOS_" + upper_case(name));
    if (found == set.end() && name == "tools_libs") found = set.find("KOKKOS_PROFILE_LIBRARY");
    if (found == set.end()) continue;
    if (const Value value = value_of(rule, found->second)) meaning.values[name] = *value;
    else if (!meaning.refused) meaning.refused = found->first;
  }
}

// Returns whether the argument is Weft's.
bool read_argument(const std::string& argument, Meaning& meaning) {
  const Assignment flag(argument);
  const Value name = name_in_flag(flag.name);
  if (!name) return false;
  Value value;
  if (*name == "HELP") {
    value = switch_value(flag.value.value_or("1"));
    meaning.help = value == "1";
  } else if (const auto* const entry = find_rule(*name)) {
    if (flag.value || entry->second.kind == Kind::on_off) value = value_of(entry->second, flag.value.value_or("1"));
    meaning.values[entry->first] = value.value_or("");
  } else if (keyword(flag.name).starts_with("__KOKKOS_")) {
    ++meaning.warnings;
    return false;
  }
  if (!value && !meaning.refused) meaning.refused = stripped(flag.name);
  return true;
}

// Paths and a tool's arguments keep their case.
std::string respelt_value(const std::string& name, const std::string& value) {
  const auto* const entry = find_rule(name);
  return " \t" + (entry != nullptr && entry->second.kind != Kind::text ? upper_case(value) : value) + " \r\n";
}

}  // namespace

const std::map<std::string, Rule>& rules() {
  static const std::map<std::string, Rule> table = {
      {"num_threads", {Kind::number, 1, 4096}},
      {"device_id", {Kind::number}},
      {"map_device_id_by", {Kind::mapping}},
      {"allocation_cache", {Kind::on_off}},
      {"allocation_cache_limit", {Kind::size}},
      {"page_lock_limit", {Kind::size}},
      {"overlap_launches", {Kind::on_off}},
      {"batch_launches", {Kind::on_off}},
      {"plugins", {Kind::text}},
      {"print_configuration", {Kind::on_off}},
      {"disable_warnings", {Kind::on_off}},
      {"sim_lanes", {Kind::lanes}},
      {"sim_devices", {Kind::number, 0, 64}},
      {"sim_memory", {Kind::size}},
      {"sim_seed", {Kind::number}},
      {"sim_disable_checks", {Kind::text}},
      {"sim_check_nan", {Kind::on_off}},
      {"sim_shadow_memory", {Kind::size}},
      {"symmetric_heap_size", {Kind::size}},
      {"force_proxy", {Kind::on_off}},
      {"pes_per_node", {Kind::number, 1}},
      {"check_collectives", {Kind::on_off}},
      {"gpu_aware_mpi", {Kind::on_off}},
      {"use_nccl", {Kind::on_off}},
      {"profile", {Kind::outputs}},
      {"profile_file", {Kind::text}},
      {"tools_libs", {Kind::text}},
      {"tools_args", {Kind::text}},
      {"tools_help", {Kind::on_off}},
      {"tune_internals", {Kind::on_off}},
  };
  return table;
}

Meaning meaning_of(const Invocation& invocation) {
  Meaning meaning;
  read_variables(invocation, meaning);
  const auto& arguments = invocation.arguments;
  const auto flags = static_cast<std::size_t>(std::find(arguments.begin(), arguments.end(), "--") - arguments.begin());
  for (std::size_t k = 0; k < arguments.size(); ++k)
    if (k >= flags || !read_argument(arguments[k], meaning)) meaning.kept.push_back(k);
  return meaning;
}

Invocation respelt(Invocation invocation) {
  for (std::string& text : invocation.variables)
    if (const Assignment variable(text); variable.value)
      text = variable.name + '=' + respelt_value(after_prefix(variable.name, "").value_or(""), *variable.value);
  for (std::string& text : invocation.arguments) {
    const Assignment flag(text);
    if (const Value name = name_in_flag(flag.name))
      text = ' ' + upper_case(flag.name) + (flag.value ? " =" + respelt_value(*name, *flag.value) : " ");
  }
  return invocation;
}

std::string outputs_named_in(const std::string& text) {
  std::string named;
  for (const char* output : {"SUMMARY", "ADVICE", "REPORT", "TRACE", "NVTX"})
    if (upper_case(text).find(output) != std::string::npos) named += output;
  return named;
}

std::string upper_case(std::string text) {
  for (char& c : text)
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  return text;
}

}  // namespace weft::test::settings
