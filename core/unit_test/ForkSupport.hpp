#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <weft/Core.hpp>

namespace weft::test {

// The child's status; 0 if `succeeds` returned true there, and it then finalized and exited.
template <class Body>
int status_of_child(const Body& succeeds) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    const bool has_succeeded = succeeds();
    finalize();
#ifdef WEFT_TEST_IS_SANITIZED
    // The leak checker would report what only the stacks of the parent's threads point to.
    _exit(has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
#endif
    std::exit(has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace weft::test
