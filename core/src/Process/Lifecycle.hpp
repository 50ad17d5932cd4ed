// Starting and stopping the library, and waiting for all of its work.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <utility>
#include <weft/Base/KokkosRules.hpp>
#include <weft/Settings/Settings.hpp>

namespace weft {
namespace impl {

// As a default argument, it tells the compiled library which Kokkos its caller follows.
enum class AfterKokkosHelp : std::uint8_t { exit, go_on };
inline constexpr auto after_kokkos_help = follows_kokkos_4 ? AfterKokkosHelp::go_on : AfterKokkosHelp::exit;

}  // namespace impl

// Starts the library. It throws if a setting is wrong or a back end cannot start, and may then be called again; once it
// has succeeded, another call is an Error, even after `finalize`.
void initialize(const InitializationSettings& settings = {});
// Starts the library, and also reads Weft's flags, which override `settings`. On success it removes them from the
// command line. Leave `after_help` out.
void initialize(int& argc, char* argv[], const InitializationSettings& settings = {},
                impl::AfterKokkosHelp after_help = impl::after_kokkos_help);
// Runs the finalize hooks, completes pending work and releases the back ends. It throws unless the library is running,
// and reports a kernel's fault once it has stopped.
void finalize();

// Whether the library is running: `initialize` has succeeded, and `finalize` has not stopped it.
[[nodiscard]] bool is_initialized() noexcept;
// Whether `finalize` has stopped the library.
[[nodiscard]] bool is_finalized() noexcept;

// Waits for the work of every instance of every back end, and of every plug-in's streams. Tools and errors show the
// label. It does nothing unless the library is running.
void fence(std::string_view label = "weft::fence");

// Writes the version, the back ends and the device's limits. `verbose` has no effect. The library must be running.
void print_configuration(std::ostream& out, bool verbose = false);

// The threads of the default instance of `DefaultHostExecutionSpace`. The library must be running.
[[nodiscard]] int num_threads();
// The number of the default instance's GPU, or -1 in a build with no GPU back end. The library must be running.
[[nodiscard]] int device_id();
// How many GPUs there are, or -1 in a build with no GPU back end. It may be called before `initialize`.
[[nodiscard]] int num_devices();

// Keeps the library running for as long as it lives.
class [[nodiscard]] ScopeGuard {
 public:
  // Calls `initialize` with these arguments.
  explicit ScopeGuard(const InitializationSettings& settings = {}) { initialize(settings); }
  ScopeGuard(int& argc, char* argv[], const InitializationSettings& settings = {},
             impl::AfterKokkosHelp after_help = impl::after_kokkos_help) {
    initialize(argc, argv, settings, after_help);
  }
  // A guard cannot be copied.
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  // Calls `finalize` if the library is still running. A kernel fault that surfaces only here ends the process with a
  // failure, unless an exception is already in flight.
  ~ScopeGuard();
};

namespace impl {

enum class Phase : std::uint8_t { unstarted, running, finalized };
extern Phase phase;

// What the library was started with, from every source.
const InitializationSettings& running_settings();

// Prints it, unless warnings are off.
void warn(std::string_view text) noexcept;

// For a module of another language's program, which has no `main` of its own. From now on, the first call that needs
// the library starts it, from the environment's settings. However it starts, it stops at exit.
void start_on_first_use() noexcept;

// Throws unless it can start the library that way.
[[gnu::cold]] void start_or_refuse(const char* action, std::string_view label);

inline void require_running(const char* action, std::string_view label = {}) {
  // Another thread may be starting it.
  if (__atomic_load_n(reinterpret_cast<const std::uint8_t*>(&phase), __ATOMIC_ACQUIRE) !=
      static_cast<std::uint8_t>(Phase::running)) [[unlikely]]
    start_or_refuse(action, label);
}

// Stands in for std::function, whose header costs more than the rest of this folder.
struct FinalizeHook {
  virtual ~FinalizeHook() = default;
  virtual void run() noexcept = 0;
};
void adopt_finalize_hook(FinalizeHook* hook);
// For a hook that has found work which will never end, in a process that is about to. From then on `finalize` returns
// without waiting, and leaves the library running.
void give_up_finalizing() noexcept;

}  // namespace impl

// Keeps `function` for `finalize`, which calls the hooks before anything else, latest first. One that throws terminates
// the program.
template <class Function>
void push_finalize_hook(Function function) {
  struct Hook final : impl::FinalizeHook {
    explicit Hook(Function&& adopted) : call(std::move(adopted)) {}
    void run() noexcept override { call(); }
    Function call;
  };
  impl::adopt_finalize_hook(new Hook(std::move(function)));
}

}  // namespace weft
