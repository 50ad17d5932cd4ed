#include <clocale>
#include <cstdlib>
#include <locale>
#include <weft/Settings/SettingsParser.hpp>

#include "Support.hpp"

namespace weft::test {
namespace {

class Settings : public testing::Test {
 protected:
  void TearDown() override {
    for (const char* name : variables_) unsetenv(name);
    std::locale::global(std::locale::classic());
  }

  void set_variable(const char* name, const char* value) {
    variables_.push_back(name);
    setenv(name, value, 1);
  }

  static impl::ResolvedSettings resolve(std::initializer_list<const char*> flags,
                                        const InitializationSettings& code = {}) {
    std::vector<char*> arguments;
    for (const char* flag : flags) arguments.push_back(const_cast<char*>(flag));
    return impl::resolve_settings(code, arguments);
  }

 private:
  std::vector<const char*> variables_;
};

TEST_F(Settings, EachSourceOverridesTheOnesBefore) {
  set_variable("KOKKOS_DEVICE_ID", "1");
  EXPECT_EQ(resolve({}).settings.get_device_id(), 1);
  set_variable("WEFT_DEVICE_ID", "2");
  EXPECT_EQ(resolve({}).settings.get_device_id(), 2);
  const auto code = InitializationSettings().set_device_id(3).set_sim_seed(7);
  EXPECT_EQ(resolve({}, code).settings.get_device_id(), 3);

  set_variable("KOKKOS_DISABLE_WARNINGS", "yes");
  const auto all = resolve({"--weft-device-id=4", "--kokkos-device-id=5"}, code).settings;
  EXPECT_EQ(all.get_device_id(), 5);
  EXPECT_EQ(all.get_sim_seed(), 7);
  EXPECT_TRUE(all.get_disable_warnings());
  EXPECT_FALSE(all.has_sim_memory());
}

TEST_F(Settings, AreReadAsPeopleTypeThem) {
  for (const char* yes : {"on", " TRUE ", "Yes", "1\r\n"}) {
    set_variable("WEFT_ALLOCATION_CACHE", yes);
    EXPECT_TRUE(resolve({}).settings.get_allocation_cache()) << yes;
  }
  set_variable("WEFT_DEVICE_ID", "  ");
  const auto settings = resolve({"--WEFT-Num_Threads= +4 ", "--weft-allocation-cache=OFF", "--weft-print-configuration",
                                 "--kokkos-map-device-id-by=MPI-Rank", "--weft-disable-warnings=false"})
                            .settings;
  EXPECT_EQ(settings.get_num_threads(), 4);
  EXPECT_TRUE(settings.has_allocation_cache() && !settings.get_allocation_cache());
  EXPECT_TRUE(settings.get_print_configuration());
  EXPECT_FALSE(settings.get_disable_warnings());
  EXPECT_EQ(settings.get_map_device_id_by(), "mpi_rank");
  EXPECT_FALSE(settings.has_device_id());
}

TEST_F(Settings, SizesTakeUnits) {
  const auto bytes = [&](const char* text) {
    set_variable("WEFT_SIM_MEMORY", text);
    return resolve({}).settings.get_sim_memory();
  };
  EXPECT_EQ(bytes("100"), 100U);
  EXPECT_EQ(bytes("2k"), 2048U);
  EXPECT_EQ(bytes("3 MB"), 3U << 20);
  EXPECT_EQ(bytes("1GiB"), 1U << 30);
  for (const char* bad : {"1.5G", "-1", "G", "4X", "4kxib", "99999999999T"})
    EXPECT_ERROR(bytes(bad), "WEFT_SIM_MEMORY", bad);
}

TEST_F(Settings, ThatAreMalformedNameTheirSource) {
  EXPECT_ERROR(resolve({"--weft-num-threads=0"}), "--weft-num-threads", "\"0\"", "1 to 4096");
  EXPECT_ERROR(resolve({"--weft-num-threads=4x"}), "\"4x\"");
  EXPECT_ERROR(resolve({"--weft-device-id=+-0"}), "\"+-0\"");
  EXPECT_ERROR(resolve({"--weft-num-threads=99999999999"}), "\"99999999999\"");
  EXPECT_ERROR(resolve({"--kokkos-num-threads", "4"}), "--kokkos-num-threads=VALUE");
  EXPECT_ERROR(resolve({"--weft-print-configuration=maybe"}), "\"maybe\"", "true, yes, on");
  EXPECT_ERROR(resolve({"--weft-num-thread=2"}), "no flag --weft-num-thread");
  EXPECT_ERROR(resolve({}, InitializationSettings().set_device_id(-1)), "the setting device_id", "\"-1\"");
  EXPECT_ERROR(resolve({}, InitializationSettings().set_map_device_id_by("socket")), "mpi_rank or random");
  set_variable("WEFT_SIM_LANES", "48");
  EXPECT_ERROR(resolve({}), "WEFT_SIM_LANES", "32 or 64");
}

TEST_F(Settings, ProfileOnMeansSummary) {
  for (const char* on : {"1", " On", "true"}) {
    set_variable("WEFT_PROFILE", on);
    EXPECT_EQ(resolve({}).settings.get_profile(), "summary") << on;
  }
}

TEST_F(Settings, RefuseAnAbsurdNumberOfThreads) {
  set_variable("WEFT_NUM_THREADS", "2000000");
  EXPECT_ERROR(resolve({}), "WEFT_NUM_THREADS", "1 to 4096");
}

TEST_F(Settings, ThatAreMisspeltGetTheNearest) {
  EXPECT_ERROR(resolve({"--weft-sim-lane=32"}), "the nearest is --weft-sim-lanes");
  const auto warning_for = [&](const char* variable) {
    const std::vector<std::string> before = impl::ignored_settings({});
    set_variable(variable, "2");
    for (const std::string& warning : impl::ignored_settings({}))
      if (std::ranges::count(before, warning) == 0) return warning.substr(warning.rfind(' ') + 1);
    return std::string();
  };
  for (const char* slip : {"WEFT_NUMTHREADS", "WEFT_THREADS", "weft_num_threads", "WEFT_NUM_THRAEDS"})
    EXPECT_EQ(warning_for(slip), "WEFT_NUM_THREADS") << slip;
  EXPECT_EQ(warning_for("WEFT_PROFILE_PATH"), "WEFT_PROFILE_FILE");
  EXPECT_EQ(warning_for("KOKKOS_TOOL_LIBS"), "KOKKOS_TOOLS_LIBS");
  for (const char* other :
       {"WEFT_SIM_SEED", "Weft_ROOT", "WEFT_HOST_COMPILER", "KOKKOS_DEVICES", "KOKKOS_ARCH", "WEFTS"})
    EXPECT_EQ(warning_for(other), "") << other;
}

TEST_F(Settings, ThatHaveNoEffectGetAWarning) {
  const std::size_t before = impl::ignored_settings({}).size();
  auto settings = InitializationSettings().set_profile_file("run.json").set_profile("summary");
  EXPECT_NE(impl::ignored_settings(settings).at(before).find("WEFT_PROFILE=trace"), std::string::npos);
  EXPECT_EQ(impl::ignored_settings(settings.set_profile("summary,trace")).size(), before);
}

TEST_F(Settings, LeaveTheProgramItsOwnArguments) {
  const auto resolved =
      resolve({"app", "-n", "--weft-sim-seed=1", "--kokkos-numa=2", "weft-x", "--", "--weft-sim-seed=2"});
  EXPECT_EQ(std::vector<std::string>(resolved.program_arguments.begin(), resolved.program_arguments.end()),
            (std::vector<std::string>{"app", "-n", "--kokkos-numa=2", "weft-x", "--", "--weft-sim-seed=2"}));
  EXPECT_EQ(resolved.settings.get_sim_seed(), 1);
  ASSERT_EQ(resolved.warnings.size(), 1U);
  EXPECT_NE(resolved.warnings[0].find("--kokkos-numa"), std::string::npos);
}

TEST_F(Settings, HelpIsASwitchLikeAnyOther) {
  EXPECT_TRUE(resolve({"--weft-help"}).help);
  EXPECT_TRUE(resolve({"--kokkos-help= ON"}).help);
  EXPECT_FALSE(resolve({"--weft-help=false"}).help);
  EXPECT_ERROR(resolve({"--weft-help=threads"}), "--weft-help", "\"threads\"", "true, yes, on");
}

TEST_F(Settings, TheOlderNameForToolsIsTrimmedAndUnsetWhenBlank) {
  set_variable("KOKKOS_PROFILE_LIBRARY", " ");
  EXPECT_FALSE(resolve({}).settings.has_tools_libs());
  set_variable("KOKKOS_PROFILE_LIBRARY", " Tool.so\n");
  EXPECT_EQ(resolve({}).settings.get_tools_libs(), "Tool.so");
}

TEST_F(Settings, FromCodeAreReadInALocaleThatGroupsDigits) {
  struct Thousands : std::numpunct<char> {
    std::string do_grouping() const override { return "\3"; }
  };
  std::locale::global(std::locale(std::locale::classic(), new Thousands));
  const auto settings = resolve({}, InitializationSettings().set_sim_memory(1 << 30).set_sim_seed(1234)).settings;
  EXPECT_EQ(settings.get_sim_memory(), 1U << 30);
  EXPECT_EQ(settings.get_sim_seed(), 1234);
}

TEST_F(Settings, AreFoundInATurkishLocale) {
  // There the capital of i is not I.
  if (std::setlocale(LC_CTYPE, "tr_TR.UTF-8") == nullptr) GTEST_SKIP() << "the Turkish locale is not installed";
  set_variable("WEFT_DEVICE_ID", "3");
  const auto settings = resolve({"--WEFT-SIM-SEED=2"}).settings;
  EXPECT_EQ(settings.get_device_id(), 3);
  EXPECT_EQ(settings.get_sim_seed(), 2);
}

TEST_F(Settings, TheLocalRankComesFromTheInnermostLauncher) {
  set_variable("SLURM_LOCALID", "5");
  EXPECT_EQ(impl::local_mpi_rank(), 5);
  set_variable("OMPI_COMM_WORLD_LOCAL_RANK", "3");
  EXPECT_EQ(impl::local_mpi_rank(), 3);
  set_variable("OMPI_COMM_WORLD_LOCAL_RANK", "first");
  EXPECT_ERROR(impl::local_mpi_rank(), "OMPI_COMM_WORLD_LOCAL_RANK", "\"first\"");
}

}  // namespace
}  // namespace weft::test
