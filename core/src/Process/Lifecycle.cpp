#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <mutex>
#include <vector>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Process/OneRuntime.hpp>
#include <weft/Process/PlatformStartup.hpp>
#include <weft/Process/RecordingHooks.hpp>
#include <weft/Process/ToolStartup.hpp>
#include <weft/Runtime/Tool.hpp>
#include <weft/Settings/SettingsParser.hpp>

namespace weft {
namespace impl {

Phase phase = Phase::unstarted;

namespace {

bool has_given_up_finalizing = false;
constinit std::atomic<bool> starts_on_first_use = false;

void finalize_at_exit() noexcept try {
  if (is_initialized()) finalize();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
}

// By rising priority: the last is the default.
const auto& backends() {
  static const std::array all = {WEFT_IMPL_BACKENDS};
  return all;
}

// Never destroyed, because `finalize` may itself run as an exit handler.
std::vector<std::unique_ptr<FinalizeHook>>& finalize_hooks() {
  static NeverDestroyed<std::vector<std::unique_ptr<FinalizeHook>>> hooks;
  return *hooks;
}

InitializationSettings& kept_settings() {
  static NeverDestroyed<InitializationSettings> settings;
  return *settings;
}

void print_warning(std::string_view text) { std::cerr << concatenate("weft: warning: ", text, '\n'); }

void stop_backends(std::size_t started) noexcept {
  while (started > 0) backends()[--started]->stop();
}

void start(const ResolvedSettings& resolved) {
  if (phase == Phase::running) fail("initialize was called a second time");
  if (phase == Phase::finalized) fail("initialize was called after finalize; Weft starts once per process");
  if (resolved.help) std::cout << settings_help();
  if (!resolved.settings.get_disable_warnings())
    for (const auto& warnings : {resolved.warnings, ignored_settings(resolved.settings)})
      for (const std::string& warning : warnings) print_warning(warning);

  // What needs memory comes before the start, which it would otherwise have to undo.
  InitializationSettings copied = resolved.settings;
  InitializationSettings& kept = kept_settings();
  std::size_t started = 0;
  try {
    claim_process();
    watch_for_forks();
    forks_since_start = 0;
    for (; started < backends().size(); ++started) backends()[started]->start(resolved.settings);
    start_platforms(resolved.settings);
    start_tools(resolved.settings, resolved.program_arguments.empty() ? "program" : resolved.program_arguments[0]);
  } catch (...) {
    stop_backends(started);
    release_process();
    throw;
  }
  kept = std::move(copied);
  std::atomic_ref(phase).store(Phase::running, std::memory_order_release);
  if (starts_on_first_use) std::atexit(finalize_at_exit);
  if (resolved.settings.get_print_configuration()) print_configuration(std::cout);
  if (resolved.settings.get_tools_help()) {
    finalize();
    std::exit(EXIT_SUCCESS);
  }
}

}  // namespace

const InitializationSettings& running_settings() { return kept_settings(); }

void warn(std::string_view text) noexcept try {
  if (!kept_settings().get_disable_warnings()) print_warning(text);
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
}

Backend& default_backend() { return *backends().back(); }

Backend& default_host_backend() { return WEFT_IMPL_DEFAULT_HOST_BACKEND; }

void wait_for_backends() {
  for (Backend* backend : backends()) backend->wait();
}

MemoryResource& memory_resource(MemoryKind kind, const Internal* instance) {
  for (Backend* backend : backends())
    if (MemoryResource* resource = backend->memory(kind, instance)) return *resource;
  fail("this build has no back end with ", memory_name(kind), " memory");
}

void start_on_first_use() noexcept { starts_on_first_use = true; }

void start_or_refuse(const char* action, std::string_view label) {
  static constinit std::mutex starting;
  static constinit thread_local bool is_starting = false;  // a tool may call back
  if (starts_on_first_use && !is_starting) {
    const std::lock_guard lock(starting);
    if (phase == Phase::unstarted) {
      const struct Starting {
        Starting() { is_starting = true; }
        ~Starting() { is_starting = false; }
      } meanwhile;
      initialize();
    }
    if (phase == Phase::running) return;
  }
  refuse_beside_another_copy();
  fail(action, label.empty() ? "" : concatenate(' ', quote(label)),
       phase == Phase::unstarted ? " came before weft::initialize" : " came after weft::finalize");
}

void adopt_finalize_hook(FinalizeHook* hook) {
  std::unique_ptr<FinalizeHook> owned(hook);
  finalize_hooks().push_back(std::move(owned));
}

void give_up_finalizing() noexcept { has_given_up_finalizing = true; }

}  // namespace impl

void initialize(const InitializationSettings& settings) { impl::start(impl::resolve_settings(settings, {})); }

void initialize(int& argc, char* argv[], const InitializationSettings& settings, impl::AfterKokkosHelp after_help) {
  const auto resolved = impl::resolve_settings(settings, {argv, static_cast<std::size_t>(std::max(argc, 0))});
  if (resolved.help_is_for_kokkos && after_help == impl::AfterKokkosHelp::exit) {
    std::cout << impl::settings_help();
    std::exit(EXIT_SUCCESS);
  }
  impl::start(resolved);
  impl::remove_flags(resolved, argc, argv);
}

void finalize() {
  impl::require_running("finalize");
  impl::refuse_during_any_recording("finalize");
  impl::refuse_in_callback("finalize");
  for (auto& hooks = impl::finalize_hooks(); !hooks.empty() && !impl::has_given_up_finalizing;) {
    const auto hook = std::move(hooks.back());
    hooks.pop_back();
    hook->run();
  }
  if (impl::has_given_up_finalizing) return;
  if (impl::is_forked()) {
    impl::phase = impl::Phase::finalized;
    return impl::release_process();
  }
  std::exception_ptr fault;
  try {
    fence("weft::finalize");
  } catch (...) {
    fault = std::current_exception();
  }
  impl::Internal::drop_all_attachments();
  impl::stop_tools();
  impl::phase = impl::Phase::finalized;
  impl::stop_platforms();
  impl::stop_backends(impl::backends().size());
  impl::release_process();
  if (fault) std::rethrow_exception(fault);
}

ScopeGuard::~ScopeGuard() {
  try {
    if (is_initialized()) finalize();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    if (std::uncaught_exceptions() == 0) std::exit(EXIT_FAILURE);
  }
}

bool is_initialized() noexcept { return impl::phase == impl::Phase::running; }

bool is_finalized() noexcept { return impl::phase == impl::Phase::finalized; }

void fence(std::string_view label) {
  WEFT_IMPL_TELL_CHECKER(host_call(impl::sim::HostCall::fence, label));
  // Nothing can be pending outside the library's life, and destructors that run after it do fence.
  if (impl::phase == impl::Phase::unstarted) impl::refuse_beside_another_copy();
  if (!is_initialized()) return;
  const impl::ToolScope scope(Activity::fence, label, nullptr);
  try {
    impl::refuse_during_any_recording("waiting for every instance");
    impl::wait_for_backends();
    impl::wait_for_platforms();
  } catch (const Error&) {
    impl::rethrow_during("waiting at the fence", label);
  }
}

void print_configuration(std::ostream& out, bool /*verbose*/) {
  impl::require_running("print_configuration");
  out << "Weft " WEFT_VERSION_STRING "\n"
      << "Default execution space: " << impl::default_backend().default_instance().space_name() << '\n';
  for (impl::Backend* backend : impl::backends()) backend->default_instance().print_configuration(out);
}

int num_threads() {
  impl::require_running("num_threads");
  return impl::default_host_backend().default_instance().concurrency();
}

int device_id() {
  impl::require_running("device_id");
  return impl::default_backend().device_id();
}

int num_devices() {
  return impl::default_backend().device_count(is_initialized() ? InitializationSettings()
                                                               : impl::resolve_settings({}, {}).settings);
}

}  // namespace weft
