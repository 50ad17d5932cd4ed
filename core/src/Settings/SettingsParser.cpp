#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <functional>
#include <limits>
#include <locale>
#include <map>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Settings/SettingsParser.hpp>
#include <weft/Settings/Spelling.hpp>

namespace weft::impl {
namespace {

using Settings = InitializationSettings;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result(trimmed(text));
  for (char& c : result) c = c == '-' ? '_' : std::tolower(c, std::locale::classic());
  return result;
}

std::vector<std::string> split_at(std::string_view separators, std::string_view text) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
    if (!trimmed(piece).empty()) pieces.emplace_back(trimmed(piece));
  }
  return pieces;
}

namespace {

// Reads a leading integer and leaves the rest in `text`.
template <class Integer>
std::optional<Integer> take_integer(std::string_view& text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Integer value{};
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
  return error == std::errc() ? std::optional(value) : std::nullopt;
}

// A kind of value: how it is described in messages, and how it is read. `read` gives nothing for a bad text.
template <class T>
struct Syntax {
  std::string expected;
  std::function<std::optional<T>(std::string_view)> read;
};

Syntax<int> integer(std::string expected, bool (*allowed)(int)) {
  return {std::move(expected), [allowed](std::string_view text) {
            const auto value = take_integer<int>(text);
            return value && text.empty() && allowed(*value) ? value : std::nullopt;
          }};
}

Syntax<int> natural_number() {
  return integer("a whole number, 0 or more", [](int n) { return n >= 0; });
}

Syntax<bool> boolean() {
  return {"true, yes, on, 1, false, no, off or 0", [](std::string_view text) -> std::optional<bool> {
            const std::string word = folded(text);
            if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
            if (word == "false" || word == "no" || word == "off" || word == "0") return false;
            return std::nullopt;
          }};
}

Syntax<std::size_t> byte_count() {
  return {"a whole number of bytes, or of K, M, G or T", [](std::string_view text) -> std::optional<std::size_t> {
            const auto value = take_integer<std::size_t>(text);
            std::string unit = folded(text);
            int shift = 0;
            if (const auto power = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
                power != std::string_view::npos) {
              shift = 10 * (static_cast<int>(power) + 1);
              unit.erase(0, unit.substr(1) == "ib" ? 2 : 1);
            }
            if (!value || !(unit.empty() || unit == "b")) return std::nullopt;
            if (*value > std::numeric_limits<std::size_t>::max() >> shift) return std::nullopt;
            return *value << shift;
          }};
}

Syntax<std::string> device_mapping() {
  return {"mpi_rank or random", [](std::string_view text) {
            const std::string word = folded(text);
            return word == "mpi_rank" || word == "random" ? std::optional(word) : std::nullopt;
          }};
}

Syntax<std::string> any_text() {
  return {"text", [](std::string_view text) { return std::optional<std::string>(text); }};
}

Syntax<std::string> profile_outputs() {
  return {"on, off, or any of summary, trace, advice, report and nvtx, separated by commas",
          [](std::string_view text) -> std::optional<std::string> {
            if (text.empty() || boolean().read(text) == false) return "";
            if (boolean().read(text) == true) return "summary";
            constexpr std::string_view outputs[] = {"summary", "trace", "advice", "report", "nvtx"};
            std::istringstream list{std::string(text)};
            for (std::string item; std::getline(list, item, ',');)
              if (std::ranges::count(outputs, folded(item)) == 0) return std::nullopt;
            return folded(text);
          }};
}

// The value of the first of these variables that is set.
std::optional<int> rank_from(std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    const char* const value = std::getenv(variable);
    if (value == nullptr || trimmed(value).empty()) continue;
    if (const auto rank = natural_number().read(trimmed(value))) return rank;
    fail("the environment variable ", variable, " is \"", value, "\", but must be ", natural_number().expected);
  }
  return std::nullopt;
}

struct Option {
  std::string expected;
  bool is_switch;
  std::function<bool(Settings&, std::string_view)> assign;
};

template <class T>
Option option(Settings& (Settings::*set)(T), const Syntax<T>& syntax) {
  return {syntax.expected, std::is_same_v<T, bool>, [set, read = syntax.read](Settings& to, std::string_view text) {
            const auto value = read(trimmed(text));
            if (value) (to.*set)(*value);
            return value.has_value();
          }};
}

const std::map<std::string, Option>& options() {
  static const auto positive = integer("a whole number, 1 or more", [](int n) { return n > 0; });
  static const auto natural = natural_number();
  static const auto threads = integer(concatenate("a whole number, 1 to ", most_host_threads),
                                      [](int n) { return n > 0 && n <= most_host_threads; });
  static const std::map<std::string, Option> table = {
      {"num_threads", option(&Settings::set_num_threads, threads)},
      {"device_id", option(&Settings::set_device_id, natural)},
      {"map_device_id_by", option(&Settings::set_map_device_id_by, device_mapping())},
      {"disable_warnings", option(&Settings::set_disable_warnings, boolean())},
      {"print_configuration", option(&Settings::set_print_configuration, boolean())},
      {"allocation_cache", option(&Settings::set_allocation_cache, boolean())},
      {"allocation_cache_limit", option(&Settings::set_allocation_cache_limit, byte_count())},
      {"page_lock_limit", option(&Settings::set_page_lock_limit, byte_count())},
      {"overlap_launches", option(&Settings::set_overlap_launches, boolean())},
      {"batch_launches", option(&Settings::set_batch_launches, boolean())},
      {"plugins", option(&Settings::set_plugins, any_text())},
      {"sim_lanes", option(&Settings::set_sim_lanes, integer("32 or 64", [](int n) { return n == 32 || n == 64; }))},
      {"sim_devices", option(&Settings::set_sim_devices, integer("0 to 64", [](int n) { return n >= 0 && n <= 64; }))},
      {"sim_seed", option(&Settings::set_sim_seed, natural)},
      {"sim_memory", option(&Settings::set_sim_memory, byte_count())},
      {"sim_disable_checks", option(&Settings::set_sim_disable_checks, any_text())},
      {"sim_check_nan", option(&Settings::set_sim_check_nan, boolean())},
      {"sim_shadow_memory", option(&Settings::set_sim_shadow_memory, byte_count())},
      {"symmetric_heap_size", option(&Settings::set_symmetric_heap_size, byte_count())},
      {"pes_per_node", option(&Settings::set_pes_per_node, positive)},
      {"force_proxy", option(&Settings::set_force_proxy, boolean())},
      {"check_collectives", option(&Settings::set_check_collectives, boolean())},
      {"gpu_aware_mpi", option(&Settings::set_gpu_aware_mpi, boolean())},
      {"use_nccl", option(&Settings::set_use_nccl, boolean())},
      {"tune_internals", option(&Settings::set_tune_internals, boolean())},
      {"profile", option(&Settings::set_profile, profile_outputs())},
      {"profile_file", option(&Settings::set_profile_file, any_text())},
      {"tools_libs", option(&Settings::set_tools_libs, any_text())},
      {"tools_args", option(&Settings::set_tools_args, any_text())},
      {"tools_help", option(&Settings::set_tools_help, boolean())},
  };
  return table;
}

void assign(Settings& settings, const std::string& name, std::string_view value, std::string_view source) {
  const Option& target = options().at(name);
  if (!target.assign(settings, value)) fail(source, " is \"", value, "\", but must be ", target.expected);
}

std::string upper_case(std::string text) {
  for (char& c : text) c = std::toupper(c, std::locale::classic());
  return text;
}

std::string flag_of(std::string name) {
  std::ranges::replace(name, '_', '-');
  return "--weft-" + name;
}

const std::string& nearest_setting(std::string_view name) {
  return std::ranges::min_element(options(), {}, [&](const auto& each) { return unlikeness(name, each.first); })->first;
}

void read_environment(Settings& settings) {
  if (const char* const older = std::getenv("KOKKOS_PROFILE_LIBRARY"); older != nullptr && !trimmed(older).empty())
    settings.set_tools_libs(std::string(trimmed(older)));
  for (const auto& [name, unused] : options()) {
    for (const std::string& variable : {upper_case("weft_" + name), upper_case("kokkos_" + name)}) {
      const char* const value = std::getenv(variable.c_str());
      if (value == nullptr || trimmed(value).empty()) continue;
      assign(settings, name, value, "the environment variable " + variable);
      break;
    }
  }
}

// Builds, tests and module systems have variables of these forms.
bool is_for_other_tools(std::string_view name) {
  constexpr std::string_view endings[] = {"root", "dir", "home", "path", "prefix", "version", "compiler"};
  const std::size_t last_word = name.rfind('_') + 1;
  const std::string_view stem = name.substr(0, std::max<std::size_t>(last_word, 1) - 1);
  const bool names_a_setting = unlikeness(stem, nearest_setting(stem)) < 0.25;  // as WEFT_PLUGIN_PATH does
  return name.starts_with("test_") || name.starts_with("cxx_") ||
         (std::ranges::count(endings, name.substr(last_word)) > 0 && !names_a_setting);
}

// Kokkos has many variables that are no settings, so one of those counts only if it is a slip away from one.
void warn_of_misspelt_variables(std::vector<std::string>& warnings) {
  constexpr std::size_t longest_name = 100, slip = 2;
  for (char* const* entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry, variable = text.substr(0, std::min(text.find('='), longest_name));
    std::string name = folded(variable);
    const bool is_weft = name.starts_with("weft_");
    if (!is_weft && !name.starts_with("kokkos_")) continue;
    const std::string prefix = name.substr(0, name.find('_') + 1);
    name.erase(0, prefix.size());
    const std::string& nearest = nearest_setting(name);
    const std::string meant = upper_case(prefix + nearest);
    if (variable == meant || is_for_other_tools(name) || (!is_weft && edit_distance(name, nearest) > slip)) continue;
    std::string& warning = warnings.emplace_back("the environment variable ");
    append_printable(warning, variable);
    warning += " is no setting, and is ignored; the nearest is " + meant;
  }
}

void warn_of_idle_settings(const Settings& settings, std::vector<std::string>& warnings) {
  if (!settings.get_profile_file().empty() && !profile_has(settings, "trace") && !profile_has(settings, "report"))
    warnings.emplace_back(
        "the setting profile_file has no effect, since no file is asked for: set WEFT_PROFILE=trace or report");
  if (!settings.get_tools_args().empty() && settings.get_tools_libs().empty())
    warnings.emplace_back("the setting tools_args has no effect, since tools_libs names no library");
}

// Values from code go through the same reader as text, so that they meet the same rules.
void read_code(Settings& settings, const Settings& given) {
#define WEFT_IMPL_READ(Type, name) \
  if (given.has_##name()) assign(settings, #name, concatenate(given.get_##name()), "the setting " #name);
  WEFT_IMPL_SETTINGS(WEFT_IMPL_READ)
#undef WEFT_IMPL_READ
}

// Returns whether `argument` was Weft's.
bool read_flag(ResolvedSettings& resolved, std::string_view argument) {
  const auto equals = argument.find('=');
  const std::string_view flag = trimmed(argument.substr(0, equals));
  std::string name = folded(flag);
  const bool is_weft = name.starts_with("__weft_");
  if (!flag.starts_with("--") || (!is_weft && !name.starts_with("__kokkos_"))) return false;
  name.erase(0, name.find('_', 2) + 1);

  const bool has_value = equals != std::string_view::npos;
  if (name == "help") {
    const std::string_view value = has_value ? argument.substr(equals + 1) : "true";
    const auto is_wanted = boolean().read(value);
    if (!is_wanted) fail("the flag ", flag, " is \"", value, "\", but must be ", boolean().expected);
    resolved.help = *is_wanted;
    resolved.help_is_for_kokkos = *is_wanted && !is_weft;
    return true;
  }
  const auto known = options().find(name);
  if (known == options().end()) {
    if (is_weft)
      fail("there is no flag ", flag, "; the nearest is ", flag_of(nearest_setting(name)),
           ", and --weft-help lists all");
    resolved.warnings.push_back(concatenate("the flag ", flag, " is not known, and is left to the program"));
    return false;
  }
  if (!has_value && !known->second.is_switch)
    fail("the flag ", flag, " needs a value, written ", flag, "=VALUE with no spaces: ", known->second.expected);
  assign(resolved.settings, name, has_value ? argument.substr(equals + 1) : "true", concatenate("the flag ", flag));
  return true;
}

}  // namespace

ResolvedSettings resolve_settings(const InitializationSettings& from_code, std::span<char* const> command_line) {
  ResolvedSettings resolved;
  read_environment(resolved.settings);
  read_code(resolved.settings, from_code);
  bool flags_ended = false;
  for (char* const argument : command_line) {
    flags_ended = flags_ended || std::string_view(argument) == "--";
    if (flags_ended || !read_flag(resolved, argument)) resolved.program_arguments.push_back(argument);
  }
  return resolved;
}

std::vector<std::string> ignored_settings(const InitializationSettings& resolved) {
  std::vector<std::string> warnings;
  warn_of_misspelt_variables(warnings);
  warn_of_idle_settings(resolved, warnings);
  return warnings;
}

void remove_flags(const ResolvedSettings& resolved, int& argc, char* argv[]) {
  const int kept = static_cast<int>(resolved.program_arguments.size());
  if (kept >= argc) return;
  *std::ranges::copy(resolved.program_arguments, argv).out = nullptr;
  argc = kept;
}

int local_mpi_rank() {
  // Slurm's comes last, because it is also set for an mpirun inside a job.
  return rank_from({"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "PMI_LOCAL_RANK",
                    "PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID", "SLURM_LOCALID"})
      .value_or(0);
}

std::optional<int> global_mpi_rank() {
  return rank_from({"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID",
                    "FLUX_TASK_RANK", "SLURM_PROCID"});
}

std::string settings_help() {
  std::string help = "Weft's flags (--weft-some-name is also the environment variable WEFT_SOME_NAME):\n";
  for (const auto& [name, described] : options())
    help += concatenate("  ", flag_of(name), "=<", described.expected, ">\n");
  return help;
}

}  // namespace weft::impl
