#include <boost/context/fixedsize_stack.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <weft/Sim/Fiber.hpp>

// AddressSanitizer must be told when the stack changes. These are null in a program without it.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* stack, std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** old_stack, std::size_t* old_bytes);
[[gnu::weak]] void* __tsan_get_current_fiber();  // only tells whether ThreadSanitizer is there
}
// NOLINTEND(bugprone-reserved-identifier)

namespace weft::impl::sim {
namespace {

void begin_switch(void** saved, std::span<const char> to) {
  if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(saved, to.data(), to.size());
}

// Returns the stack that was left.
std::span<const char> end_switch(void* saved) {
  const void* stack = nullptr;
  std::size_t bytes = 0;
  if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(saved, &stack, &bytes);
  return {static_cast<const char*>(stack), bytes};
}

// CUDA's limit on a thread's local memory. Pages that are never touched cost nothing.
constexpr std::size_t stack_bytes = std::size_t{512} << 10;

// Starts each stack at a different offset in its page. Otherwise the frames of a warp's lanes, which run in turn,
// would all compete for the same few cache sets.
class StaggeredStack {
 public:
  explicit StaggeredStack(std::span<const char>& extent)
      : extent_(&extent), offset_(stacks_made++ % 64 * 1088), is_guarded_(guarded_stacks < most_guarded_stacks) {}

  boost::context::stack_context allocate() {
    auto stack = is_guarded_ ? Guarded(stack_bytes).allocate() : Plain(stack_bytes).allocate();
    guarded_stacks += is_guarded_ ? 1 : 0;
    *extent_ = {static_cast<char*>(stack.sp) - stack.size, stack.size};
    stack.sp = static_cast<char*>(stack.sp) - offset_;
    stack.size -= offset_;
    return stack;
  }

  void deallocate(boost::context::stack_context& stack) const noexcept {
    stack.sp = static_cast<char*>(stack.sp) + offset_;
    stack.size += offset_;
    if (is_guarded_) Guarded(stack_bytes).deallocate(stack);
    else Plain(stack_bytes).deallocate(stack);
    guarded_stacks -= is_guarded_ ? 1 : 0;
  }

 private:
  using Guarded = boost::context::protected_fixedsize_stack;
  using Plain = boost::context::fixedsize_stack;

  static inline thread_local std::size_t stacks_made = 0, guarded_stacks = 0;
  std::span<const char>* extent_;
  std::size_t offset_;
  bool is_guarded_;
};

}  // namespace

// ThreadSanitizer keeps the calls of all of a thread's fibers on one stack, which has room for 65,536.
std::size_t most_fibers_under_way() { return most_guarded_stacks / (__tsan_get_current_fiber != nullptr ? 2 : 1); }

Fiber::Fiber()
    : inside_(std::allocator_arg, StaggeredStack(stack_),
              [this](boost::context::fiber&& outside) -> boost::context::fiber {
                outer_stack_ = end_switch(nullptr);
                outside_ = std::move(outside);
                try {
                  while (!is_ending_) {
                    task_(context_);
                    switch_out();
                  }
                } catch (const Ending&) {  // NOLINT(bugprone-empty-catch)
                }
                // With null the sanitizer would free its copy of the locals, which Boost's frames below still use.
                void* abandoned = nullptr;
                begin_switch(&abandoned, outer_stack_);
                return std::move(outside_);
              }) {}

Fiber::~Fiber() {
  is_ending_ = true;
  resume();
}

void Fiber::resume() {
  void* saved = nullptr;
  begin_switch(&saved, stack_);
  inside_ = std::move(inside_).resume();
  end_switch(saved);
}

void Fiber::suspend() {
  switch_out();
  if (is_ending_) throw Ending();
}

void Fiber::switch_out() {
  void* saved = nullptr;
  begin_switch(&saved, outer_stack_);
  outside_ = std::move(outside_).resume();
  end_switch(saved);
}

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

void FiberPool::give_back(std::unique_ptr<Fiber> fiber) {
  if (idle_.size() < most_guarded_stacks) idle_.push_back(std::move(fiber));
}

}  // namespace weft::impl::sim
