#include <cstdio>
#include <cstdlib>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/ToolStartup.hpp>
#include <weft/Settings/SettingsParser.hpp>
#include <weft/Tools/Profiler.hpp>
#include <weft/Tools/ToolLibraries.hpp>

namespace weft::impl {
namespace {

struct BuiltInTools {
  Tool* markers = nullptr;
  Profiler* profiler = nullptr;  // never freed: at exit, other threads may still be in its hooks
  bool prints_summary = false;
  int rank = -1;
} built_in;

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
  const std::string summary = built_in.profiler->finish();
  if (!built_in.prints_summary) return;
  // In one piece, so that the ranks' tables do not mix.
  const std::string of_rank = built_in.rank >= 0 ? concatenate(" of rank ", built_in.rank) : "";
  std::fflush(stdout);
  std::fputs(concatenate("\nWeft profile", of_rank, ": ", summary).c_str(), stderr);
  built_in.prints_summary = false;
} catch (const std::bad_alloc&) {
  std::fputs("weft: there is no memory left to print the profile with\n", stderr);
}

}  // namespace

void start_tools(const InitializationSettings& settings, std::string_view program) {
  const auto wants = [&](const char* output) { return settings.get_profile().find(output) != std::string::npos; };
  Tool* const markers = choose_markers(wants("nvtx"));
  const bool profiles = wants("summary") || wants("trace");
  const std::optional<int> rank = profiles ? global_mpi_rank() : std::nullopt;
  std::unique_ptr<TraceFile> trace;
  if (wants("trace")) {
    const std::string& file = settings.get_profile_file();
    trace = std::make_unique<TraceFile>(file.empty() ? "weft-trace.json" : file, rank, program);
  }
  auto profiler = profiles ? std::make_unique<Profiler>(std::move(trace)) : nullptr;
  [[maybe_unused]] static const bool are_the_parents = call_around_forks(nullptr, nullptr, detach_built_in_tools);
  start_tool_libraries(settings, program);

  built_in = {markers, profiler.get(), wants("summary"), rank.value_or(-1)};
  try {
    if (markers != nullptr) attach_tool(*markers);
    if (profiler) attach_innermost_tool(*profiler);
  } catch (...) {
    detach_built_in_tools();
    built_in = {};
    stop_tool_libraries();
    throw;
  }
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
