// For the tests of Sim's checker. Each mistake is a program that takes `is_faulty`: with it the program is reported,
// and without it, or with that check off, it runs to its end.
#pragma once

#include <cstdlib>

#include "Support.hpp"

namespace weft::test::checker {

using Member = TeamPolicy<>::member_type;
template <class T>
using Scratch = View<T*, Sim::scratch_memory_space>;

[[noreturn]] inline void run_program(void (*program)(bool), bool is_faulty, const InitializationSettings& settings) {
  initialize(settings);
  program(is_faulty);
  finalize();
  std::exit(EXIT_SUCCESS);
}

// `report` is a regular expression. `check` is null for a mistake that would crash the program if it went on.
inline void expect_caught(void (*program)(bool), const char* check, const std::string& report) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto settings = InitializationSettings().set_sim_disable_checks("").set_sim_check_nan(true).set_sim_seed(7);
  EXPECT_DEATH(run_program(program, true, settings), report + ".*WEFT_SIM_SEED=7");
  EXPECT_EXIT(run_program(program, false, settings), testing::ExitedWithCode(EXIT_SUCCESS), "^$");
  if (check == nullptr) return;
  EXPECT_EXIT(run_program(program, true, InitializationSettings().set_sim_disable_checks(check)),
              testing::ExitedWithCode(EXIT_SUCCESS), "^$");
}

#define MISTAKE(Name, check, report)                                      \
  void Name(bool is_faulty);                                              \
  TEST(SimChecker, Catches##Name) { expect_caught(Name, check, report); } \
  void Name(bool is_faulty)

template <class T>
void use(const T& value) {
  [[maybe_unused]] static volatile T sink;
  sink = value;
}

}  // namespace weft::test::checker
