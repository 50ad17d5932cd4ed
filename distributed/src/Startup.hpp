// Starting and stopping a job of PEs, which are the ranks of one MPI communicator.
#pragma once

#include <mpi.h>

#include <weft/Settings/Settings.hpp>

namespace weft::distributed {

// Starts the job, whose PEs are the ranks of the communicator or of `MPI_COMM_WORLD`, and is collective over them.
// It starts MPI and Weft unless they are running; `settings` and the command line are for Weft's start. Throws if the
// job is running, or MPI has stopped.
void initialize(MPI_Comm communicator = MPI_COMM_WORLD, const InitializationSettings& settings = {});
void initialize(int& argc, char* argv[], const InitializationSettings& settings = {});

// Collective. Completes all work, frees the heaps and the teams that are left, and stops whichever of Weft and MPI
// `initialize` started. `weft::finalize` and `MPI_Finalize` call it if the program has not. Throws on every PE if a
// Group is started.
void finalize();

// Whether the job is running: `initialize` has returned, and `finalize` has not.
[[nodiscard]] bool is_initialized() noexcept;

// This PE's number in the job, from 0. For the host; it throws unless the job is running.
[[nodiscard]] int my_pe();

// The number of PEs in the job. For the host; it throws unless the job is running.
[[nodiscard]] int n_pes();

// Ends every PE, and gives the launcher this status. One PE's host may call it alone.
[[noreturn]] void global_exit(int status);

// Runs the job from its construction to its destruction, both of which are collective.
class [[nodiscard]] ScopeGuard {
 public:
  // Calls `initialize` with its arguments.
  explicit ScopeGuard(MPI_Comm communicator = MPI_COMM_WORLD, const InitializationSettings& settings = {}) {
    initialize(communicator, settings);
  }
  ScopeGuard(int& argc, char* argv[], const InitializationSettings& settings = {}) {
    distributed::initialize(argc, argv, settings);
  }

  // A job has one guard, which cannot be copied.
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;

  // Calls `finalize` if the job is still running; an error there ends the job. With an exception in flight it waits
  // only briefly for the other PEs. If they do not come, the job ends with a failure once the program has had time to
  // report the exception.
  ~ScopeGuard();
};

}  // namespace weft::distributed
