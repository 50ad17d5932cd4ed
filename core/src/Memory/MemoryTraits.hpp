// The property of a View that says how it owns and accesses its elements.
#pragma once

namespace weft {

// The flags of `MemoryTraits`, to be joined with `|`. They are plain integers, so that a program's enums can hold them.
enum MemoryTraitsFlags : unsigned {  // NOLINT(performance-enum-size)
  Unmanaged = 1,                     // The View never owns its elements, and cannot allocate.
  RandomAccess = 2,                  // Accepted, with no effect.
  Atomic = 4,                        // Every access to an element is atomic.
  Restrict = 8,                      // Accepted, with no effect.
  Aligned = 16,                      // Accepted, with no effect. A subview drops it.
};

// A template argument of a View: a set of `MemoryTraitsFlags`.
template <unsigned Flags = 0>
struct MemoryTraits {
  using memory_traits = MemoryTraits;  // Marks the type as memory traits.
  static constexpr unsigned impl_value = Flags;

  // Whether `Flags` has the flag of this name.
  static constexpr bool is_unmanaged = (Flags & Unmanaged) != 0;
  static constexpr bool is_random_access = (Flags & RandomAccess) != 0;
  static constexpr bool is_atomic = (Flags & Atomic) != 0;
  static constexpr bool is_restrict = (Flags & Restrict) != 0;
  static constexpr bool is_aligned = (Flags & Aligned) != 0;
};

// No flags: the default of a View.
using MemoryManaged = MemoryTraits<>;
// The traits that have only the flag of this name.
using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<RandomAccess>;

}  // namespace weft
