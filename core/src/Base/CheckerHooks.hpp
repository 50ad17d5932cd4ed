// What the rest of Weft tells Sim's checker, which defines these functions. Other builds compile the calls away.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <weft/Base/Macros.hpp>

// g++ instruments no call of these, so they go to the functions that clang calls in their place.
#if defined(WEFT_SIM_CHECKS) && !defined(__clang__)
extern "C" {
void* memcpy(void*, const void*, std::size_t) noexcept __asm__("__tsan_memcpy");
void* memmove(void*, const void*, std::size_t) noexcept __asm__("__tsan_memmove");
void* memset(void*, int, std::size_t) noexcept __asm__("__tsan_memset");
}
#endif

#ifdef WEFT_SIM_CHECKS
#define WEFT_IMPL_TELL_CHECKER(call) ::weft::impl::sim::call
#else
#define WEFT_IMPL_TELL_CHECKER(call) static_cast<void>(0)
#endif

namespace weft::impl {

struct RawArray;
struct Shape;

namespace sim {

#ifdef WEFT_SIM_CHECKS
inline constexpr bool has_checks = true;
#else
inline constexpr bool has_checks = false;
#endif

struct ElementType {
  enum Kind : std::uint8_t { unknown, integer, floating, compound };

  Kind kind = unknown;
  std::uint16_t alignment = 1;
  std::uint32_t bytes = 1;
  std::uint32_t real_bytes = 0;  // of the real numbers that it is made of, if it is real or complex

  template <class T>
  static constexpr ElementType of() {
    if constexpr (std::is_floating_point_v<T>) return {floating, alignof(T), sizeof(T), sizeof(T)};
    else if constexpr (requires(T z) { requires std::is_floating_point_v<std::remove_cvref_t<decltype(z.imag())>>; })
      return {compound, alignof(T), sizeof(T), sizeof(T) / 2};
    else return {std::is_scalar_v<T> ? integer : compound, alignof(T), sizeof(T)};
  }
};

// The life of a block of an allocator. Weft's own buffers are never named, and only a View's block is shaped.
void block_taken(const void* data, std::size_t bytes);
void block_named(void* data, std::size_t bytes, std::string_view label);
void block_shaped(const void* data, const Shape& shape, ElementType type);
void block_freed(const void* data) noexcept;

// `data` is null if too little scratch was left.
void scratch_taken(const void* data, std::size_t bytes, const Shape& shape, ElementType type);

// Between the two, kernels that this thread launches only move bits, which need not have been written.
void copy_begun() noexcept;
void copy_ended() noexcept;

// Twins are one buffer in a build for the host alone, and two on a GPU.
enum class Twinning : std::uint8_t { mirror, dual_view, dual_view_in_sync };
// Unless they are in sync, `first` has the newer data.
void twins_made(const RawArray& first, const RawArray& second, Twinning how) noexcept;
// Before a deep_copy. A mirror that is copied whole to or from another View of the device's is no longer a twin. If its
// source is, to or from other memory of the host's, the two differ on purpose until one is next written.
void part_twins_if_copied_elsewhere(const RawArray& to, const RawArray& from) noexcept;
// The program gives up their differences.
void twins_reconciled(const void* device_data) noexcept;
// For every allocation, before its block is freed.
void twin_freed(const void* data) noexcept;

// Before a call that only the host can make.
enum class HostCall : std::uint8_t { allocate, launch, fence };
void host_call(HostCall call, std::string_view label);

#ifdef WEFT_SIM_CHECKS
// It is declared const so that it keeps no load inside a loop.
[[gnu::const]] int iteration_begins(std::uint64_t key, bool is_key_of_indices) noexcept;

// Before each call of a kernel's body. Without integer indices, its iterations are not compared with another kernel's.
template <class... Indices>
__attribute__((always_inline)) inline void note_iteration([[maybe_unused]] const Indices&... indices) {
  constexpr bool has_indices = sizeof...(Indices) > 0 && (std::is_integral_v<Indices> && ...);
  std::uint64_t key = 0;
  if constexpr (has_indices) ((key = key * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(indices)), ...);
  // The first keeps the call in the loop, and the second keeps it at all.
  asm volatile("" : "+r"(key));
  asm volatile("" : : "r"(iteration_begins(key, has_indices)));
}
#endif

// Returns `element`, and reports it if it is then touched: programs take the address one past the end. The indices and
// then the extents follow, as size_t. It is declared const so that it keeps no load inside a loop.
[[gnu::const, gnu::cold]] void* suspect_element(const volatile void* element, const volatile void* data,
                                                std::size_t element_bytes, int rank, ...) noexcept;

}  // namespace sim
}  // namespace weft::impl
