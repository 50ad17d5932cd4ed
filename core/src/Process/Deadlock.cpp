#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <weft/Process/Deadlock.hpp>

namespace weft::impl {
namespace {

// Then no other process can wake a thread that waits on it.
bool is_private_memory(std::uintptr_t address) {
  std::ifstream maps("/proc/self/maps");
  std::uintptr_t begin = 0, end = 0;
  char dash = 0;
  for (std::string rights, rest; std::getline(maps >> std::hex >> begin >> dash >> end >> rights, rest);)
    if (begin <= address && address < end) return rights.ends_with('p');
  return false;
}

}  // namespace

bool all_other_threads_are_blocked() noexcept try {
  const std::string own = std::to_string(gettid());
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    if (thread.path().filename() == own) continue;
    std::string call, word, operation, value, timeout;
    std::ifstream(thread.path() / "syscall") >> call >> word >> operation >> value >> timeout;
    if (call != std::to_string(SYS_futex) || timeout != "0x0" || !is_private_memory(std::stoull(word, nullptr, 16)))
      return false;
  }
  return true;
} catch (const std::exception&) {
  return false;
}

}  // namespace weft::impl
