// What all tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>
#include <weft/Core.hpp>

#include "Sanitizers.hpp"

namespace weft::test {

// Registers SUITE.NAME/SPACE. The library is started for it; it is skipped if the build's GPU is missing.
bool add_test(const char* suite, const char* name, const char* space, const char* file, int line, void (*body)());

// Runs `body` in a process of its own, in which the library has not been started and none of its settings are set.
void in_fresh_process(void (*body)());
// The same, but skips the test if there is no device.
void in_fresh_process_with_device(void (*body)());

// Refers to a lambda. A std::function for each of the tests' hundreds would be slow to compile.
struct ActionReference {
  template <class Action>
  ActionReference(const Action& referred)
      : action(&referred), call([](const void* erased) { (*static_cast<const Action*>(erased))(); }) {}

  const void* action;
  void (*call)(const void* action);
};

// Passes if `reference` throws an Error whose message has every one of `parts`.
testing::AssertionResult throws(ActionReference reference, std::initializer_list<std::string_view> parts);

WEFT_INLINE_FUNCTION std::uint32_t scramble(std::uint64_t index) {
  const std::uint64_t mixed = (index + 1) * 0x9E3779B97F4A7C15;
  return static_cast<std::uint32_t>((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 32);
}

// Both sides of a warp, of a block, and of a full simulated device.
inline constexpr int sizes[] = {0, 1, 2, 31, 33, 64, 65, 255, 256, 257, 1000, 2049, 40001};

template <class Space>
inline constexpr bool has_separate_memory = !SpaceAccessibility<HostSpace, typename Space::memory_space>::accessible;

template <class AnyView>
auto on_host(const AnyView& view) {
  return create_mirror_view_and_copy(HostSpace(), view);
}

template <class AnyView>
auto to_vector(const AnyView& view) {
  const auto host = on_host(view);
  std::vector<typename AnyView::non_const_value_type> values(host.extent(0));
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = host(i);
  return values;
}

template <class Generator>
auto tabulate(std::size_t size, const Generator& value_at) {
  std::vector<decltype(value_at(0))> values;
  values.reserve(size);
  for (std::size_t i = 0; i < size; ++i) values.push_back(value_at(static_cast<int>(i)));
  return values;
}

template <class Space, class T>
View<T*, Space> to_view(const std::vector<T>& values) {
  const View<T*, Space> view("values", values.size());
  deep_copy(view, View<const T*, HostSpace>(values.data(), values.size()));
  return view;
}

}  // namespace weft::test

#define WEFT_TEST_REGISTER(Suite, Name, Space)            \
  [[maybe_unused]] static const bool Suite##Name##Space = \
      weft::test::add_test(#Suite, #Name, weft::Space::name(), __FILE__, __LINE__, Suite##_##Name<weft::Space>);

// A build with a device compiler tests its device alone; the host back ends are tested by every other build.
#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_ENABLE_HIP)
#define WEFT_TEST_REGISTER_HOST(Suite, Name)
#elif defined(WEFT_ENABLE_OPENMP)
#define WEFT_TEST_REGISTER_HOST(Suite, Name) \
  WEFT_TEST_REGISTER(Suite, Name, Serial) WEFT_TEST_REGISTER(Suite, Name, OpenMP)
#else
#define WEFT_TEST_REGISTER_HOST(Suite, Name) WEFT_TEST_REGISTER(Suite, Name, Serial)
#endif

#ifdef WEFT_IMPL_GPU_HEADER
#define WEFT_TEST_REGISTER_GPU(Suite, Name) WEFT_TEST_REGISTER(Suite, Name, DefaultExecutionSpace)
#else
#define WEFT_TEST_REGISTER_GPU(Suite, Name)
#endif

#define WEFT_TEST_DEFINE(Suite, Name, registration) \
  template <class Space>                            \
  void Suite##_##Name();                            \
  registration template <class Space>               \
  void Suite##_##Name()

// Each is followed by a body that sees an execution space as `Space`. It is a free function, since nvcc allows no
// device lambda in the private member that GoogleTest's own macros make.
#define WEFT_TEST(Suite, Name) \
  WEFT_TEST_DEFINE(Suite, Name, WEFT_TEST_REGISTER_HOST(Suite, Name) WEFT_TEST_REGISTER_GPU(Suite, Name))
#define WEFT_HOST_TEST(Suite, Name) WEFT_TEST_DEFINE(Suite, Name, WEFT_TEST_REGISTER_HOST(Suite, Name))
#define WEFT_GPU_TEST(Suite, Name) WEFT_TEST_DEFINE(Suite, Name, WEFT_TEST_REGISTER_GPU(Suite, Name))
// For what does not depend on the back end.
#define WEFT_DEFAULT_TEST(Suite, Name) \
  WEFT_TEST_DEFINE(Suite, Name, WEFT_TEST_REGISTER(Suite, Name, DefaultExecutionSpace))

// A test of starting and stopping, run in a fresh process.
#define WEFT_PROCESS_TEST(Suite, Name)                                            \
  void Suite##_##Name();                                                          \
  TEST(Suite, Name) { weft::test::in_fresh_process_with_device(Suite##_##Name); } \
  void Suite##_##Name()

#define EXPECT_ERROR(statement, ...) EXPECT_TRUE(weft::test::throws([&] { statement; }, {__VA_ARGS__}))
