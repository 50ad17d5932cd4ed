#include "Support.hpp"

#include <gtest/gtest-spi.h>

#include <cstdlib>
#include <iostream>

namespace weft::test {
namespace {

class RunningTest : public testing::Test {
 public:
  explicit RunningTest(void (*body)()) : body_(body) {}

 private:
  void TestBody() override {
    if (num_devices() == 0) GTEST_SKIP() << "there is no device";
    if (!is_initialized()) initialize();
    body_();
    fence();
  }

  void (*body_)();
};

[[noreturn]] void run_and_exit(void (*body)()) {
  for (const char* variable : {"WEFT_NUM_THREADS", "WEFT_SIM_LANES"}) unsetenv(variable);
  testing::TestPartResultArray failures;
  {
    const testing::ScopedFakeTestPartResultReporter collect(&failures);
    body();
  }
  for (int k = 0; k < failures.size(); ++k) std::cerr << failures.GetTestPartResult(k);
  std::exit(failures.size() == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

bool add_test(const char* suite, const char* name, const char* space, const char* file, int line, void (*body)()) {
  const std::string full_name = std::string(name) + '/' + space;
  return testing::RegisterTest(suite, full_name.c_str(), nullptr, nullptr, file, line,
                               [body]() -> testing::Test* { return new RunningTest(body); }) != nullptr;
}

void in_fresh_process(void (*body)()) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_and_exit(body), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

// The fresh process runs the test again from its start. It does not ask for devices, which would start CUDA.
void in_fresh_process_with_device(void (*body)()) {
  constexpr const char* mark = "TEST_HAS_DEVICE";
  if (std::getenv(mark) == nullptr && num_devices() == 0) GTEST_SKIP() << "there is no device";
  setenv(mark, "1", 1);
  in_fresh_process(body);
}

testing::AssertionResult throws(ActionReference reference, std::initializer_list<std::string_view> parts) {
  try {
    reference.call(reference.action);
  } catch (const Error& error) {
    for (const std::string_view part : parts)
      if (std::string(error.what()).find(part) == std::string::npos)
        return testing::AssertionFailure() << "the message lacks \"" << part << "\": " << error.what();
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "no weft::Error was thrown";
}

}  // namespace weft::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  if (weft::is_initialized()) weft::finalize();
  return status;
}
