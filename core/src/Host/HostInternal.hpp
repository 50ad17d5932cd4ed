#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <weft/Host/HostDispatch.hpp>
#include <weft/Runtime/Backend.hpp>

namespace weft::impl {

// The Internal of a CPU back end. As it stands it runs on the calling thread.
class HostInternal : public Instance {
 public:
  HostInternal(const char* space_name, int threads) : Instance(space_name, false), threads_(threads) {}

  void wait() override;
  int concurrency() const final { return threads_; }
  void print_configuration(std::ostream& out) const override;
  void copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) override;
  void fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) override;
  void zero(void* to, std::size_t bytes) override;

 protected:
  // Whether the caller is in a parallel region that the program opened itself.
  virtual bool in_foreign_region() const { return false; }
  // Has each of up to `concurrency()` threads call `run_share`.
  virtual void run_on_threads(HostJob& job) { run_share(job, 0, 1); }
  static void run_share(HostJob& job, int thread, int threads) noexcept;

 private:
  friend class HostDispatch;

  bool is_nested() const;

  int threads_;
  std::mutex running_;
  std::atomic<bool> is_running_ = false;  // spares a fence the lock
  std::unique_ptr<void, decltype(&std::free)> scratch_{nullptr, &std::free};
  std::size_t scratch_bytes_ = 0;
};

// A CPU back end with one instance.
class HostBackend : public Backend {
 public:
  void start(const InitializationSettings& settings) override;
  void stop() noexcept override;
  void wait() override { internal_->wait(); }
  Instance& default_instance() override { return *internal_; }
  MemoryResource* memory(MemoryKind kind, const Instance* instance) override;

 private:
  virtual std::unique_ptr<HostInternal> make_internal(const InitializationSettings& settings) = 0;

  std::unique_ptr<HostInternal> internal_;
};

}  // namespace weft::impl
