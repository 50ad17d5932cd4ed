// Two arrays overlap if the distance from the start of one to the end of the other is a sum of strides of both, each
// taken less often than its extent. That is a knapsack problem, but an easy one for pieces of one array: the largest
// stride leaves at most a few choices, and so on down.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <weft/Base/Integer.hpp>
#include <weft/Linalg/Calls/Operands.hpp>

namespace weft::impl::linalg {
namespace {

class StrideSums {
 public:
  // A step that may be taken up to `most` times.
  void add(std::size_t step, std::size_t most) {
    if (step == 0 || most == 0) return;
    int place = 0;
    while (place < count_ && terms_[place].step > step) ++place;
    if (place == count_ || terms_[place].step != step) {
      for (int k = count_++; k > place; --k) terms_[k] = terms_[k - 1];
      terms_[place] = {step, 0, 0, 0};
    }
    terms_[place].most += most;
  }

  bool include(std::size_t sum) {
    for (int k = count_ - 1; k >= 0; --k) {
      terms_[k].reach = terms_[k + 1].reach + terms_[k].step * terms_[k].most;
      terms_[k].divisor = std::gcd(terms_[k + 1].divisor, terms_[k].step);
    }
    return search(0, sum);
  }

 private:
  struct Term {
    std::size_t step, most;
    std::size_t reach, divisor;  // the largest sum of this and the later terms, and what divides all such sums
  };

  bool search(int k, std::size_t sum) {
    const Term& term = terms_[k];
    if (sum == 0) return true;
    if (sum > term.reach || sum % term.divisor != 0) return false;
    const std::size_t later = terms_[k + 1].reach;
    const std::size_t last = std::min(term.most, sum / term.step);
    for (std::size_t times = sum > later ? divide_up(sum - later, term.step) : 0; times <= last; ++times) {
      if (--tries_left_ < 0) return false;
      if (search(k + 1, sum - times * term.step)) return true;
    }
    return false;
  }

  Term terms_[2 * max_rank + 2] = {};  // by falling step, then zeros
  int count_ = 0;
  int tries_left_ = 100'000;  // contrived strides get the benefit of the doubt
};

std::uintptr_t first_byte(const RawArray& array) { return reinterpret_cast<std::uintptr_t>(array.data); }

std::uintptr_t end_byte(const RawArray& array) {
  std::size_t span = 1;
  for (int d = 0; d < array.shape.rank; ++d) span += (array.shape.extent[d] - 1) * array.shape.stride[d];
  return first_byte(array) + span * array.element_bytes;
}

}  // namespace

bool overlap(const RawArray& a, const RawArray& b) {
  if (a.shape.size() == 0 || b.shape.size() == 0) return false;
  if (end_byte(a) <= first_byte(b) || end_byte(b) <= first_byte(a)) return false;

  const std::size_t distance = end_byte(b) - first_byte(a);
  const std::size_t unit = std::gcd(distance, std::gcd(a.element_bytes, b.element_bytes));
  StrideSums sums;
  for (const RawArray* array : {&a, &b}) {
    for (int d = 0; d < array->shape.rank; ++d)
      sums.add(array->shape.stride[d] * array->element_bytes, array->shape.extent[d] - 1);
    sums.add(unit, array->element_bytes / unit - 1);
  }
  return sums.include(distance - unit);
}

}  // namespace weft::impl::linalg
