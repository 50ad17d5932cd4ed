#pragma once

#include <memory>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Internal/HostWork.hpp>

namespace weft::impl {

// The Internal of a CPU back end. As it stands it runs on the calling thread.
class HostInternal : public Internal {
 public:
  HostInternal(InternalKind kind, const char* space_name, int threads)
      : Internal(kind, space_name), threads_(threads) {}

  OpenStream& open_stream(Priority if_new) final;
  int concurrency() const final { return threads_; }
  void print_configuration(std::ostream& out) const override;
  void copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) override;
  void fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) override;
  void zero(void* to, std::size_t bytes) override;

  HostWork& work() const { return *running_; }

 protected:
  void wait_for_work() final { running_->wait(); }
  // Whether the caller is in a parallel region that the program opened itself, and can get no more threads.
  virtual bool in_foreign_region() const { return false; }
  // Has each of up to `concurrency()` threads call `run_share`: the caller with `job`, and the others with `posted`.
  virtual void run_on_threads(HostJob& job, HostJob& /*posted*/) { run_share(job, 0, 1); }
  // With fewer threads than must run together, thread 0 starts the rest.
  static void run_share(HostJob& job, int thread, int threads) noexcept;

 private:
  friend class HostDispatch;

  static void run_on_new_threads(HostJob& job) noexcept;

  int threads_;
  std::shared_ptr<HostWork> running_ = HostWork::make();
  HostBuffer scratch_;
  HostBuffer team_scratch_;
  // Processors fetch lines in pairs.
  alignas(2 * cache_line) JobProgress progress_;
  alignas(2 * cache_line) unsigned char job_room_[HostDispatch::job_room];
};

}  // namespace weft::impl
