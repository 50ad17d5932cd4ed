#pragma once

namespace weft {

// Plain integer flags, because programs combine them in enums of their own.
enum MemoryTraitsFlags : unsigned {  // NOLINT(performance-enum-size)
  Unmanaged = 1,
  RandomAccess = 2,
  Atomic = 4,
  Restrict = 8,
  Aligned = 16,
};

template <unsigned Flags = 0>
struct MemoryTraits {
  using memory_traits = MemoryTraits;
  static constexpr unsigned impl_value = Flags;

  static constexpr bool is_unmanaged = (Flags & Unmanaged) != 0;
  static constexpr bool is_random_access = (Flags & RandomAccess) != 0;
  static constexpr bool is_atomic = (Flags & Atomic) != 0;
  static constexpr bool is_restrict = (Flags & Restrict) != 0;
  static constexpr bool is_aligned = (Flags & Aligned) != 0;
};

using MemoryManaged = MemoryTraits<>;
using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<RandomAccess>;

}  // namespace weft
