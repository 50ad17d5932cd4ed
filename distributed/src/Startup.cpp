#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <future>
#include <thread>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Job/Agreement.hpp>
#include <weft/Distributed/Job/Job.hpp>
#include <weft/Distributed/Startup.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl::dist {
namespace {

// Whether `initialize` started them, and so `finalize` is to stop them.
bool owns_weft = false, owns_mpi = false;
bool hooks_are_set = false;

void wait_for_kernels() { fence("weft::distributed::finalize"); }

void stop_job() {
  Job& job = job_for("finalize");
  // A kernel may be waiting for a PE that has thrown, so this PE says that it is leaving only once it has none.
  std::packaged_task<void()> wait(wait_for_kernels);
  wait();
  job.announce_leaving(0);
  agree(job.world, "finalize", [&] {
    wait.get_future().get();
    // MPI may not stop with requests pending, and nothing could wait for them afterwards.
    if (job.started_groups > 0)
      fail("weft::distributed::finalize came while a Group was started; call its finish first");
    quiet_on_host(every_context);
  });
  delete std::exchange(running_job, nullptr);
  if (std::exchange(owns_weft, false)) weft::finalize();
  if (std::exchange(owns_mpi, false)) check_mpi(MPI_Finalize(), "MPI_Finalize");
}

bool kernels_end_within(std::chrono::milliseconds patience) {
  std::packaged_task<void()> wait(wait_for_kernels);
  const std::future<void> waited = wait.get_future();
  std::thread waiter(std::move(wait));
  const bool have_ended = waited.wait_for(patience) == std::future_status::ready;
  if (have_ended) waiter.join();
  else waiter.detach();
  return have_ended;
}

// Neither this PE's kernels nor the other PEs may ever come to an end, so both waits have a limit.
void finalize_while_unwinding() noexcept {
  try {
    if (!kernels_end_within(std::chrono::seconds(unwinding_patience_seconds)) ||
        !running_job->announce_leaving(unwinding_patience_seconds))
      return abandon_job();
    stop_job();
  } catch (const std::exception&) {
    abandon_job();
  }
}

void finalize_or_abort() noexcept {
  if (running_job == nullptr) return;
  if (std::uncaught_exceptions() > 0) return finalize_while_unwinding();
  try {
    stop_job();
  } catch (const std::exception& error) {
    abort_job(error.what());
  }
}

// The job cannot outlive either of the two that it stands on.
void set_hooks() {
  if (std::exchange(hooks_are_set, true)) return;
  push_finalize_hook([] {
    if (is_forked()) return;  // the job is the parent's
    owns_weft = false;
    finalize_or_abort();
    // Waiting for a stuck kernel would use up the time in which the program can report its exception.
    if (job_is_abandoned && !kernels_end_within(std::chrono::milliseconds(250))) give_up_finalizing();
  });
  // MPI_Finalize deletes the attributes of MPI_COMM_SELF before anything else.
  const auto on_mpi_finalize = [](MPI_Comm, int, void*, void*) {
    owns_mpi = false;
    finalize_or_abort();
    return MPI_SUCCESS;
  };
  int key = MPI_KEYVAL_INVALID;
  WEFT_IMPL_MPI(MPI_Comm_create_keyval, MPI_COMM_NULL_COPY_FN, on_mpi_finalize, &key, nullptr);
  WEFT_IMPL_MPI(MPI_Comm_set_attr, MPI_COMM_SELF, key, nullptr);
}

// Weft comes first, since a GPU-aware MPI wants the device chosen.
void start_job(MPI_Comm communicator, const std::function<void()>& start_weft) {
  int has_started = 0, has_stopped = 0;
  WEFT_IMPL_MPI(MPI_Initialized, &has_started);
  WEFT_IMPL_MPI(MPI_Finalized, &has_stopped);
  if (running_job != nullptr) fail("weft::distributed::initialize was called a second time");
  if (has_stopped != 0) fail("weft::distributed::initialize came after MPI_Finalize; MPI starts once per process");
  if (communicator == MPI_COMM_NULL) fail("weft::distributed::initialize was given MPI_COMM_NULL");
  if (!weft::is_initialized()) {
    start_weft();
    owns_weft = true;
  }
  if (has_started == 0) {
    int level = 0;
    WEFT_IMPL_MPI(MPI_Init_thread, nullptr, nullptr, MPI_THREAD_MULTIPLE, &level);
    owns_mpi = true;
  }
  int joins_two_groups = 0;
  WEFT_IMPL_MPI(MPI_Comm_test_inter, communicator, &joins_two_groups);
  if (joins_two_groups != 0) fail("weft::distributed::initialize was given an inter-communicator");
  set_hooks();
  running_job = new Job(communicator);
  distributed::reset_statistics();
}

}  // namespace
}  // namespace weft::impl::dist

namespace weft::distributed {

void initialize(MPI_Comm communicator, const InitializationSettings& settings) {
  impl::dist::start_job(communicator, [&] { weft::initialize(settings); });
}

void initialize(int& argc, char* argv[], const InitializationSettings& settings) {
  impl::dist::start_job(MPI_COMM_WORLD, [&] { weft::initialize(argc, argv, settings); });
}

void finalize() { impl::dist::stop_job(); }

bool is_initialized() noexcept { return impl::dist::running_job != nullptr; }

int my_pe() { return impl::dist::job_for("my_pe").world.rank(); }

int n_pes() { return impl::dist::job_for("n_pes").world.size(); }

void global_exit(int status) {
  std::fflush(nullptr);
  if (is_initialized()) MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

ScopeGuard::~ScopeGuard() { impl::dist::finalize_or_abort(); }

}  // namespace weft::distributed
