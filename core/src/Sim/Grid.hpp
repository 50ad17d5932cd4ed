#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>
#include <weft/Device/Launch.hpp>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Fiber.hpp>
#include <weft/Sim/SimThread.hpp>

namespace weft::impl::sim {

class LaunchReview;
struct Block;
struct Warp;
struct Thread;

// One launch. As many blocks are resident as would fit on the device. A step runs one warp, picked at random, until
// all its lanes have ended, yielded or reached a barrier; so warps drift apart as far as the kernel lets them.
class Grid {
 public:
  Grid(const void* stream, const Kernel& kernel, const LaunchShape& shape, const KernelArguments& arguments,
       const DeviceLimits& limits, std::uint32_t seed);
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;
  ~Grid();

  // Runs up to `steps` steps, and returns whether the kernel has ended. Throws Error if it faults. A kernel is
  // held back while others have many threads under way.
  bool advance(FiberPool& fibers, int steps);
  const Work& work() const { return watch_.work; }

 private:
  struct alignas(memory_alignment) Arguments {
    unsigned char bytes[max_argument_bytes + memory_alignment];
  };

  void start_next_block(Block& block);
  void run_warp(Warp& warp, FiberPool& fibers);
  void run_thread(Thread& thread, FiberPool& fibers);
  static void thread_main(void* context);
  [[noreturn]] void report_deadlock() const;

  Kernel kernel_;
  LaunchShape shape_;
  int lanes_;
  std::uint32_t resident_blocks_;
  std::size_t admitted_threads_ = 0;
  std::minstd_rand random_;
  Arguments arguments_{};
  std::size_t body_offset_;
  std::uint32_t blocks_started_ = 0;
  std::uint32_t blocks_ended_ = 0;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<Warp*> runnable_;
  std::optional<std::string> fault_;
  LaunchWatch watch_;
  std::unique_ptr<LaunchReview> review_;
};

}  // namespace weft::impl::sim
