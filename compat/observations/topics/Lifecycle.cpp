// Starting and stopping, and the settings.
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "../Observe.hpp"

namespace observations::lifecycle {

OBSERVE_BEFORE_INITIALIZE(States) {
  see("at first", Kokkos::is_initialized(), Kokkos::is_finalized());
  Kokkos::initialize();
  see("running", Kokkos::is_initialized(), Kokkos::is_finalized());
  Kokkos::finalize();
  see("at last", Kokkos::is_initialized(), Kokkos::is_finalized());
}

OBSERVE(InitializeTwice) { Kokkos::initialize(); }

OBSERVE_BEFORE_INITIALIZE(FinalizeFirst) { Kokkos::finalize(); }

OBSERVE_BEFORE_INITIALIZE(FinalizeTwice) {
  Kokkos::initialize();
  Kokkos::finalize();
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(InitializeAgain) {
  Kokkos::initialize();
  Kokkos::finalize();
  Kokkos::initialize();
}

struct Idle {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

OBSERVE_BEFORE_INITIALIZE(KernelTooEarly) { Kokkos::parallel_for(1, Idle()); }

OBSERVE_BEFORE_INITIALIZE(KernelTooLate) {
  Kokkos::initialize();
  Kokkos::finalize();
  Kokkos::parallel_for(1, Idle());
}

OBSERVE_BEFORE_INITIALIZE(FenceOutside) {
  Kokkos::fence();
  see("before", true);
  Kokkos::initialize();
  Kokkos::finalize();
  Kokkos::fence();
  see("after", true);
}

OBSERVE_BEFORE_INITIALIZE(Guard) {
  {
    const Kokkos::ScopeGuard guard;
    see("inside", Kokkos::is_initialized(), Kokkos::is_finalized());
  }
  see("after", Kokkos::is_initialized(), Kokkos::is_finalized());
  SEE(std::is_copy_constructible_v<Kokkos::ScopeGuard>, std::is_move_constructible_v<Kokkos::ScopeGuard>);
}

OBSERVE(GuardWhileRunning) { const Kokkos::ScopeGuard guard; }

OBSERVE_BEFORE_INITIALIZE(Hooks) {
  Kokkos::push_finalize_hook([] { see("pushed before initialize", true); });
  Kokkos::initialize();
  Kokkos::push_finalize_hook([] { see("first", Kokkos::is_initialized(), Kokkos::is_finalized()); });
  Kokkos::push_finalize_hook([] {
    Kokkos::parallel_for(1, Idle());
    see("second", Kokkos::View<int*>("late", 3).size());
  });
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(OrderOfHooks) {
  std::vector<int> order;
  Kokkos::initialize();
  for (int k = 0; k < 3; ++k) Kokkos::push_finalize_hook([&order, k] { order.push_back(k); });
  Kokkos::finalize();
  SEE(order);
}

OBSERVE(HookThrows) {
  Kokkos::push_finalize_hook([] { throw std::runtime_error("from a hook"); });
}

OBSERVE_BEFORE_INITIALIZE(Settings) {
  Kokkos::InitializationSettings settings;
  const auto see_which_are_set = [&] {
    see("set", settings.has_num_threads(), settings.has_device_id(), settings.has_map_device_id_by(),
        settings.has_disable_warnings(), settings.has_print_configuration(), settings.has_tune_internals(),
        settings.has_tools_libs(), settings.has_tools_args(), settings.has_tools_help());
  };
  see_which_are_set();
  SEE(&settings.set_num_threads(5) == &settings);
  settings.set_num_threads(2).set_device_id(0).set_map_device_id_by("random").set_disable_warnings(false);
  settings.set_print_configuration(false).set_tune_internals(true);
  settings.set_tools_libs("").set_tools_args("a b").set_tools_help(false);
  see_which_are_set();
  SEE(settings.get_num_threads(), settings.get_device_id(), settings.get_map_device_id_by());
  SEE(settings.get_disable_warnings(), settings.get_print_configuration(), settings.get_tune_internals());
  SEE(settings.get_tools_libs(), settings.get_tools_args(), settings.get_tools_help());
}

// The tests' own choice of threads would hide the program's.
void forget_threads() {
  unsetenv("WEFT_NUM_THREADS");
  unsetenv("KOKKOS_NUM_THREADS");
}

// A build without OpenMP has one, whatever is asked.
bool has_threads(int count) {
  return Kokkos::num_threads() == (std::is_same_v<Kokkos::DefaultHostExecutionSpace, Kokkos::Serial> ? 1 : count);
}

OBSERVE_BEFORE_INITIALIZE(SettingsBeatTheEnvironment) {
  forget_threads();
  setenv("KOKKOS_NUM_THREADS", "4", 1);
  const Kokkos::ScopeGuard guard(Kokkos::InitializationSettings().set_num_threads(2));
  SEE(has_threads(2));
}

OBSERVE_BEFORE_INITIALIZE(Environment) {
  forget_threads();
  setenv("KOKKOS_NUM_THREADS", "4", 1);
  setenv("KOKKOS_DISABLE_WARNINGS", "Yes", 1);
  const Kokkos::ScopeGuard guard;
  SEE(has_threads(4));
}

OBSERVE_BEFORE_INITIALIZE(BadEnvironment) {
  forget_threads();
  setenv("KOKKOS_NUM_THREADS", "many", 1);
  const Kokkos::ScopeGuard guard;
}

// Starts with these arguments, and sees which are left.
void start_with(std::vector<std::string> arguments) {
  forget_threads();
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  int argc = static_cast<int>(arguments.size());
  Kokkos::initialize(argc, argv.data());
  see("left", std::vector<std::string>(argv.begin(), argv.begin() + argc), argv[argc] == nullptr);
}

OBSERVE_BEFORE_INITIALIZE(Flags) {
  start_with({"program", "a", "--kokkos-num-threads=4", "--own=1", "--kokkos-disable-warnings",
              "--kokkos-num-threads=2", "--kokkos-print-configuration=false", "--kokkos-device-id=0", "b"});
  SEE(has_threads(2));
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(FlagsThatStay) {
  start_with({"program", "--kokkos-unknown=1", "--num-threads=2", "--help"});
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(FlagsForToolsAndDevices) {
  start_with({"program", "--kokkos-tools-args=x", "--kokkos-map-device-id-by=random"});
  Kokkos::finalize();
}

OBSERVE_PROGRAM(FlagsAfterTwoHyphens, "Flags", uninitialized) {
  start_with({"program", "--", "--kokkos-num-threads=2"});
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(Help) {
  start_with({"program", "--kokkos-help"});
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(NoArguments) {
  start_with({});
  Kokkos::finalize();
}

OBSERVE_BEFORE_INITIALIZE(FlagWithoutItsValue) { start_with({"program", "--kokkos-num-threads"}); }
OBSERVE_BEFORE_INITIALIZE(NoThreads) { start_with({"program", "--kokkos-num-threads=0"}); }
OBSERVE_BEFORE_INITIALIZE(BadMapping) { start_with({"program", "--kokkos-map-device-id-by=colour"}); }

OBSERVE(Configuration) {
  std::ostringstream out;
  Kokkos::print_configuration(out, true);
  SEE(out.str().empty());
}

}  // namespace observations::lifecycle
