#include "SettingsFuzz.hpp"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>
#include <weft/Base/Error.hpp>
#include <weft/Settings/SettingsParser.hpp>

#include "SettingsModel.hpp"

namespace weft::test::settings {
namespace {

void require(bool holds, const char* rule, const std::string& detail = "") {
  if (!holds)
    throw std::logic_error(std::string("it is not true that ") + rule + (detail.empty() ? "" : ": ") + detail);
}

Invocation invocation_from(const std::uint8_t* data, std::size_t size) {
  Invocation invocation;
  for (std::size_t first = 0; first < size;) {
    const std::string field(data + first, std::find(data + first, data + size, 0));
    const bool is_variable = field.starts_with("WEFT_") || field.starts_with("KOKKOS_");
    (is_variable ? invocation.variables : invocation.arguments).push_back(field);
    first += field.size() + 1;
  }
  return invocation;
}

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t k = 0; k < texts.size(); ++k) pointers[k] = texts[k].data();
  return pointers;
}

// Stands in for the process's whole environment. setenv would keep every value that it was ever given.
class Environment {
 public:
  explicit Environment(std::vector<std::string> variables)
      : variables_(std::move(variables)),
        pointers_(null_terminated(variables_)),
        real_(std::exchange(environ, pointers_.data())) {}
  Environment(const Environment&) = delete;
  ~Environment() { environ = real_; }

 private:
  std::vector<std::string> variables_;
  std::vector<char*> pointers_;
  char** real_;
};

template <class T>
std::string spelt(const T& value) {
  if constexpr (std::is_same_v<T, std::string>) return value;
  else return std::to_string(value);
}

std::map<std::string, std::string> values_in(const InitializationSettings& settings) {
  std::map<std::string, std::string> values;
  std::size_t count = 0;
#define WEFT_TEST_COLLECT(Type, name) \
  ++count;                            \
  if (settings.has_##name()) values[#name] = spelt(settings.get_##name());
  WEFT_IMPL_SETTINGS(WEFT_TEST_COLLECT)
#undef WEFT_TEST_COLLECT
  require(count == rules().size(), "SettingsModel.cpp has a rule for each setting");
  if (settings.has_profile()) values["profile"] = outputs_named_in(settings.get_profile());
  return values;
}

// Parses as `initialize` does. Returns nothing if the parser refuses, as `right` must then have foreseen.
std::optional<impl::ResolvedSettings> parse(std::vector<char*>& argv, const Meaning& right) {
  int argc = static_cast<int>(argv.size()) - 1;
  try {
    impl::ResolvedSettings resolved = impl::resolve_settings({}, {argv.data(), argv.size() - 1});
    require(!right.refused, "what is malformed or out of range is refused", right.refused.value_or(""));
    impl::remove_flags(resolved, argc, argv.data());
    require(argc >= 0 && argc < static_cast<int>(argv.size()) && argv[argc] == nullptr, "argv ends with a null");
    argv.resize(argc + 1);
    return resolved;
  } catch (const Error& error) {
    const std::string message = error.what();
    require(right.refused.has_value(), "what is well formed is accepted", message);
    require(message.starts_with("weft: ") &&
                upper_case(message).find(upper_case(right.refused.value_or(""))) != std::string::npos,
            "the message names the variable or flag at fault", message);
    return {};
  }
}

void check(const Invocation& invocation, const Meaning& right) {
  const Environment environment(invocation.variables);
  std::vector<std::string> texts = invocation.arguments;
  const std::vector<char*> given = null_terminated(texts);
  std::vector<char*> argv = given;
  const auto resolved = parse(argv, right);
  require(texts == invocation.arguments, "no argument's text changes");
  if (!resolved) return require(argv == given, "a refused command line loses nothing");

  std::vector<char*> kept(right.kept.size() + 1);
  for (std::size_t k = 0; k < right.kept.size(); ++k) kept[k] = given[right.kept[k]];
  require(argv == kept, "exactly the program's own arguments stay, in order");
  const auto values = values_in(resolved->settings);
  for (const auto& [name, value] : values)
    require(right.values.contains(name) && right.values.at(name) == value, "each setting has the documented value",
            name);
  require(values.size() == right.values.size(), "no setting is dropped");
  require(resolved->help == right.help, "help is given when it is asked for, and only then");
  require(resolved->warnings.size() == right.warnings, "each unknown --kokkos- flag gives a warning");

  const auto again = impl::resolve_settings(resolved->settings, {argv.data(), argv.size() - 1});
  kept.pop_back();
  require(again.program_arguments == kept && !again.help, "nothing more is taken from what is left");
  require(values_in(again.settings) == values, "the settings mean the same when they are given from code");
}

}  // namespace
}  // namespace weft::test::settings

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weft::test::settings;
  const Invocation invocation = invocation_from(data, size);
  const Meaning right = meaning_of(invocation);
  check(invocation, right);
  check(respelt(invocation), right);
  return 0;
}
