// weft-info: prints the build's configuration and the devices.
#include <cstdio>
#include <span>
#include <stdexcept>
#include <string_view>
#include <weft/Runtime/Platform.hpp>
#include <weft/Settings/SettingsParser.hpp>

#include "Report.hpp"

namespace {

constexpr const char* usage = R"(Usage: weft-info [--json] [--plugin PATH]...

Prints how Weft was built, and the devices of each platform.

  --json         print one JSON object instead of text
  --plugin PATH  also list the devices of that plug-in, as for those in WEFT_PLUGINS
  -h, --help     print this
)";

struct Request {
  bool wants_help = false;
  bool wants_json = false;
  std::vector<std::string> plugins;
};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Request read_arguments(std::span<char* const> arguments) {
  constexpr std::string_view plugin_with_path = "--plugin=";
  Request request;
  for (std::size_t k = 1; k < arguments.size(); ++k) {
    const std::string argument = arguments[k];
    if (argument == "--help" || argument == "-h") request.wants_help = true;
    else if (argument == "--json") request.wants_json = true;
    else if (argument == "--plugin") request.plugins.emplace_back(++k < arguments.size() ? arguments[k] : "");
    else if (argument.starts_with(plugin_with_path))
      request.plugins.push_back(argument.substr(plugin_with_path.size()));
    else throw UsageError("unknown argument \"" + argument + '"');
    if (!request.plugins.empty() && request.plugins.back().empty()) throw UsageError("--plugin needs a path");
  }
  return request;
}

std::string answer(const Request& request) {
  using namespace weft;
  if (request.wants_help) return usage;
  for (const std::string& path : impl::split_at(";", impl::resolve_settings({}, {}).settings.get_plugins()))
    runtime::Platform::load(path);
  for (const std::string& path : request.plugins) runtime::Platform::load(path);
  const info::Report report = info::make_report();
  return request.wants_json ? info::as_json(report) : info::as_text(report);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string text = answer(read_arguments({argv, static_cast<std::size_t>(argc)}));
  if (std::fputs(text.c_str(), stdout) != EOF && std::fflush(stdout) != EOF) return 0;
  std::perror("weft-info: the output cannot be written");
  return 1;
} catch (const UsageError& error) {
  std::fprintf(stderr, "weft-info: %s; see weft-info --help\n", error.what());
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
