// The main function of an example whose first argument, if any, is a size.
#pragma once

#include <charconv>
#include <cstdio>
#include <string_view>
#include <weft/Core.hpp>

struct SizeArgument {
  int usual;
  int on_sim;  // the simulator is far slower than any device
  int smallest = 1;
  int largest;
};

// `run(size)` returns whether the answer was right.
template <class Run>
int run_example(int argc, char** argv, const SizeArgument& argument, const Run& run) try {
  const weft::ScopeGuard guard(argc, argv);
#ifdef WEFT_ENABLE_SIM
  int size = argument.on_sim;
#else
  int size = argument.usual;
#endif
  const std::string_view text = argc > 1 ? argv[1] : "";
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), size);
  if (argc > 2 || (argc == 2 && (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size())) ||
      size < argument.smallest || size > argument.largest) {
    std::fprintf(stderr, "usage: %s [SIZE] [--weft-FLAGS], where SIZE is a whole number from %d to %d\n", argv[0],
                 argument.smallest, argument.largest);
    return 2;
  }
  std::printf("Back end: %s\n", weft::DefaultExecutionSpace::name());
  const bool is_right = run(size);
  std::puts(is_right ? "PASSED" : "FAILED");
  return is_right ? 0 : 1;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
