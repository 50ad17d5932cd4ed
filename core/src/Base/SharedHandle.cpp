#include <algorithm>
#include <cstring>
#include <mutex>
#include <unordered_set>
#include <utility>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Base/SharedHandle.hpp>

namespace weft::impl {
namespace {

thread_local Counting counting = Counting::on;

// Addresses are kept inverted, so that a leak checker does not take a record for reachable.
class EnlistedRecords {
 public:
  std::mutex mutex;

  void add(const SharedRecord* record) {
    const std::uintptr_t key = key_of(record);
    keys_.insert(key);
    least_ = std::min(least_, key);
    most_ = std::max(most_, key);
  }
  void remove(const SharedRecord* record) { keys_.erase(key_of(record)); }
  bool has(const SharedRecord* record) const {
    const std::uintptr_t key = key_of(record);
    return key >= least_ && key <= most_ && keys_.contains(key);
  }

 private:
  static std::uintptr_t key_of(const SharedRecord* record) { return ~reinterpret_cast<std::uintptr_t>(record); }

  std::unordered_set<std::uintptr_t> keys_;
  std::uintptr_t least_ = UINTPTR_MAX, most_ = 0;
};

EnlistedRecords& enlisted() {
  static NeverDestroyed<EnlistedRecords> one;
  return *one;
}

std::mutex& enlisted_mutex() { return enlisted().mutex; }
[[maybe_unused]] const bool enlisted_outlive_forks = hold_across_forks<enlisted_mutex>();

std::uintptr_t word_at(const void* data, std::size_t offset) {
  std::uintptr_t word = 0;
  std::memcpy(&word, static_cast<const char*>(data) + offset, sizeof word);
  return word;
}

}  // namespace

SharedRecord::~SharedRecord() {
  if (!is_enlisted_) return;
  const std::lock_guard lock(enlisted().mutex);
  enlisted().remove(this);
}

void SharedRecord::enlist() {
  const std::lock_guard lock(enlisted().mutex);
  enlisted().add(this);
  is_enlisted_ = true;
}

bool SharedHandle::is_among(const void* data, std::size_t bytes) {
  EnlistedRecords& records = enlisted();
  const std::lock_guard lock(records.mutex);
  for (std::size_t at = 0; at + sizeof word_ <= bytes; at += sizeof word_)
    if (records.has(record_of(word_at(data, at)))) return true;
  return false;
}

void SharedHandle::mark_as_owners(void* data, std::size_t bytes) {
  EnlistedRecords& records = enlisted();
  const std::lock_guard lock(records.mutex);
  for (std::size_t at = 0; at + sizeof word_ <= bytes; at += sizeof word_)
    if (const std::uintptr_t word = word_at(data, at) | owner_bit; records.has(record_of(word)))
      std::memcpy(static_cast<char*>(data) + at, &word, sizeof word);
}

std::uintptr_t SharedHandle::retain_if_alive(std::uintptr_t word) noexcept {
  const std::lock_guard lock(enlisted().mutex);
  if (!enlisted().has(record_of(word))) return 0;
  // A record stays enlisted while another thread destroys it.
  int* const owners = &record_of(word)->owners_;
  for (int seen = __atomic_load_n(owners, __ATOMIC_RELAXED); seen > 0;)
    if (__atomic_compare_exchange_n(owners, &seen, seen + 1, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) return word;
  return 0;
}

CountingScope::CountingScope(Counting mode) noexcept : outer_(std::exchange(counting, mode)) {}

CountingScope::~CountingScope() { counting = outer_; }

bool plays_device() noexcept { return counting == Counting::off; }

std::uintptr_t SharedHandle::retain(std::uintptr_t word) noexcept {
  if (counting != Counting::on) return counting == Counting::revive ? retain_if_alive(word) : word & ~owner_bit;
  __atomic_fetch_add(&record_of(word)->owners_, 1, __ATOMIC_RELAXED);
  return word;
}

void SharedHandle::release(std::uintptr_t word) noexcept {
  if (counting == Counting::off) return;
  SharedRecord* const record = record_of(word);
  // No other thread can copy the only handle, unless it can find the record among the enlisted.
  if (__atomic_load_n(&record->owners_, __ATOMIC_ACQUIRE) == 1 && !record->is_enlisted_)
    __atomic_store_n(&record->owners_, 0, __ATOMIC_RELAXED);
  else if (__atomic_sub_fetch(&record->owners_, 1, __ATOMIC_ACQ_REL) != 0) return;
  if (record->is_inherited()) abandon(record);
  else record->dispose();
}

}  // namespace weft::impl
