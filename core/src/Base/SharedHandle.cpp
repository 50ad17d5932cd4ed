#include <utility>
#include <weft/Base/SharedHandle.hpp>

namespace weft::impl {
namespace {
thread_local Counting counting = Counting::on;
}

CountingScope::CountingScope(Counting mode) noexcept : outer_(std::exchange(counting, mode)) {}

CountingScope::~CountingScope() { counting = outer_; }

bool plays_device() noexcept { return counting == Counting::off; }

std::uintptr_t SharedHandle::retain(std::uintptr_t word) noexcept {
  if (counting != Counting::on) return word & ~owner_bit;
  __atomic_fetch_add(&record_of(word)->owners_, 1, __ATOMIC_RELAXED);
  return word;
}

void SharedHandle::release(std::uintptr_t word) noexcept {
  if (counting == Counting::off) return;
  SharedRecord* const record = record_of(word);
  if (__atomic_sub_fetch(&record->owners_, 1, __ATOMIC_ACQ_REL) == 0) delete record;
}

}  // namespace weft::impl
