#include <atomic>
#include <thread>
#include <vector>
#include <weft/Host/HostDispatch.hpp>
#include <weft/Host/HostSlot.hpp>
#include <weft/Host/HostTokens.hpp>
#include <weft/Policy/TeamRequest.hpp>

namespace weft::impl {

struct HostTokens::Table : SharedRecord {
  struct alignas(cache_line) Token {
    std::atomic<const void*> holder = nullptr;
    int depth = 0;
  };

  explicit Table(int size) : tokens(size) {}

  std::vector<Token> tokens;
};

HostTokens::HostTokens(Instance& instance, int size, bool is_global)
    : size_(size != automatic ? size
            : is_global       ? host_slot_count()
                              : instance.concurrency()),
      is_reentrant_(size == automatic) {
  if (is_global) {
    static const SharedHandle& global = *new SharedHandle(new Table(size_));
    table_ = global;
  } else {
    table_ = SharedHandle(new Table(size_));
  }
}

int HostTokens::take() const {
  auto& tokens = static_cast<Table*>(table_.get())->tokens;
  const void* const me = &this_threads_slot;
  const int preferred = this_threads_slot.preferred;
  const auto nth = [&](int k) { return preferred + k < size_ ? preferred + k : (preferred + k) % size_; };
  for (;; std::this_thread::yield()) {
    for (int k = 0; k < size_; ++k) {
      Table::Token& token = tokens[nth(k)];
      const void* holder = token.holder.load(std::memory_order_relaxed);
      if (holder == nullptr ? token.holder.compare_exchange_strong(holder, me, std::memory_order_acquire)
                            : holder == me && is_reentrant_) {
        ++token.depth;
        return nth(k);
      }
    }
  }
}

void HostTokens::give_back(int token) const {
  Table::Token& held = static_cast<Table*>(table_.get())->tokens[token];
  if (--held.depth == 0) held.holder.store(nullptr, std::memory_order_release);
}

}  // namespace weft::impl
