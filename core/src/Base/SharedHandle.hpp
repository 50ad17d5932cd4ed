// Reference counting that costs nothing inside kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// Something that SharedHandles own. It starts with one owner and is deleted with the last.
class SharedRecord {
 public:
  SharedRecord() = default;
  SharedRecord(const SharedRecord&) = delete;
  SharedRecord& operator=(const SharedRecord&) = delete;
  virtual ~SharedRecord();

  // Lets its handles be recognised among bits that have been on a device, for as long as it lives.
  void enlist();

  int use_count() const { return __atomic_load_n(&owners_, __ATOMIC_RELAXED); }
  // One from before a fork is never deleted: what it holds may need the parent's threads.
  bool is_inherited() const { return forks_before_ != forks_since_start; }

 protected:
  // Called once the last owner has gone.
  virtual void dispose() noexcept { delete this; }

 private:
  friend class SharedHandle;
  int owners_ = 1;
  int forks_before_ = forks_since_start;
  bool is_enlisted_ = false;
};

// What the calling thread does when it copies or destroys a handle that owns its record.
enum class Counting : std::uint8_t {
  on,
  borrow,  // copies do not own: for the functor that a host kernel runs
  off,     // nor does destruction release: for a thread that plays a device
  revive,  // copies own only enlisted records: for handles that may have outlived theirs
};

// Whether the calling thread is running a kernel of a simulated device, and so must not follow handles.
bool plays_device() noexcept;

class CountingScope {
 public:
  explicit CountingScope(Counting mode) noexcept;
  CountingScope(const CountingScope&) = delete;
  CountingScope& operator=(const CountingScope&) = delete;
  ~CountingScope();

 private:
  Counting outer_;
};

// One word: the record's address, with the lowest bit set if this handle owns it. A copy of a borrowing handle
// borrows too, so it takes one test of that bit. A device never counts.
class SharedHandle {
 public:
  constexpr SharedHandle() = default;
  // Takes over the ownership that a new record starts with.
  explicit SharedHandle(SharedRecord* adopted) : word_(reinterpret_cast<std::uintptr_t>(adopted) | owner_bit) {}

  // One more owner of a record that has some.
  static SharedHandle share(SharedRecord& record) noexcept {
    __atomic_fetch_add(&record.owners_, 1, __ATOMIC_RELAXED);
    return SharedHandle(&record);
  }

  WEFT_FORCEINLINE_FUNCTION SharedHandle(const SharedHandle& other) noexcept : word_(copied(other.word_)) {}
  WEFT_FORCEINLINE_FUNCTION SharedHandle(SharedHandle&& other) noexcept : word_(other.word_) { other.word_ = 0; }

  WEFT_FORCEINLINE_FUNCTION SharedHandle& operator=(SharedHandle other) noexcept {
    const std::uintptr_t old = word_;
    word_ = other.word_;
    other.word_ = old;
    return *this;
  }

  WEFT_FORCEINLINE_FUNCTION ~SharedHandle() {
#ifndef WEFT_IMPL_DEVICE_PASS
    if (word_ & owner_bit) release(word_);
#endif
  }

  WEFT_FUNCTION SharedRecord* get() const { return record_of(word_); }

  // Whether the bytes have a handle of an enlisted record.
  static bool is_among(const void* data, std::size_t bytes);
  // Marks each such handle as an owner without counting it, so that a copy of it is a true owner.
  static void mark_as_owners(void* data, std::size_t bytes);

 private:
  static constexpr std::uintptr_t owner_bit = 1;

  WEFT_FUNCTION static SharedRecord* record_of(std::uintptr_t word) {
    return reinterpret_cast<SharedRecord*>(word & ~owner_bit);  // NOLINT(performance-no-int-to-ptr)
  }

  WEFT_FORCEINLINE_FUNCTION static std::uintptr_t copied(std::uintptr_t word) {
#ifdef WEFT_IMPL_DEVICE_PASS
    return word & ~owner_bit;
#else
    return word & owner_bit ? retain(word) : word;
#endif
  }

  // These take the word by value, so that a functor which holds handles can live in registers.
  static std::uintptr_t retain(std::uintptr_t word) noexcept;
  static std::uintptr_t retain_if_alive(std::uintptr_t word) noexcept;
  static void release(std::uintptr_t word) noexcept;

  std::uintptr_t word_ = 0;
};

}  // namespace weft::impl
