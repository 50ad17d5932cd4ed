#include <boost/context/protected_fixedsize_stack.hpp>
#include <weft/Sim/Fiber.hpp>

namespace weft::impl::sim {
namespace {

// CUDA's limit on a thread's local memory. Pages that are never touched cost nothing.
constexpr std::size_t stack_bytes = std::size_t{512} << 10;

// Starts each stack at a different offset in its page. Otherwise the frames of a warp's lanes, which run in turn,
// would all compete for the same few cache sets.
class StaggeredStack : boost::context::protected_fixedsize_stack {
 public:
  StaggeredStack() : basic_protected_fixedsize_stack(stack_bytes), offset_(stacks_made++ % 64 * 1088) {}

  boost::context::stack_context allocate() {
    auto stack = basic_protected_fixedsize_stack::allocate();
    stack.sp = static_cast<char*>(stack.sp) - offset_;
    stack.size -= offset_;
    return stack;
  }

  void deallocate(boost::context::stack_context& stack) noexcept {
    stack.sp = static_cast<char*>(stack.sp) + offset_;
    stack.size += offset_;
    basic_protected_fixedsize_stack::deallocate(stack);
  }

 private:
  static inline thread_local std::size_t stacks_made = 0;
  std::size_t offset_;
};

}  // namespace

Fiber::Fiber()
    : inside_(std::allocator_arg, StaggeredStack(), [this](boost::context::fiber&& outside) -> boost::context::fiber {
        outside_ = std::move(outside);
        for (;;) {
          task_(context_);
          suspend();
        }
      }) {}

void Fiber::start(Task task, void* context) {
  task_ = task;
  context_ = context;
  resume();
}

std::unique_ptr<Fiber> FiberPool::take() {
  if (idle_.empty()) return std::make_unique<Fiber>();
  auto fiber = std::move(idle_.back());
  idle_.pop_back();
  return fiber;
}

}  // namespace weft::impl::sim
