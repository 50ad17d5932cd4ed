// Runs the programs of the topics that are named, or of all, and prints a line for each observation.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "Observe.hpp"

namespace observations {
namespace {

struct Program {
  std::string topic;
  std::string title;
  Start start;
  void (*body)();
};

std::vector<Program>& programs() {
  static std::vector<Program> all;
  return all;
}

constexpr unsigned seconds_allowed = 120;
const Program* running = nullptr;
int observations_file = STDOUT_FILENO;

// What the library itself prints goes to standard error.
[[noreturn]] void run_and_exit(const Program& program) {
  observations_file = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  alarm(seconds_allowed);
  if (program.start == Start::initialized) Kokkos::initialize();
  program.body();
  if (program.start == Start::initialized) Kokkos::finalize();
  std::exit(EXIT_SUCCESS);
}

void run(const Program& program) {
  running = &program;
  const pid_t child = fork();
  if (child == 0) run_and_exit(program);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    std::perror("cannot run a program");
    std::exit(EXIT_FAILURE);
  }
  if (status == 0) return;
  const int ending = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  print("ends", ending == SIGABRT ? "stops" : ending == SIGALRM ? "hangs" : ending != 0 ? "crashes" : "fails");
}

}  // namespace

bool add_program(const char* file, const char* name, const char* difference, Start start, void (*body)()) {
  const std::string topic = std::filesystem::path(file).stem();
  const std::string mark = difference != nullptr ? " {" + std::string(difference) + '}' : "";
  programs().push_back({topic, topic + '.' + name + mark, start, body});
  return true;
}

void print(std::string_view what, const std::string& value) {
  dprintf(observations_file, "%s: %s => %s\n", running->title.c_str(), std::string(what).c_str(), value.c_str());
}

std::string number_text(double value, int digits) {
  if (std::isnan(value)) return "nan";
  char buffer[32];
  std::snprintf(buffer, sizeof buffer, "%.*g", digits, value);
  return buffer;
}

}  // namespace observations

int main(int argc, char** argv) {
  const std::vector<std::string> topics(argv + 1, argv + argc);
  for (const auto& program : observations::programs())
    if (topics.empty() || std::ranges::count(topics, program.topic) > 0) observations::run(program);
}
