#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <list>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Settings/SettingsParser.hpp>
#include <weft/Tools/CallbackTool.hpp>
#include <weft/Tools/ToolLibraries.hpp>

namespace weft {
namespace impl {
namespace {

struct CallbackTools {
  std::list<CallbackTool> all{1};  // the first is the program's, and the first library's

  // A tool with no callbacks is detached, so that it costs nothing.
  void update_attachments() {
    for (CallbackTool& tool : all)
      if (tool.has_callbacks()) attach_tool(tool);
      else detach_tool(tool);
  }
};

// Never destroyed, because `finalize` may run as an exit handler.
CallbackTools& callback_tools() {
  static NeverDestroyed<CallbackTools> tools;
  return *tools;
}

// While it starts, a filter or a sampler looks for the next library in the environment, wherever the list came from.
class ExportedList {
 public:
  explicit ExportedList(const std::string& list) {
    if (const char* const value = std::getenv(variable)) before_ = value;
    setenv(variable, list.c_str(), 1);
  }
  ExportedList(const ExportedList&) = delete;
  ExportedList& operator=(const ExportedList&) = delete;
  ~ExportedList() { before_ ? setenv(variable, before_->c_str(), 1) : unsetenv(variable); }

 private:
  static constexpr const char* variable = "KOKKOS_TOOLS_LIBS";
  std::optional<std::string> before_;
};

bool is_in_process(const std::string& library) {
  void* const handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (handle != nullptr) dlclose(handle);
  return handle != nullptr;
}

// Overwrites the callbacks that the library has. It is never unloaded, since it may have exit handlers or threads.
void load_callbacks(const std::string& library, callbacks::EventSet& events) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr)
    fail("the tool library ", quote(library), " did not load: ", dlerror(),
         " (tools_libs is a list, separated by \";\", of paths or of names on the library search path)");
  bool is_tool = false;
#define WEFT_IMPL_LOAD(Type, member, symbol)                     \
  if (void* const address = dlsym(handle, "kokkosp_" #symbol)) { \
    events.member = reinterpret_cast<callbacks::Type>(address);  \
    is_tool = true;                                              \
  }
  WEFT_IMPL_CALLBACKS(WEFT_IMPL_LOAD)
  WEFT_IMPL_TUNING_CALLBACKS(WEFT_IMPL_LOAD)
#undef WEFT_IMPL_LOAD
  if (!is_tool) fail("the library ", quote(library), " is not a tool: it has no kokkosp_ function with C linkage");
}

void start_each(const std::vector<std::string>& libraries, const std::vector<std::string>& arguments) {
  auto& all = callback_tools().all;
  if (libraries.empty()) return all.front().start(0, arguments);
  std::vector<bool> was_in_process(libraries.size());
  std::transform(libraries.begin(), libraries.end(), was_in_process.begin(), is_in_process);
  for (std::size_t k = 0; k < libraries.size(); ++k) {
    // A filter or a sampler loads the library after it, and passes on only some calls.
    if (k > 0 && !was_in_process[k] && is_in_process(libraries[k])) continue;
    CallbackTool& tool = k == 0 ? all.front() : all.emplace_back();
    load_callbacks(libraries[k], tool.events);
    tool.start(static_cast<int>(k), arguments);
  }
}

}  // namespace

void start_tool_libraries(const InitializationSettings& settings, std::string_view program) {
  CallbackTools& tools = callback_tools();
  const auto libraries = split_at(";", settings.get_tools_libs());
  auto arguments = split_at(" \t\r\n", settings.get_tools_args());
  arguments.emplace(arguments.begin(), program);
  std::optional<ExportedList> exported;
  if (libraries.size() > 1) exported.emplace(settings.get_tools_libs());

  const callbacks::EventSet programs_own = tools.all.front().events;
  try {
    start_each(libraries, arguments);
  } catch (...) {
    stop_tool_libraries();
    callbacks::set_callbacks(programs_own);
    throw;
  }
  tools.update_attachments();

  if (!settings.get_tools_help()) return;
  if (std::ranges::none_of(tools.all, [](const CallbackTool& tool) { return tool.events.print_help != nullptr; }))
    std::cout << (libraries.empty() ? "No tool is loaded: name one with --weft-tools-libs.\n"
                                    : "The tool has no help.\n");
  for (CallbackTool& tool : tools.all) tool.print_help();
}

void stop_tool_libraries() noexcept {
  auto& all = callback_tools().all;
  for (auto tool = all.rbegin(); tool != all.rend(); ++tool) {
    tool->stop();
    tool->events = {};
    detach_tool(*tool);
  }
  all.resize(1);
}

std::vector<const callbacks::EventSet*> every_tools_callbacks() {
  std::vector<const callbacks::EventSet*> sets;
  for (const CallbackTool& tool : callback_tools().all) sets.push_back(&tool.events);
  return sets;
}

}  // namespace impl

namespace callbacks {

EventSet get_callbacks() { return impl::callback_tools().all.front().events; }

void set_callbacks(const EventSet& callbacks) {
  impl::callback_tools().all.front().events = callbacks;
  impl::callback_tools().update_attachments();
}

void pause_tools() {
  for (impl::CallbackTool& tool : impl::callback_tools().all) tool.pause();
  impl::callback_tools().update_attachments();
}

void resume_tools() {
  for (impl::CallbackTool& tool : impl::callback_tools().all) tool.resume();
  impl::callback_tools().update_attachments();
}

}  // namespace callbacks
}  // namespace weft
