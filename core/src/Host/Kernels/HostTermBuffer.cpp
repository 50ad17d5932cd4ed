// Built without -ffast-math, whatever the rest is built with, so that it needs no as_computed.
#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>
#include <weft/Host/Kernels/HostTermBuffer.hpp>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
#error "weft: HostTermBuffer.cpp must be compiled with -fno-fast-math"
#endif

namespace weft::impl {
namespace {

using Doubles = double __attribute__((vector_size(32)));
using Words = std::uint64_t __attribute__((vector_size(32), may_alias));
using HalfWords = std::int32_t __attribute__((vector_size(32)));

// Vectors go through each step in groups, since one term's steps each wait for the one before.
constexpr int lanes = 4, group = 4, terms_per_group = lanes * group;

// With a step more, their digits still sum within 64 bits.
constexpr int most_uncommitted = 1 << (62 - bin_bits);

// `limit` is the top 32 bits of a magnitude whose other bits are zeros.
template <class T>
[[gnu::always_inline]] inline bool all_are_below(const T* terms, int count, std::int32_t limit) {
  constexpr std::uint64_t top_bits = sizeof(T) == 8 ? 0x7FFFFFFF00000000 : 0x7FFFFFFF7FFFFFFF;
  HalfWords largest = {};
  for (const T* next = terms; next != terms + count; next += sizeof(Words) / sizeof(T)) {
    const auto tops = reinterpret_cast<HalfWords>(*reinterpret_cast<const Words*>(next) & top_bits);
    largest = tops > largest ? tops : largest;
  }
  const auto beyond = reinterpret_cast<Words>(largest >= limit);
  return (beyond[0] | beyond[1] | beyond[2] | beyond[3]) == 0;
}

// Takes the steps of BinnedSum::add, or none if a term is not below the limit. `count` is a multiple of a group.
template <class T>
[[gnu::always_inline]] inline bool try_split(const T* terms, int count, std::int32_t limit, double scale,
                                             LaneTotals& totals) {
  if (!all_are_below(terms, count, limit)) return false;
  constexpr int bins = BinnedSum<T>::bins;
  Words sums[bins] = {};
  for (const T* next = terms; next != terms + count; next += terms_per_group) {
    Doubles rest[group], high[group], shift[group], low[group];
    for (std::ptrdiff_t v = 0; v < group; ++v)
      rest[v] = Doubles{next[lanes * v], next[lanes * v + 1], next[lanes * v + 2], next[lanes * v + 3]} * scale;
    WEFT_IMPL_HOST_UNROLL(2)
    for (int k = 0; k < bins; k += 2) {
      for (int v = 0; v < group; ++v) high[v] = rest[v] + bin_rounder(k);
      for (int v = 0; v < group; ++v) shift[v] = bin_rounder(k) + bin_rounder(k + 1) - high[v];
      for (const Doubles& each : high) sums[k] += reinterpret_cast<Words>(each);
      for (int v = 0; v < group; ++v) low[v] = rest[v] + shift[v];
      for (const Doubles& each : low) sums[k + 1] += reinterpret_cast<Words>(each);
      for (int v = 0; v < group; ++v) rest[v] -= low[v] - shift[v];
    }
  }
  for (int k = 0; k < bins; ++k) *reinterpret_cast<Words*>(totals.rounded[k]) += sums[k];
  return true;
}

#if defined(__x86_64__) && !defined(__AVX2__)
template <class T>
[[gnu::target("avx2,fma")]] bool try_split_with_avx2(const T* terms, int count, std::int32_t limit, double scale,
                                                     LaneTotals& totals) {
  return try_split(terms, count, limit, scale, totals);
}
#endif

// The bits are the same with any instructions, so a build for every x86-64 takes wider ones where it finds them.
template <class T>
[[gnu::always_inline]] inline bool try_split_fastest(const T* terms, int count, std::int32_t limit, double scale,
                                                     LaneTotals& totals) {
#if defined(__x86_64__) && !defined(__AVX2__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return try_split_with_avx2(terms, count, limit, scale, totals);
#endif
  return try_split(terms, count, limit, scale, totals);
}

}  // namespace

template <class T>
void TermBuffer<T>::commit() {
  const auto count = static_cast<std::uint64_t>(std::exchange(uncommitted_, 0));
  if (count == 0) return;
  for (int k = 0; k < Sum::bins; ++k) {
    const std::uint64_t rounded = std::reduce(totals_.rounded[k], totals_.rounded[k] + lanes);
    sum_.totals_[k] += static_cast<std::int64_t>(rounded - count * std::bit_cast<std::uint64_t>(bin_rounder(k)));
  }
  totals_ = {};
}

template <class T>
[[gnu::always_inline]] inline void TermBuffer<T>::add_terms(const T* terms, int count) {
  if (sum_.reaches_subnormals() || !try_split_fastest(terms, count, sum_.limit_top(), sum_.scale(), totals_))
      [[unlikely]]
    return add_unusual_terms(terms, count);
  uncommitted_ += count;
  if (uncommitted_ >= most_uncommitted) commit();
}

// They may move the window, or need what only BinnedSum::add does.
template <class T>
void TermBuffer<T>::add_unusual_terms(const T* terms, int count) {
  typename Sum::Bits largest = 0, subnormals = 0;
  for (int i = 0; i < count; ++i) {
    const auto magnitude = std::bit_cast<typename Sum::Bits>(terms[i]) & ~Sum::sign_bit;
    largest = std::max(largest, magnitude);
    subnormals += Sum::is_subnormal(magnitude) ? 1 : 0;
  }
  if (largest == 0) return;
  commit();
  if (largest >= Sum::infinity || subnormals > 0)
    return static_cast<void>(std::for_each(terms, terms + count, [this](T term) { sum_.add(term); }));
  sum_.raise_to(Sum::bin_of(largest));
  try_split_fastest(terms, count, sum_.limit_top(), sum_.scale(), totals_);
  uncommitted_ = count;
}

template <class T>
void TermBuffer<T>::make_room_at(unsigned half) {
  if (std::exchange(other_half_is_full_, true)) add_terms(terms_ + half, step);
}

template <class T>
void TermBuffer<T>::add_the_rest() {
  static_assert(step % terms_per_group == 0);
  T* const half = terms_ + next_ / step * step;
  if (other_half_is_full_) make_room_at(step - next_ / step * step);
  const auto count = static_cast<int>(next_ % step);
  const int padded = round_up(count, terms_per_group);
  std::fill(half + count, half + padded, T(0));
  add_terms(half, padded);
  commit();
}

template void TermBuffer<float>::make_room_at(unsigned);
template void TermBuffer<double>::make_room_at(unsigned);
template void TermBuffer<float>::add_the_rest();
template void TermBuffer<double>::add_the_rest();

}  // namespace weft::impl
