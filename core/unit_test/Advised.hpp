// For the tests of advice. Each is a program that takes `is_slow`: with it the program draws the advice, and without it
// does not.
#pragma once

#include <cstdlib>

#include "Support.hpp"

namespace weft::test {

[[noreturn]] inline void run_advised(void (*program)(bool), bool is_slow) {
  initialize(InitializationSettings().set_profile("advice").set_num_threads(2));
  program(is_slow);
  finalize();
  std::exit(EXIT_SUCCESS);
}

// Matches any output but one that has that text.
class Lacks {
 public:
  using is_gtest_matcher = void;

  explicit Lacks(std::string text) : text_(std::move(text)) {}

  bool MatchAndExplain(const std::string& output, std::ostream* /*out*/) const {
    return output.find("Weft advice") != std::string::npos && output.find(text_) == std::string::npos;
  }
  void DescribeTo(std::ostream* out) const { *out << "lacks " << text_; }
  void DescribeNegationTo(std::ostream* out) const { *out << "has " << text_; }

 private:
  std::string text_;
};

inline void expect_no_advice(void (*program)(bool), const std::string& problem = "Problem") {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_advised(program, false), testing::ExitedWithCode(EXIT_SUCCESS),
              testing::Matcher<const std::string&>(Lacks(problem)));
}

// `advice` is a regular expression. The twin must not draw `problem`, which by default is any.
inline void expect_advice(void (*program)(bool), const std::string& advice, const std::string& problem = "Problem") {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_advised(program, true), testing::ExitedWithCode(EXIT_SUCCESS), advice);
  expect_no_advice(program, problem);
}

}  // namespace weft::test

#define ADVICE(Name, ...)                                             \
  void Name(bool is_slow);                                            \
  TEST(Advice, IsGivenOn##Name) { expect_advice(Name, __VA_ARGS__); } \
  void Name(bool is_slow)

#define NO_ADVICE(Name)                                        \
  void Name(bool);                                             \
  TEST(Advice, IsNotGivenOn##Name) { expect_no_advice(Name); } \
  void Name(bool)
