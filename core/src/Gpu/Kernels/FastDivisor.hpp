#pragma once

#include <cstdint>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// Division by one multiplication and a shift. Exact when the dividend and the divisor are below 2^31.
class FastDivisor {
 public:
  FastDivisor() = default;
  explicit FastDivisor(std::uint32_t divisor)
      : divisor_(divisor),
        shift_(divisor == 1 ? 31 : 63 - __builtin_clz(divisor - 1)),
        multiplier_(static_cast<std::uint32_t>(((std::uint64_t{1} << shift_) + divisor - 1) / divisor)) {}

  WEFT_FUNCTION std::uint32_t divisor() const { return divisor_; }

  // Returns the remainder, and leaves the quotient in `value`.
  WEFT_FUNCTION std::uint32_t take_digit(std::uint32_t& value) const {
    const auto quotient = static_cast<std::uint32_t>(std::uint64_t{value} * multiplier_ >> shift_);
    const std::uint32_t remainder = value - quotient * divisor_;
    value = quotient;
    return remainder;
  }

 private:
  std::uint32_t divisor_ = 1;
  int shift_ = 31;
  std::uint32_t multiplier_ = 1U << 31;
};

}  // namespace weft::impl
