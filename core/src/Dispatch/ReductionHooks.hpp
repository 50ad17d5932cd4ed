// The optional init, join and final members of a functor or a reducer, with or without a work tag.
#pragma once

#include <type_traits>
#include <weft/Base/Macros.hpp>
#include <weft/Dispatch/Body.hpp>

namespace weft::impl {

struct AnyLvalue {
  template <class T>
  WEFT_FUNCTION operator T&() const;
};

struct ToAnyTeam {
  template <class Member, class = typename Member::team_handle>
  WEFT_FUNCTION operator Member() const;
};

template <class Functor, class... Indices>
inline constexpr bool accumulates_after = decltype(IndexProbe<void, Indices...>::of(
    static_cast<const Functor*>(nullptr), static_cast<AnyLvalue*>(nullptr)))::value;

// Whether the functor is also a reduction or a scan with no tag.
template <class Functor>
concept HasUntaggedKernel =
    accumulates_after<Functor, int> || accumulates_after<Functor, ToAnyTeam> || accumulates_after<Functor, int, int> ||
    accumulates_after<Functor, int, int, int> || accumulates_after<Functor, int, int, int, int> ||
    accumulates_after<Functor, int, int, int, int, int> || accumulates_after<Functor, int, int, int, int, int, int> ||
    requires(const Functor& functor, AnyLvalue value) { functor({0}, value, true); };

// Each gives `has_NAME<Owner, Tag, Arguments...>` and `call_NAME<Tag>(owner, arguments...)`, which prefer the tagged
// form. Under a tag the untagged form counts only if the functor has no untagged kernel that it may be meant for.
#define WEFT_IMPL_HOOK(name)                                                                                           \
  template <class Owner, class Tag, class... Arguments>                                                                \
  inline constexpr bool has_tagged_##name =                                                                            \
      requires(Owner& owner, Arguments&&... arguments) { owner.name(Tag(), static_cast<Arguments&&>(arguments)...); }; \
  template <class Owner, class Tag, class... Arguments>                                                                \
  inline constexpr bool has_##name =                                                                                   \
      has_tagged_##name<Owner, Tag, Arguments...> || requires(Owner& owner, Arguments&&... arguments) {                \
        owner.name(static_cast<Arguments&&>(arguments)...);                                                            \
        requires std::is_void_v<Tag> || !HasUntaggedKernel<std::remove_const_t<Owner>>;                                \
      };                                                                                                               \
  template <class Tag, class Owner, class... Arguments>                                                                \
  WEFT_FORCEINLINE_FUNCTION void call_##name(const Owner& owner, Arguments&... arguments) {                            \
    if constexpr (has_tagged_##name<const Owner, Tag, Arguments&...>) owner.name(Tag(), arguments...);                 \
    else owner.name(arguments...);                                                                                     \
  }

WEFT_IMPL_HOOK(init)
WEFT_IMPL_HOOK(join)
WEFT_IMPL_HOOK(final)

#undef WEFT_IMPL_HOOK

// An init that also takes a temporary cannot set the value: it is some other member of that name.
template <class Owner, class Tag, class T>
inline constexpr bool initializes =
    has_tagged_init<Owner, Tag, T&> ? !has_tagged_init<Owner, Tag, T>
                                    : has_init<Owner, Tag, T&> && !has_init<Owner, void, T>;

// Whether there is a join of any type for this tag. Under a work tag an untagged one does not count: it may serve
// another of the functor's kernels.
template <class Owner, class Tag>
inline constexpr bool has_some_join = has_tagged_join<Owner, Tag, AnyLvalue, AnyLvalue>;
template <class Owner>
inline constexpr bool has_some_join<Owner, void> = has_join<Owner, void, AnyLvalue, AnyLvalue>;

// A join that the user meant for `T`, but that would be passed over or would have no effect.
template <class Owner, class Tag, class T>
constexpr bool has_near_miss_join() {
  if constexpr (has_join<const Owner, Tag, T&, const T&>) {
    if constexpr (std::is_void_v<Tag>)
      return requires(const Owner& owner, T v) { owner.join({static_cast<T&&>(v)}, v); };
    else return requires(const Owner& owner, T v) { owner.join(Tag(), {static_cast<T&&>(v)}, v); };
  } else if constexpr (has_join<Owner, Tag, T&, T&>) {
    return true;
  } else {
    return has_some_join<Owner, Tag>;
  }
}

// An init or a final that takes `T&` but is not const. Other signatures are common in unrelated members.
template <class Owner, class Tag, class T>
inline constexpr bool has_non_const_hook =
    (initializes<Owner, Tag, T> && !initializes<const Owner, Tag, T>) ||
    (has_final<Owner, Tag, T&> && !has_final<const Owner, Tag, T&> && !has_final<Owner, Tag, T>);

// Gives one sentence, and false, if `Reduction` would not do what the user meant.
template <class Reduction, class Functor>
constexpr bool check_hooks() {
  using Tag = typename Reduction::hook_tag;
  using T = typename Reduction::value_type;
  using Owner = typename Reduction::template Owner<Functor>;
  constexpr bool near_miss = has_near_miss_join<Owner, Tag, T>();
  constexpr bool joins = has_join<const Owner, Tag, T&, const T&> || requires(T& into, const T& from) { into += from; };
  static_assert(!near_miss, "weft: join must be declared as void join(value_type& into, const value_type& from) const");
  static_assert(near_miss || joins,
                "weft: the value type has no operator+=, so pass a reducer or give the functor a join");
  static_assert(!has_non_const_hook<Owner, Tag, T>, "weft: init and final must be const member functions");
  return !near_miss && joins;
}

}  // namespace weft::impl
