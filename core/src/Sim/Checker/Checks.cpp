#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <mutex>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Settings/SettingsParser.hpp>
#include <weft/Sim/Checker/Checks.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl::sim {
namespace {

struct CheckName {
  std::string_view name;
  const char* headline;
};

constexpr std::array<CheckName, 10> check_names{{{"device_memory", "the host touching device memory"},
                                                 {"host_memory", "a kernel touching host memory"},
                                                 {"fence", "a missing fence"},
                                                 {"race", "a race"},
                                                 {"barrier", "a barrier that only part of a team reaches"},
                                                 {"unwritten", "a read of memory that was never written"},
                                                 {"bounds", "an access out of bounds"},
                                                 {"freed", "a use of freed memory"},
                                                 {"stale", "a forgotten copy"},
                                                 {"nan", "a number that is not finite"}}};
constexpr unsigned all_checks = (1U << check_names.size()) - 1;

int reported_seed = 0;

unsigned checks_named(std::string name) {
  name = folded(name);
  if (name == "all") return all_checks;
  std::string known;
  for (std::size_t k = 0; k < check_names.size(); ++k) {
    if (check_names[k].name == name) return 1U << k;
    known += concatenate(check_names[k].name, ", ");
  }
  fail("the setting sim_disable_checks has \"", name, "\", but takes a list of ", known, "or all");
}

std::string source_line_command(const void* code) {
  Dl_info symbol;
  link_map* module = nullptr;
  if (code == nullptr || dladdr1(code, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return "";
  std::error_code ignored;
  const auto file = *module->l_name != 0 ? module->l_name : std::filesystem::read_symlink("/proc/self/exe", ignored);
  return concatenate("  Line: addr2line -Cpie ", file, " 0x", std::hex, address_of(code) - 1 - module->l_addr, '\n');
}

}  // namespace

constinit unsigned enabled_checks = 0;

void choose_checks(const InitializationSettings& settings) {
  std::string list = settings.get_sim_disable_checks();
  std::ranges::replace(list, ',', ' ');
  std::istringstream names(list);
  unsigned chosen = all_checks & ~(settings.get_sim_check_nan() ? 0 : checks_named("nan"));
  for (std::string name; names >> name;) chosen &= ~checks_named(name);
#ifndef WEFT_IMPL_IS_CHECKER
  chosen &= 1U << static_cast<int>(Check::barrier);
#endif
  enabled_checks = chosen;
  // The scheduler's thread may hold the checker's locks, and is not in the child.
  [[maybe_unused]] static const bool are_off_after_forks =
      call_around_forks(nullptr, nullptr, [] { enabled_checks = 0; });
  reported_seed = settings.get_sim_seed();
}

void report(Check check, const std::string& finding, const std::string& fix, const void* code) {
  static std::mutex first_report;
  first_report.lock();
  const auto& [name, headline] = check_names[static_cast<std::size_t>(check)];
  abort_on_host(concatenate("weft: Sim found ", headline, ".\n  What: ", finding, ".\n  Fix:  ", fix, ".\n",
                            source_line_command(code), "  WEFT_SIM_SEED=", reported_seed,
                            " gave this order of threads. WEFT_SIM_DISABLE_CHECKS=", name, " turns this check off.")
                    .c_str());
}

}  // namespace weft::impl::sim
