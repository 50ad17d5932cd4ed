#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <unordered_set>
#include <vector>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Host/Internal/HostSlot.hpp>
#include <weft/Host/Internal/HostTokens.hpp>
#include <weft/Host/Kernels/HostTeam.hpp>

namespace weft::impl {

constinit thread_local TokenUser this_token_user;

struct HostTokens::Table : SharedRecord {
  // Other threads only compare its pointers, whose objects may be gone.
  struct alignas(cache_line) Token {
    std::atomic<const TokenUser*> holder = nullptr;
    std::atomic<const HostCrew*> crew = nullptr;
    std::atomic<bool> is_of_kernel = false;

    bool try_to_take();
  };

  explicit Table(int size);
  ~Table() override;

  // -1 if none is free.
  int try_to_take();
  int wait_and_take();

  std::vector<Token> tokens;
};

namespace {

using TokenTable = HostTokens::Table;

constexpr int tokens_per_thread = 2;

// Stands for the holder of a token that a finished kernel did not release.
constexpr TokenUser finished_kernel;

struct TokenWaiter {
  const TokenUser* user;
  const HostCrew* crew;
  const TokenTable* table;
};

// A waiter takes a token only under the mutex, so whoever has that sees the waiters stand still.
struct TokenRegistry {
  std::mutex mutex;
  std::unordered_set<TokenTable*> tables;
  std::vector<TokenWaiter> waiters;
};

TokenRegistry& token_registry() {
  static NeverDestroyed<TokenRegistry> one;
  return *one;
}

std::mutex& token_registry_mutex() { return token_registry().mutex; }
[[maybe_unused]] const bool tokens_outlive_forks = hold_across_forks<token_registry_mutex>();

// Whether the token stays held for as long as the `stuck` threads wait.
bool is_held_up(const TokenTable::Token& token, const std::vector<TokenWaiter>& stuck) {
  const TokenUser* const holder = token.holder.load(std::memory_order_acquire);
  if (holder == nullptr) return false;
  if (holder == &finished_kernel || std::ranges::count(stuck, holder, &TokenWaiter::user) > 0) return true;
  // The holder may be at a barrier that only stuck threads have not reached. A crew with a waiter is alive.
  const HostCrew* const crew = token.crew.load(std::memory_order_relaxed);
  const auto missing = crew != nullptr ? std::ranges::count(stuck, crew, &TokenWaiter::crew) : 0;
  return missing > 0 && __atomic_load_n(&crew->arrived, __ATOMIC_ACQUIRE) + missing == crew->size &&
         token.holder.load(std::memory_order_acquire) == holder;
}

// Strikes out those who may yet get a token, until the rest wait only for each other.
bool waits_for_ever(const TokenUser& user, std::vector<TokenWaiter> stuck) {
  const auto has_hope = [&](const TokenWaiter& waiter) {
    return !std::ranges::all_of(waiter.table->tokens, [&](const auto& token) { return is_held_up(token, stuck); });
  };
  for (;;) {
    const auto hopeful = std::ranges::find_if(stuck, has_hope);
    if (hopeful == stuck.end()) return true;
    const TokenTable* const table = hopeful->table;
    std::erase_if(stuck, [&](const TokenWaiter& waiter) { return waiter.table == table; });
    if (std::ranges::count(stuck, &user, &TokenWaiter::user) == 0) return false;
  }
}

}  // namespace

bool HostTokens::Table::Token::try_to_take() {
  TokenUser& user = this_token_user;
  const TokenUser* none = holder.load(std::memory_order_relaxed);
  if (none != nullptr || !holder.compare_exchange_strong(none, &user, std::memory_order_acquire)) return false;
  crew.store(user.crew, std::memory_order_relaxed);
  is_of_kernel.store(user.kernels > 0, std::memory_order_relaxed);
  if (user.kernels > 0) ++user.taken_in_kernel;
  return true;
}

HostTokens::Table::Table(int size) : tokens(size) {
  const std::lock_guard lock(token_registry().mutex);
  token_registry().tables.insert(this);
}

HostTokens::Table::~Table() {
  const std::lock_guard lock(token_registry().mutex);
  token_registry().tables.erase(this);
}

// A thread's own token comes first, then the one that is its own second choice, and then the lowest.
int HostTokens::Table::try_to_take() {
  const int size = static_cast<int>(tokens.size());
  const int own = this_threads_slot.preferred;
  if (own < size) {
    if (tokens[own].try_to_take()) return own;
    const int second = own + size / tokens_per_thread;
    const bool holds_own = tokens[own].holder.load(std::memory_order_relaxed) == &this_token_user;
    if (holds_own && second < size && tokens[second].try_to_take()) return second;
  }
  for (int token = 0; token < size; ++token)
    if (tokens[token].try_to_take()) return token;
  return -1;
}

int HostTokens::Table::wait_and_take() {
  using namespace std::chrono_literals;
  for (const auto until = std::chrono::steady_clock::now() + 100ms; std::chrono::steady_clock::now() < until;) {
    std::this_thread::yield();
    if (const int token = try_to_take(); token >= 0) return token;
  }

  TokenRegistry& registry = token_registry();
  std::unique_lock lock(registry.mutex);
  registry.waiters.push_back({&this_token_user, this_token_user.crew, this});
  struct Departure {
    ~Departure() {
      std::erase_if(token_registry().waiters, [](const TokenWaiter& each) { return each.user == &this_token_user; });
    }
  } const departure;
  for (;;) {
    if (const int token = try_to_take(); token >= 0) return token;
    if (waits_for_ever(this_token_user, registry.waiters))
      fail("a thread waits for a UniqueToken that can never come: all ", tokens.size(),
           " are held by threads that wait too, or were never released. Release each token, or give the UniqueToken "
           "a larger size");
    lock.unlock();
    std::this_thread::sleep_for(1ms);
    lock.lock();
  }
}

void TokenScope::settle() const noexcept {
  this_token_user.taken_in_kernel = 0;
  const std::lock_guard lock(token_registry().mutex);
  for (TokenTable* const table : token_registry().tables) {
    for (TokenTable::Token& token : table->tokens) {
      const TokenUser* mine = &this_token_user;
      if (token.holder.load(std::memory_order_relaxed) != mine || !token.is_of_kernel.load(std::memory_order_relaxed))
        continue;
      // Another thread may be releasing it.
      token.holder.compare_exchange_strong(mine, progress_.has_failed() ? nullptr : &finished_kernel);
    }
  }
}

HostTokens::HostTokens(Internal& instance, int size, bool is_global)
    : size_(size != automatic ? size : tokens_per_thread * (is_global ? host_slot_count() : instance.concurrency())) {
  if (is_global) {
    static NeverDestroyed<SharedHandle> global(new Table(size_));
    table_ = *global;
  } else {
    table_ = SharedHandle(new Table(size_));
  }
}

int HostTokens::take() const {
  auto& table = *static_cast<Table*>(table_.get());
  const int token = table.try_to_take();
  return token >= 0 ? token : table.wait_and_take();
}

void HostTokens::give_back(int token) const {
  if (token < 0 || token >= size_) fail("the token ", token, " was released to a UniqueToken of size ", size_);
  Table::Token& held = static_cast<Table*>(table_.get())->tokens[token];
  if (held.holder.load(std::memory_order_relaxed) == &this_token_user &&
      held.is_of_kernel.load(std::memory_order_relaxed))
    --this_token_user.taken_in_kernel;
  held.crew.store(nullptr, std::memory_order_relaxed);
  held.holder.store(nullptr, std::memory_order_release);
}

}  // namespace weft::impl
