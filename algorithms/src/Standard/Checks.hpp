// The checks that the algorithms make of sizes, on the host or in a team. All come before anything is written.
#pragma once

#include <string_view>
#include <weft/Algorithms/Standard/Sequences.hpp>

namespace weft::impl::algo {

// Which call an error is about. A team has no label.
struct Caller {
  const char* algorithm;
  const std::string_view* label;
};

// A null owner stands for iterators.
[[noreturn]] void throw_too_short(const Caller& caller, const ViewOwner* owner, Size size, Size needed,
                                  const ViewOwner* source);
[[noreturn]] void throw_negative(const Caller& caller, const char* quantity, Size value);

// `source` is the View that asks for so many elements, if one does.
template <class Iterator>
WEFT_FUNCTION void require_size(const Caller& caller, const Operand<Iterator>& operand, Size needed,
                                [[maybe_unused]] const ViewOwner* source = nullptr) {
  if (operand.size < needed)
    WEFT_IMPL_FAIL(throw_too_short(caller, operand.owner, operand.size, needed, source),
                   "%s: a range has %lld elements, but %lld are needed\n", caller.algorithm,
                   static_cast<long long>(operand.size), static_cast<long long>(needed));
}

template <class To, class From>
WEFT_FUNCTION void require_room(const Caller& caller, const Operand<To>& to, const Operand<From>& from) {
  algo::require_size(caller, to, from.size, from.owner);
}

WEFT_INLINE_FUNCTION void require_not_negative(const Caller& caller, const char* quantity, Size value) {
  if (value < 0)
    WEFT_IMPL_FAIL(throw_negative(caller, quantity, value), "%s: %s is %lld, but must not be negative\n",
                   caller.algorithm, quantity, static_cast<long long>(value));
}

}  // namespace weft::impl::algo
