// A run-time number of bits that many threads set and reset at once.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/Subscript.hpp>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

template <class Words>
struct CountBits {
  Words words;
  WEFT_FUNCTION void operator()(unsigned i, unsigned& count) const { count += weft::popcount(words(i)); }
};

}  // namespace impl

// Shares the bits of a Bitset, and only reads them.
template <class Space = DefaultExecutionSpace>
class ConstBitset {
 protected:
  using Position = impl::Subscript<unsigned>;

 public:
  // Where the operations on all bits run.
  using execution_space = typename Space::execution_space;
  // The type of positions and counts.
  using size_type = unsigned;
  using impl_words_type = View<unsigned*, typename Space::device_type>;
  // A read-only View of the 32-bit words that hold the bits.
  using block_view_type = typename impl_words_type::const_type;

  // A flag of a search's `direction`: look through the word from high bits to low.
  static constexpr unsigned BIT_SCAN_REVERSE = 1;
  // A flag of a search's `direction`: after a miss, point to the word before, not the one after.
  static constexpr unsigned MOVE_HINT_BACKWARD = 2;
  // The four directions of a search: each combination of `BIT_SCAN_REVERSE` and `MOVE_HINT_BACKWARD`.
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = BIT_SCAN_REVERSE;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = MOVE_HINT_BACKWARD;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD = BIT_SCAN_REVERSE | MOVE_HINT_BACKWARD;

  // Has no bits.
  constexpr ConstBitset() = default;

  // The number of bits, set or not.
  WEFT_FUNCTION unsigned size() const { return size_; }

  // Whether it has memory for bits.
  WEFT_FUNCTION constexpr bool is_allocated() const { return words_.is_allocated(); }

  // The number of bits that are set. For the host; it waits for earlier work.
  unsigned count() const {
    weft::fence("weft::Bitset::count");
    unsigned total = 0;
    weft::parallel_reduce("weft::Bitset::count", RangePolicy<execution_space>(0, words_.size()),
                          impl::CountBits<impl_words_type>{words_}, total);
    return total;
  }

  // Whether bit `i` is set; false past the end. For code that reaches the memory.
  WEFT_FUNCTION bool test(Position i) const { return i < size_ && (weft::atomic_load(word_of(i)) & mask_of(i)) != 0; }

  // Searches the 32-bit word that holds `hint` for a set or an unset bit, from `hint` on and then the rest of it.
  // It gives true and the position, or false and a hint in the next word, which may be past the end.
  WEFT_FUNCTION pair<bool, unsigned> find_any_set_near(Position hint, unsigned direction = 0) const {
    return find_near(hint, direction, 0);
  }
  WEFT_FUNCTION pair<bool, unsigned> find_any_unset_near(Position hint, unsigned direction = 0) const {
    return find_near(hint, direction, ~0U);
  }

  // The number of words: a search that follows its hints sees every bit in that many calls.
  WEFT_FUNCTION unsigned max_hint() const { return static_cast<unsigned>(words_.extent(0)); }

  const impl_words_type& impl_words() const { return words_; }

 protected:
  static constexpr unsigned word_bits = 32;

  WEFT_FUNCTION unsigned* word_of(unsigned i) const { return &words_(i / word_bits); }
  WEFT_FUNCTION static unsigned mask_of(unsigned i) { return 1U << i % word_bits; }
  WEFT_FUNCTION static unsigned mask_up_to(unsigned i) { return ~0U >> (word_bits - 1 - i % word_bits); }

  impl_words_type words_;  // bits past the end are 0
  unsigned size_ = 0;

 private:
  WEFT_FUNCTION pair<bool, unsigned> find_near(unsigned hint, unsigned direction, unsigned flip) const {
    if (size_ == 0) return {false, 0};
    const unsigned last_word = max_hint() - 1;
    unsigned word = hint / word_bits;
    if (word > last_word) word %= max_hint();
    const unsigned found =
        (weft::atomic_load(&words_(word)) ^ flip) & (word == last_word ? mask_up_to(size_ - 1) : ~0U);
    if (found == 0) {
      const unsigned next = (direction & MOVE_HINT_BACKWARD) != 0 ? (word == 0 ? last_word : word - 1)
                                                                  : (word == last_word ? 0 : word + 1);
      return {false, next * word_bits + hint % word_bits};
    }
    const bool is_reversed = (direction & BIT_SCAN_REVERSE) != 0;
    const unsigned ahead = found & (is_reversed ? mask_up_to(hint) : ~(mask_of(hint) - 1));
    const unsigned choices = ahead != 0 ? ahead : found;
    return {true, word * word_bits + (is_reversed ? weft::bit_width(choices) - 1 : weft::countr_zero(choices))};
  }
};

// A fixed number of bits, which kernels of `Space` set and reset atomically. Copies share the bits.
template <class Space = DefaultExecutionSpace>
class Bitset : public ConstBitset<Space> {
  using Base = ConstBitset<Space>;

 public:
  // Has no bits.
  constexpr Bitset() = default;

  // Allocates `size` bits, all 0. Throws if `size` is 2^32 or more.
  Bitset(std::size_t size) : Bitset("Bitset", size) {}

  // Allocates `size` bits, all 0, with a label or `view_alloc` options other than `WithoutInitializing`.
  template <impl::LabelOrOptions<void*> Options>
  Bitset(const Options& label_or_options, std::size_t size) {
    const auto options = impl::as_options(label_or_options);
    static_assert(decltype(options)::initializes, "weft::Bitset: it cannot be made WithoutInitializing");
    this->size_ = static_cast<unsigned>(impl::checked_size("Bitset", options.label, "its size", size, ~0U));
    this->words_ = typename Base::impl_words_type(options, impl::divide_up(this->size_, Base::word_bits));
  }

  // Atomically sets bit `i` to 1, or resets it to 0, and returns whether this call changed it; past the end it
  // does nothing. For code that reaches the memory.
  WEFT_FUNCTION bool set(typename Base::Position i) const {
    return i < this->size_ && (weft::atomic_fetch_or(this->word_of(i), Base::mask_of(i)) & Base::mask_of(i)) == 0;
  }
  WEFT_FUNCTION bool reset(typename Base::Position i) const {
    return i < this->size_ && (weft::atomic_fetch_and(this->word_of(i), ~Base::mask_of(i)) & Base::mask_of(i)) != 0;
  }

  // Sets every bit to 1. For the host; it waits as `deep_copy` does.
  void set() const {
    if (this->size_ == 0) return;
    impl::between_fences<typename Base::execution_space>("weft::Bitset::set", [&](const auto& space) {
      weft::deep_copy(space, this->words_, ~0U);
      weft::deep_copy(space, weft::subview(this->words_, this->max_hint() - 1), Base::mask_up_to(this->size_ - 1));
    });
  }

  // Sets every bit to 0. For the host; it waits as `deep_copy` does.
  void reset() const { weft::deep_copy(this->words_, 0U); }
  void clear() const { reset(); }
};

// Copies the bits, after all earlier work, and is complete on return. Throws if the sizes differ.
template <class ToSpace, class FromSpace>
void deep_copy(const ConstBitset<ToSpace>& to, const ConstBitset<FromSpace>& from) {
  if (from.size() != to.size())
    impl::throw_unequal("Bitset", to.impl_words().label(), "the size of a Bitset to copy", from.size(), to.size());
  weft::deep_copy(to.impl_words(), from.impl_words());
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
