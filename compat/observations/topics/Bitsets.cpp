#include <Kokkos_Bitset.hpp>

#include "../Samples.hpp"

namespace observations::bitsets {

using Host = Kokkos::DefaultHostExecutionSpace;
using Bits = Kokkos::Bitset<Host>;
using ConstBits = Kokkos::ConstBitset<Host>;

void see_search(const std::string& what, const Bits& bits, unsigned hint, bool is_for_set,
                const std::vector<unsigned>& directions = {0, 1, 2, 3}) {
  std::vector<int> found, places;
  for (const unsigned direction : directions) {
    const auto result =
        is_for_set ? bits.find_any_set_near(hint, direction) : bits.find_any_unset_near(hint, direction);
    found.push_back(result.first);
    places.push_back(static_cast<int>(result.second));
  }
  see(what + " from " + text(hint), found, places);
}

OBSERVE(Sizes) {
  const Bits none;
  SEE(none.size(), none.count(), none.is_allocated(), none.max_hint(), none.test(0), none.set(0), none.reset(0));
  const ConstBits constant;
  SEE(constant.size(), constant.count(), constant.test(0));
  for (const unsigned size : {0U, 1U, 31U, 32U, 33U, 64U, 1000U}) {
    Bits bits(size);
    see("new", bits.size(), bits.count(), bits.max_hint(), bits.is_allocated());
    bits.set();
    see("all set", bits.count(), bits.test(size - 1), bits.test(size));
    bits.reset();
    see("reset", bits.count());
  }
  SEE(Bits::BIT_SCAN_REVERSE, Bits::MOVE_HINT_BACKWARD, Bits::BIT_SCAN_FORWARD_MOVE_HINT_FORWARD,
      Bits::BIT_SCAN_REVERSE_MOVE_HINT_FORWARD, Bits::BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD,
      Bits::BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD);
}

OBSERVE(SingleBits) {
  Bits bits(Kokkos::view_alloc("bits"), 40);
  SEE(bits.set(35));
  SEE(bits.set(35));
  SEE(bits.test(35), bits.test(3), bits.count());
  SEE(bits.reset(35));
  SEE(bits.reset(35));
  SEE(bits.set(40), bits.reset(40), bits.set(~0U));
  bits.set(1);
  bits.clear();
  SEE(bits.count(), bits.size());
}

OBSERVE(InKernels) {
  const Kokkos::Bitset<Kokkos::DefaultExecutionSpace> bits(100);
  int first_to_set = 0;
  Kokkos::parallel_reduce(1000, KOKKOS_LAMBDA(int i, int& sum) { sum += bits.set(i % 50 * 3); }, first_to_set);
  SEE(first_to_set, bits.count());
  Bits host(100);
  Kokkos::deep_copy(host, bits);
  SEE(host.count(), host.test(99), host.test(98));
}

OBSERVE(Sharing) {
  Bits bits(70), other(70);
  const Bits copy = bits;
  const ConstBits constant = bits;
  bits.set(69);
  SEE(copy.test(69), constant.test(69), constant.count(), constant.size());
  Kokkos::deep_copy(other, constant);
  bits.reset();
  SEE(copy.count(), constant.count(), other.count());
  bits = Bits(5);
  SEE(bits.size(), copy.size());
}

OBSERVE(CopyOfAnotherSize) {
  Bits to(10);
  Kokkos::deep_copy(to, Bits(11));
}

void see_searches_that_find(const std::vector<unsigned>& directions) {
  Bits bits(96);
  for (const unsigned i : {3U, 10U, 20U, 40U, 95U}) bits.set(i);
  for (const unsigned hint : {0U, 3U, 4U, 10U, 11U, 19U, 20U, 21U, 31U, 32U, 63U, 64U, 95U})
    see_search("set", bits, hint, true, directions);
  bits.set();
  for (const unsigned i : {3U, 10U, 20U}) bits.reset(i);
  for (const unsigned hint : {0U, 3U, 4U, 15U, 31U}) see_search("unset", bits, hint, false, directions);
}

OBSERVE(SearchesForwards) { see_searches_that_find({0, Bits::MOVE_HINT_BACKWARD}); }

OBSERVE_DIFFERENCE(SearchesBackwards, "Containers and sorts") { see_searches_that_find({Bits::BIT_SCAN_REVERSE}); }

OBSERVE(SearchesThatMoveOn) {
  Bits bits(96);
  for (const unsigned hint : {0U, 5U, 31U, 32U, 70U, 95U}) see_search("set", bits, hint, true);
  bits.set();
  for (const unsigned hint : {0U, 5U, 40U, 95U}) see_search("unset", bits, hint, false);
}

OBSERVE(SearchesInAPartialWord) {
  Bits bits(40);
  for (const unsigned hint : {5U, 20U, 35U, 50U}) see_search("set", bits, hint, true);
  bits.set(33);
  for (const unsigned hint : {35U, 50U, 70U}) see_search("one set", bits, hint, true);
  for (const unsigned hint : {33U, 39U}) see_search("most unset", bits, hint, false, {0});
  bits.set();
  for (const unsigned hint : {20U, 35U}) see_search("unset", bits, hint, false);
}

}  // namespace observations::bitsets
