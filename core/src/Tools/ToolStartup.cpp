#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/ToolStartup.hpp>
#include <weft/Settings/SettingsParser.hpp>
#include <weft/Tools/Profiler.hpp>
#include <weft/Tools/Report/Page.hpp>
#include <weft/Tools/ToolLibraries.hpp>

namespace weft::impl {
namespace {

struct BuiltInTools {
  Tool* markers = nullptr;
  Profiler* profiler = nullptr;  // never freed: at exit, other threads may still be in its hooks
} built_in;

// What is still to be given at the end.
struct Outputs {
  bool summary = false, advice = false;
  std::string report = {};  // its path
  std::string program = {}, of_rank = {};
};

Outputs& outputs() {
  static NeverDestroyed<Outputs> one;
  return *one;
}

// With both a trace and a report, the setting names the one whose kind its extension suggests, and the other goes
// beside it.
std::string file_for(const InitializationSettings& settings, bool is_report) {
  std::filesystem::path path = settings.get_profile_file();
  if (path.empty()) return is_report ? "weft-report.html" : "weft-trace.json";
  const bool names_report = folded(path.extension().string()).starts_with(".htm");
  if (profile_has(settings, is_report ? "trace" : "report") && names_report != is_report)
    path.replace_extension(is_report ? ".html" : ".json");
  return path;
}

// The program may change its directory before the report is written.
std::string report_path(const InitializationSettings& settings, std::optional<int> rank) {
  const std::string name =
      rank ? with_suffix(file_for(settings, true), std::to_string(*rank)) : file_for(settings, true);
  std::error_code error;
  const std::string path = std::filesystem::absolute(name, error);
  return error ? name : path;
}

// The vendor's markers, if they are asked for or the vendor's profiler is watching.
Tool* choose_markers(bool are_asked_for) {
  Internal& instance = default_backend().default_instance();
  Tool* const markers = instance.is_gpu() ? static_cast<StreamInternal&>(instance).driver().markers() : nullptr;
  if (are_asked_for && markers == nullptr) fail("the setting profile has nvtx, which needs a build with CUDA");
  return are_asked_for || std::getenv("NVTX_INJECTION64_PATH") != nullptr ? markers : nullptr;
}

void detach_built_in_tools() noexcept {
  if (built_in.profiler != nullptr) detach_tool(*built_in.profiler);
  if (built_in.markers != nullptr) detach_tool(*built_in.markers);
}

// Also an exit handler, for a program that ends without `finalize`. A forked child leaves the parent's profile alone.
void finish_profile() noexcept try {
  if (is_forked() || built_in.profiler == nullptr) return;
  const Outputs wanted = std::exchange(outputs(), {});
  const std::string summary = built_in.profiler->finish();
  // In one piece, so that the ranks' tables do not mix.
  std::string text = wanted.summary ? concatenate("\nWeft profile", wanted.of_rank, ": ", summary) : "";
  std::string page;
  if (wanted.advice || !wanted.report.empty()) {
    const RankedAdvice advice = built_in.profiler->advice();
    if (wanted.advice) text += concatenate("\nWeft advice", wanted.of_rank, ": ", advice.text());
    if (!wanted.report.empty()) page = built_in.profiler->page(wanted.program + wanted.of_rank, advice);
  }
  if (!text.empty() || !page.empty()) std::fflush(stdout);
  std::fputs(text.c_str(), stderr);
  if (!page.empty()) save_page(wanted.report, page);
} catch (const std::bad_alloc&) {
  std::fputs("weft: there is no memory left to print the profile with\n", stderr);
}

}  // namespace

void start_tools(const InitializationSettings& settings, std::string_view program) {
  const auto wants = [&](const char* output) { return profile_has(settings, output); };
  Tool* const markers = choose_markers(wants("nvtx"));
  using Detail = Profiler::Detail;
  const Detail detail = wants("report") ? Detail::report : wants("advice") ? Detail::advice : Detail::summary;
  const bool profiles = wants("summary") || wants("trace") || detail != Detail::summary;
  const std::optional<int> rank = profiles ? global_mpi_rank() : std::nullopt;
  outputs() = {wants("summary"), wants("advice"), wants("report") ? report_path(settings, rank) : "",
               std::filesystem::path(program).filename(), rank ? concatenate(" of rank ", *rank) : ""};
  auto trace = wants("trace") ? std::make_unique<TraceFile>(file_for(settings, false), rank, program) : nullptr;
  auto profiler = profiles ? std::make_unique<Profiler>(std::move(trace), detail) : nullptr;
  [[maybe_unused]] static const bool are_the_parents = call_around_forks(nullptr, nullptr, detach_built_in_tools);
  start_tool_libraries(settings, program);

  built_in = {markers, profiler.get()};
  try {
    if (markers != nullptr) attach_tool(*markers);
    if (profiler) attach_innermost_tool(*profiler);
  } catch (...) {
    detach_built_in_tools();
    built_in = {};
    stop_tool_libraries();
    throw;
  }
  wants_thread_loads = detail != Detail::summary;
  if (profiler.release() != nullptr) std::atexit(finish_profile);
  declare_metadata("Weft version", WEFT_VERSION_STRING);
  declare_metadata("Default Device", default_backend().default_instance().space_name());
}

void stop_tools() noexcept {
  detach_built_in_tools();
  finish_profile();
  stop_tool_libraries();
}

}  // namespace weft::impl
