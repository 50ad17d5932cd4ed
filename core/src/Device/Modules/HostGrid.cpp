#include <barrier>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>
#include <weft/Device/Modules/HostGrid.hpp>

namespace weft::impl {
namespace {

class BlockOnHost {
 public:
  BlockOnHost(const HostLaunch& launch, const std::string& arguments, std::uint64_t number, void* shared_memory)
      : launch_(launch), arguments_(arguments), number_(number), shared_memory_(shared_memory) {}

  void run() {
    while (started_ < launch_.shape.threads.size() && !failure_) run_thread(started_++);
    others_.clear();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void run_thread(std::uint32_t number) noexcept {
    runtime::KernelThread thread = launch_.thread_at(number_, number);
    thread.shared_memory = shared_memory_;
    thread.impl_barrier = [](void* self) { static_cast<BlockOnHost*>(self)->wait_at_barrier(); };
    thread.impl_context = this;
    try {
      launch_.kernel->run(thread, reinterpret_cast<const unsigned char*>(arguments_.data()));
    } catch (...) {
      const std::lock_guard lock(failure_mutex_);
      failure_ = std::current_exception();
    }
    if (barrier_) barrier_->arrive_and_drop();
  }

  void wait_at_barrier() {
    if (!barrier_) start_others();
    if (barrier_) barrier_->arrive_and_wait();
  }

  void start_others() {
    const auto threads = static_cast<std::uint32_t>(launch_.shape.threads.size());
    barrier_.emplace(threads - started_ + 1);
    try {
      for (; started_ < threads; ++started_) others_.emplace_back(&BlockOnHost::run_thread, this, started_);
    } catch (...) {
      for (; started_ < threads; ++started_) barrier_->arrive_and_drop();
      throw;
    }
  }

  const HostLaunch& launch_;
  const std::string& arguments_;
  std::uint64_t number_;
  void* shared_memory_;
  std::uint32_t started_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::optional<std::barrier<>> barrier_;
  std::vector<std::jthread> others_;
};

}  // namespace

void run_grid_on_host(const HostLaunch& launch, const std::string& arguments) {
  // `new` aligns it for any type. A vector of max_align_t would crash nvcc 13.0.
  std::vector<std::byte> shared_memory(launch.shape.shared_bytes + sizeof(std::max_align_t));
  for (std::uint64_t block = 0; block < launch.shape.blocks.size(); ++block)
    BlockOnHost(launch, arguments, block, shared_memory.data()).run();
}

}  // namespace weft::impl
