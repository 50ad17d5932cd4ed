// Starting and stopping a job of PEs, which are the ranks of one MPI communicator.
#pragma once

#include <mpi.h>

#include <weft/Settings/Settings.hpp>

namespace weft::distributed {

// Collective over the communicator. Each starts MPI and Weft unless they are running; `settings` and the command line
// are for Weft's start.
void initialize(MPI_Comm communicator = MPI_COMM_WORLD, const InitializationSettings& settings = {});
void initialize(int& argc, char* argv[], const InitializationSettings& settings = {});

// Collective. Completes all work, frees the heaps and the teams and contexts that are left, and stops whichever of Weft
// and MPI `initialize` started. weft::finalize and MPI_Finalize call it if the program has not.
void finalize();

[[nodiscard]] bool is_initialized() noexcept;

[[nodiscard]] int my_pe();
[[nodiscard]] int n_pes();

// Ends every PE, and gives the launcher this status. One PE's host may call it alone.
[[noreturn]] void global_exit(int status);

class [[nodiscard]] ScopeGuard {
 public:
  explicit ScopeGuard(MPI_Comm communicator = MPI_COMM_WORLD, const InitializationSettings& settings = {}) {
    initialize(communicator, settings);
  }
  ScopeGuard(int& argc, char* argv[], const InitializationSettings& settings = {}) {
    distributed::initialize(argc, argv, settings);
  }
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  // With an exception in flight it waits only briefly for the other PEs. If they do not come, the job ends with a
  // failure once the program has had time to report the exception.
  ~ScopeGuard();
};

}  // namespace weft::distributed
