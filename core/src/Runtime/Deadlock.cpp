#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <weft/Runtime/Deadlock.hpp>

namespace weft::impl {

bool all_other_threads_are_blocked() noexcept try {
  const std::string own = std::to_string(gettid());
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    if (thread.path().filename() == own) continue;
    std::string call, word, operation, value, timeout;
    std::ifstream(thread.path() / "syscall") >> call >> word >> operation >> value >> timeout;
    if (call != std::to_string(SYS_futex) || timeout != "0x0") return false;
  }
  return true;
} catch (const std::exception&) {
  return false;
}

}  // namespace weft::impl
