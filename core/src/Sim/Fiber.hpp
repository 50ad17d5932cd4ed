#pragma once

#include <boost/context/fiber.hpp>
#include <memory>
#include <span>
#include <vector>

namespace weft::impl::sim {

// A stack that ends at a guard page takes two of the 65,530 mappings that Linux gives a process. Further ones have
// none.
inline constexpr std::size_t most_guarded_stacks = 8192;

// How many fibers should be in the middle of a task at once.
std::size_t most_fibers_under_way();

// A stack on which tasks run, one after another. Destroying it in the middle of one unwinds that task.
class Fiber {
 public:
  using Task = void (*)(void* context);
  // Thrown through a task, which must let it pass. Boost's own unwinding would change stacks unannounced.
  struct Ending {};

  Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  std::span<const char> stack() const { return stack_; }

  // These return when the task ends or suspends.
  void start(Task task, void* context);
  void resume();

  // For the task to call.
  void suspend();

 private:
  void switch_out();

  Task task_ = nullptr;
  void* context_ = nullptr;
  bool is_ending_ = false;
  std::span<const char> stack_;
  std::span<const char> outer_stack_;  // known only under AddressSanitizer
  boost::context::fiber outside_;
  boost::context::fiber inside_;
};

// Hands out the fiber that was used last, whose stack is still in the cache.
class FiberPool {
 public:
  std::unique_ptr<Fiber> take();
  void give_back(std::unique_ptr<Fiber> fiber);

 private:
  std::vector<std::unique_ptr<Fiber>> idle_;
};

}  // namespace weft::impl::sim
