// One-sided operations on symmetric memory, from the host or from inside a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Core.hpp>
#include <weft/Distributed/OneSided/Channel.hpp>
#include <weft/Distributed/OneSided/Operands.hpp>
#include <weft/Distributed/Team.hpp>

// The four forms of a transfer: of Views or of `count` elements, by the calling thread or by all of a kernel's team.
// `Extra` keeps or drops the signal.
#define WEFT_IMPL_WITH_SIGNAL(...) __VA_ARGS__,
#define WEFT_IMPL_WITHOUT_SIGNAL(...)
#define WEFT_IMPL_TRANSFER(name, operation, is_blocking, Extra)                                                     \
  template <class Space, class To, class From>                                                                      \
  WEFT_FUNCTION void name(const impl::TeamMember<Space>& member, const To& to, const From& from,                    \
                          Extra(const Signal& signal) int pe) const {                                               \
    transfer<Operation::operation, is_blocking>(member, to, from, Extra(signal) pe);                                \
  }                                                                                                                 \
  template <class To, class From>                                                                                   \
  WEFT_FUNCTION void name(const To& to, const From& from, Extra(const Signal& signal) int pe) const {               \
    transfer<Operation::operation, is_blocking>(impl::dist::Alone(), to, from, Extra(signal) pe);                   \
  }                                                                                                                 \
  template <class Space, class T>                                                                                   \
  WEFT_FUNCTION void name(const impl::TeamMember<Space>& member, T* to, const T* from, std::size_t count,           \
                          Extra(const Signal& signal) int pe) const {                                               \
    name(member, impl::dist::Elements<T>{to, count}, impl::dist::Elements<const T>{from, count}, Extra(signal) pe); \
  }                                                                                                                 \
  template <class T>                                                                                                \
  WEFT_FUNCTION void name(T* to, const T* from, std::size_t count, Extra(const Signal& signal) int pe) const {      \
    name(impl::dist::Elements<T>{to, count}, impl::dist::Elements<const T>{from, count}, Extra(signal) pe);         \
  }

// atomic_NAME, which need not wait, and atomic_fetch_NAME, which returns the old value.
#define WEFT_IMPL_REMOTE_ATOMIC(name, change)                                                   \
  template <class T>                                                                            \
  WEFT_FUNCTION void atomic_##name(T* word, std::type_identity_t<T> operand, int pe) const {    \
    atomic<impl::dist::Change::change, T>(word, operand, T(), pe, false);                       \
  }                                                                                             \
  template <class T>                                                                            \
  WEFT_FUNCTION T atomic_fetch_##name(T* word, std::type_identity_t<T> operand, int pe) const { \
    return atomic<impl::dist::Change::change, T>(word, operand, T(), pe, true);                 \
  }

namespace weft::distributed {

// What `Context::wait_until` and `test` ask of a word.
enum class Compare : std::uint8_t {
  equal,          // `word == value`
  not_equal,      // `word != value`
  greater,        // `word > value`
  greater_equal,  // `word >= value`
  less,           // `word < value`
  less_equal,     // `word <= value`
};

// What a put does to a symmetric word of its target once its data is there.
struct Signal {
  std::uint64_t* word;  // in the caller's own copy of a symmetric View
  std::uint64_t value;  // what is stored or added
  bool adds;            // whether it is added

  // A signal that stores `value` in the target's word atomically, or adds it.
  WEFT_FUNCTION static Signal set(std::uint64_t* word, std::uint64_t value) { return {word, value, false}; }
  WEFT_FUNCTION static Signal add(std::uint64_t* word, std::uint64_t value) { return {word, value, true}; }
};

// A stream of operations on the PEs of a team, ordered and completed apart from those of other contexts. It is a value
// that kernels capture, and that any number of threads may use at once. The host's calls are not ordered with queued
// kernels.
//
// `pe` counts within the team, and memory on that PE is named by the same place in this PE's own copy of a symmetric
// View. With a `member`, all threads and lanes of a kernel's team make the same call and share the work; a transfer
// then has a barrier on each side. A PE out of range, an address outside the heap, a misaligned word or unequal extents
// throw on the host, and fault a GPU kernel.
class Context {
 public:
  // Has a team with no members, and is there to be assigned to.
  Context() = default;

  // Internal: programs get contexts from `default_context` and `create_context`.
  WEFT_FUNCTION Context(const Team& team, impl::dist::ContextId id) : team_(team), channel_{team.impl_tables(), id} {}

  // The team within which `pe` counts.
  WEFT_FUNCTION const Team& team() const { return team_; }

  // This PE's number in the context's team; -1 if it is not a member.
  WEFT_FUNCTION int my_pe() const { return team_.my_pe(); }

  // The number of members of the context's team.
  WEFT_FUNCTION int n_pes() const { return team_.n_pes(); }

  // Copies `from`, on this PE, to the symmetric `to` on `pe`. They are Views of equal extents and any layouts, or
  // pointers followed by a count. On return the source may be changed; the data is there after `quiet`.
  WEFT_IMPL_TRANSFER(put, put, true, WEFT_IMPL_WITHOUT_SIGNAL)

  // As `put`, but the source may be changed only after `quiet`.
  WEFT_IMPL_TRANSFER(put_nbi, put, false, WEFT_IMPL_WITHOUT_SIGNAL)

  // Copies the symmetric `from` on `pe` to `to`, on this PE. They are Views of equal extents and any layouts, or
  // pointers followed by a count. On return the data is there.
  WEFT_IMPL_TRANSFER(get, get, true, WEFT_IMPL_WITHOUT_SIGNAL)

  // As `get`, but the data is there only after `quiet`.
  WEFT_IMPL_TRANSFER(get_nbi, get, false, WEFT_IMPL_WITHOUT_SIGNAL)

  // As `put`, and then applies `signal` to its word on `pe`, where it arrives after the data.
  WEFT_IMPL_TRANSFER(put_signal, put_signal, true, WEFT_IMPL_WITH_SIGNAL)

  // As `put_signal`, but the source may be changed only after `quiet`.
  WEFT_IMPL_TRANSFER(put_signal_nbi, put_signal, false, WEFT_IMPL_WITH_SIGNAL)

  // Writes one element to the symmetric `to` on `pe`. It is there after `quiet`.
  template <class T>
  WEFT_FUNCTION void put_value(T* to, const std::type_identity_t<T> value, int pe) const {
    put(to, &value, 1, pe);
  }

  // Returns one element from the symmetric `from` on `pe`.
  template <class T>
  WEFT_FUNCTION T get_value(const T* from, int pe) const {
    T value{};
    get(&value, from, 1, pe);
    return value;
  }

  // Atomically adds to a symmetric integer or real number of 4 or 8 bytes on `pe`. `atomic_fetch_add` waits for the old
  // value; `atomic_add` is complete after `quiet`. Like every atomic here, it orders nothing else.
  WEFT_IMPL_REMOTE_ATOMIC(add, add)

  // Atomically applies `&=` to a symmetric integer of 4 or 8 bytes on `pe`. Only the `fetch` form waits, for the old
  // value.
  WEFT_IMPL_REMOTE_ATOMIC(and, bit_and)

  // Atomically applies `|=` to a symmetric integer of 4 or 8 bytes on `pe`. Only the `fetch` form waits, for the old
  // value.
  WEFT_IMPL_REMOTE_ATOMIC(or, bit_or)

  // Atomically applies `^=` to a symmetric integer of 4 or 8 bytes on `pe`. Only the `fetch` form waits, for the old
  // value.
  WEFT_IMPL_REMOTE_ATOMIC(xor, bit_xor)

  // Atomically reads a symmetric number of 4 or 8 bytes on `pe`.
  template <class T>
  WEFT_FUNCTION T atomic_load(const T* word, int pe) const {
    return atomic<impl::dist::Change::none, T>(word, T(), T(), pe, true);
  }

  // Atomically writes a symmetric number of 4 or 8 bytes on `pe`. It is there after `quiet`.
  template <class T>
  WEFT_FUNCTION void atomic_store(T* word, std::type_identity_t<T> value, int pe) const {
    atomic<impl::dist::Change::swap, T>(word, value, T(), pe, false);
  }

  // Atomically replaces a symmetric number of 4 or 8 bytes on `pe`, and returns the old value.
  template <class T>
  WEFT_FUNCTION T atomic_exchange(T* word, std::type_identity_t<T> value, int pe) const {
    return atomic<impl::dist::Change::swap, T>(word, value, T(), pe, true);
  }

  // Atomically replaces a symmetric number on `pe` with `desired` if it has the bits of `expected`. Returns the old
  // value.
  template <class T>
  WEFT_FUNCTION T atomic_compare_exchange(T* word, std::type_identity_t<T> expected, std::type_identity_t<T> desired,
                                          int pe) const {
    return atomic<impl::dist::Change::compare_swap, T>(word, desired, expected, pe, true);
  }

  // Waits until this PE's own `word` compares so with `value`, and returns what it saw. Whatever its writer ordered
  // before that write can then be read.
  template <class T>
  WEFT_FUNCTION T wait_until(const T* word, Compare compare, std::type_identity_t<T> value) const {
    channel_.count(Operation::wait_until);
    T seen = peek(word, 0);
    for (unsigned polls = 1; !holds(seen, compare, value); ++polls) seen = peek(word, polls);
    impl::dist::SystemWords::fence();
    return seen;
  }
  template <class Space, class T>
  WEFT_FUNCTION T wait_until(const impl::TeamMember<Space>& member, const T* word, Compare compare,
                             std::type_identity_t<T> value) const {
    T seen{};
    single(PerTeam(member), [&](T& result) { result = wait_until(word, compare, value); }, seen);
    member.team_barrier();
    impl::dist::SystemWords::fence();
    return seen;
  }

  // Whether this PE's own `word` compares so with `value` now. If so, whatever its writer ordered before can be read.
  template <class T>
  WEFT_FUNCTION bool test(const T* word, Compare compare, std::type_identity_t<T> value) const {
    const bool is_so = holds(peek(word, 0), compare, value);
    if (is_so) impl::dist::SystemWords::fence();
    else channel_.serve();
    return is_so;
  }

  // Each PE sees this thread's, or team's, earlier puts and atomics before its later ones.
  template <class Crew = impl::dist::Alone>
  WEFT_FUNCTION void fence(const Crew& member = {}) const {
    if (impl::dist::share_of(member).rank == 0) channel_.count(Operation::fence);
    channel_.fence();
    member.team_barrier();
  }

  // Waits until this thread's, or team's, earlier operations on the context are complete at both ends.
  template <class Crew = impl::dist::Alone>
  WEFT_FUNCTION void quiet(const Crew& member = {}) const {
    impl::dist::once(member, [&] {
      channel_.count(Operation::quiet);
      channel_.quiet();
    });
  }

  // Where that PE's copy is mapped, for the side that can reach its memory; null if the proxy serves it.
  template <class T>
  WEFT_FUNCTION T* address_on(T* symmetric, int pe) const {
    return static_cast<T*>(channel_.mapped(team_.impl_world_pe("address_on", pe), symmetric));
  }

  WEFT_FUNCTION const impl::dist::Channel& impl_channel() const { return channel_; }

 private:
  template <Operation Kind, bool IsBlocking, class Crew, class To, class From>
  WEFT_FUNCTION void transfer(const Crew& crew, const To& to, const From& from, int pe) const {
    constexpr bool is_put = Kind != Operation::get;
    constexpr bool is_valid = impl::dist::can_transfer<To, From>();
    static_assert(is_valid,
                  "weft::distributed: a put or a get takes two Views of one rank and one trivially copyable type, of "
                  "which the destination is not const");
    if constexpr (is_valid) {
      const int target = team_.impl_world_pe(is_put ? "put" : "get", pe);
      const impl::dist::Share share = impl::dist::share_of(crew);
      impl::dist::gather(crew);
      if constexpr (is_put) impl::dist::move_elements(channel_, target, true, IsBlocking, to, from, share);
      else impl::dist::move_elements(channel_, target, false, IsBlocking, from, to, share);
      if (share.rank == 0) channel_.count(Kind, to.size() * sizeof(*to.data()));
      crew.team_barrier();
    }
  }

  template <Operation Kind, bool IsBlocking, class Crew, class To, class From>
  WEFT_FUNCTION void transfer(const Crew& crew, const To& to, const From& from, const Signal& signal, int pe) const {
    using impl::dist::Change;
    const int target = team_.impl_world_pe("put", pe);
    // A bad signal fails before any data has moved.
    channel_.check_alignment(signal.word, sizeof signal.value);
    channel_.mapped(target, signal.word);
    transfer<Kind, IsBlocking>(crew, to, from, pe);
    impl::dist::once(crew, [&] {
      channel_.fence();
      channel_.update(target, signal.word,
                      {signal.adds ? Change::add : Change::swap, sizeof signal.value, signal.value, 0}, false);
    });
  }

  template <impl::dist::Change Asked, class T>
  WEFT_FUNCTION T atomic(const T* word, T operand, T expected, int pe, bool fetches) const {
    using impl::dist::Change;
    constexpr bool is_real = std::is_floating_point_v<T>;
    constexpr bool is_valid = impl::dist::is_remote_word<T> && (!is_real || Asked <= Change::add);
    static_assert(is_valid,
                  "weft::distributed: an atomic takes a number of 4 or 8 bytes, and a bitwise one takes an integer");
    if constexpr (is_valid) {
      const int target = team_.impl_world_pe("an atomic", pe);
      const impl::dist::Update update{is_real && Asked == Change::add ? Change::add_real : Asked, sizeof(T),
                                      impl::to_word(operand), impl::to_word(expected)};
      const auto old = static_cast<impl::word_of_t<T>>(channel_.update(target, word, update, fetches));
      channel_.count(Operation::atomic, sizeof(T));
      return impl::from_word<T>(old);
    } else {
      return operand;
    }
  }

  template <class T>
  WEFT_FUNCTION T peek(const T* word, unsigned polls) const {
    static_assert(impl::dist::is_remote_word<T>, "weft::distributed: wait_until takes a number of 4 or 8 bytes");
    return impl::from_word<T>(static_cast<impl::word_of_t<T>>(channel_.poll(word, sizeof(T), polls)));
  }

  template <class T>
  WEFT_FUNCTION static bool holds(T seen, Compare compare, T value) {
    switch (compare) {
      case Compare::equal: return seen == value;
      case Compare::not_equal: return seen != value;
      case Compare::greater: return seen > value;
      case Compare::greater_equal: return seen >= value;
      case Compare::less: return seen < value;
      default: return seen <= value;
    }
  }

  Team team_;
  impl::dist::Channel channel_;
};

// The world's context that every PE starts with.
[[nodiscard]] inline Context default_context() { return {world(), impl::dist::default_context_id}; }

// A new context on the PEs of `team`, for the host or a kernel. It is not collective, and holds no resource.
[[nodiscard]] WEFT_INLINE_FUNCTION Context create_context(const Team& team) {
  const Context context(team, impl::dist::Channel::new_context(team.impl_tables()));
  context.impl_channel().count(Operation::create_context);
  return context;
}

// One new context for all threads of a kernel's team, which must all make the call. It is not collective over PEs.
template <class Space>
[[nodiscard]] WEFT_FUNCTION Context create_context(const impl::TeamMember<Space>& member, const Team& team) {
  impl::dist::ContextId id = 0;
  single(PerTeam(member), [&](impl::dist::ContextId& made) { made = create_context(team).impl_channel().context; }, id);
  return {team, id};
}

// Waits until the context's operations are complete, as `quiet` does. It is not collective.
WEFT_INLINE_FUNCTION void destroy(const Context& context) {
  context.impl_channel().quiet();
  context.impl_channel().count(Operation::destroy_context);
}

// Completes the operations of a context that a kernel's team shares. All its threads must make the call.
template <class Space>
WEFT_FUNCTION void destroy(const impl::TeamMember<Space>& member, const Context& context) {
  impl::dist::once(member, [&] { destroy(context); });
}

}  // namespace weft::distributed

#undef WEFT_IMPL_REMOTE_ATOMIC
#undef WEFT_IMPL_TRANSFER
#undef WEFT_IMPL_WITH_SIGNAL
#undef WEFT_IMPL_WITHOUT_SIGNAL
