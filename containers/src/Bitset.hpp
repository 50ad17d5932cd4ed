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
  using execution_space = typename Space::execution_space;
  using size_type = unsigned;
  using impl_words_type = View<unsigned*, typename Space::device_type>;
  using block_view_type = typename impl_words_type::const_type;

  static constexpr unsigned BIT_SCAN_REVERSE = 1;
  static constexpr unsigned MOVE_HINT_BACKWARD = 2;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = BIT_SCAN_REVERSE;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = MOVE_HINT_BACKWARD;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD = BIT_SCAN_REVERSE | MOVE_HINT_BACKWARD;

  constexpr ConstBitset() = default;

  WEFT_FUNCTION unsigned size() const { return size_; }
  WEFT_FUNCTION constexpr bool is_allocated() const { return words_.is_allocated(); }

  // For the host; it waits for earlier work.
  unsigned count() const {
    weft::fence("weft::Bitset::count");
    unsigned total = 0;
    weft::parallel_reduce("weft::Bitset::count", RangePolicy<execution_space>(0, words_.size()),
                          impl::CountBits<impl_words_type>{words_}, total);
    return total;
  }

  // False past the end.
  WEFT_FUNCTION bool test(Position i) const { return i < size_ && (weft::atomic_load(word_of(i)) & mask_of(i)) != 0; }

  // Each searches the word that holds `hint`, from `hint` on and then the rest of it. It gives true and the position,
  // or false and a hint in the next word, which may be past the end; max_hint() calls see every bit.
  WEFT_FUNCTION pair<bool, unsigned> find_any_set_near(Position hint, unsigned direction = 0) const {
    return find_near(hint, direction, 0);
  }
  WEFT_FUNCTION pair<bool, unsigned> find_any_unset_near(Position hint, unsigned direction = 0) const {
    return find_near(hint, direction, ~0U);
  }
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

template <class Space = DefaultExecutionSpace>
class Bitset : public ConstBitset<Space> {
  using Base = ConstBitset<Space>;

 public:
  constexpr Bitset() = default;
  Bitset(std::size_t size) : Bitset("Bitset", size) {}

  // The bits start as 0.
  template <impl::LabelOrOptions<void*> Options>
  Bitset(const Options& label_or_options, std::size_t size) {
    const auto options = impl::as_options(label_or_options);
    static_assert(decltype(options)::initializes, "weft::Bitset: it cannot be made WithoutInitializing");
    this->size_ = static_cast<unsigned>(impl::checked_size("Bitset", options.label, "its size", size, ~0U));
    this->words_ = typename Base::impl_words_type(options, impl::divide_up(this->size_, Base::word_bits));
  }

  // Each returns whether this call changed the bit, which one past the end never is.
  WEFT_FUNCTION bool set(typename Base::Position i) const {
    return i < this->size_ && (weft::atomic_fetch_or(this->word_of(i), Base::mask_of(i)) & Base::mask_of(i)) == 0;
  }
  WEFT_FUNCTION bool reset(typename Base::Position i) const {
    return i < this->size_ && (weft::atomic_fetch_and(this->word_of(i), ~Base::mask_of(i)) & Base::mask_of(i)) != 0;
  }

  // These change every bit, from the host, and wait as deep_copy does.
  void set() const {
    if (this->size_ == 0) return;
    impl::between_fences<typename Base::execution_space>("weft::Bitset::set", [&](const auto& space) {
      weft::deep_copy(space, this->words_, ~0U);
      weft::deep_copy(space, weft::subview(this->words_, this->max_hint() - 1), Base::mask_up_to(this->size_ - 1));
    });
  }
  void reset() const { weft::deep_copy(this->words_, 0U); }
  void clear() const { reset(); }
};

template <class ToSpace, class FromSpace>
void deep_copy(const ConstBitset<ToSpace>& to, const ConstBitset<FromSpace>& from) {
  if (from.size() != to.size())
    impl::throw_unequal("Bitset", to.impl_words().label(), "the size of a Bitset to copy", from.size(), to.size());
  weft::deep_copy(to.impl_words(), from.impl_words());
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
