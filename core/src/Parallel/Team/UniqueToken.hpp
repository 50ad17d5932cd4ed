// Small integers that no two threads hold at once, with which a kernel indexes a pool of buffers.
#pragma once

#include <cstdint>
#include <weft/Dispatch/TeamMember.hpp>

namespace weft {

// Who cannot hold the same token at once.
enum class UniqueTokenScope : std::uint8_t {
  Instance,  // The users of one `UniqueToken` and its copies.
  Global     // The users of any `Global` one of that back end and device.
};

// Hands out integers below `size()` that no two threads hold at once, with which a kernel indexes a pool of buffers. It
// is made on the host; its copies share the tokens.
template <class Space = DefaultExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class UniqueToken {
 public:
  // The space whose kernels take the tokens.
  using execution_space = Space;
  // The type of a token, and of their number.
  using size_type = std::int32_t;

  // As many tokens as threads can run at once on `space`; on the host, two for each.
  explicit UniqueToken(const Space& space = Space()) : UniqueToken(space, impl::automatic) {}

  // Exactly `size` tokens, for the scope `Instance` only. Throws if that is less than 1.
  explicit UniqueToken(size_type size, const Space& space = Space())
    requires(Scope == UniqueTokenScope::Instance)
      : UniqueToken(space, impl::checked_token_count(size)) {}

  // The number of tokens: each is from 0 to below this.
  WEFT_FUNCTION size_type size() const { return tokens_.size(); }

  // In a kernel: waits for a free token, and takes it. What its last holder wrote is visible. On the host it throws if
  // no token can ever come; on CUDA and HIP such a wait does not end.
  WEFT_FUNCTION size_type acquire() const { return tokens_.acquire(); }
  // In a kernel: gives back a token that `acquire` returned. Every token must be given back.
  WEFT_FUNCTION void release(size_type token) const { tokens_.release(token); }

 private:
  UniqueToken(const Space& space, int size)
      : tokens_((impl::require_running("the creation of a UniqueToken"), space.impl_internal()), size,
                Scope == UniqueTokenScope::Global) {}

  typename impl::Executor<Space>::Tokens tokens_;
};

// In a kernel, holds a token of a `UniqueToken` for as long as it exists.
template <class Space = DefaultExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class AcquireUniqueToken {
 public:
  // The space whose kernels take the tokens.
  using exec_space = Space;
  // The set that the token comes from.
  using token_type = UniqueToken<Space, Scope>;
  // The type of a token.
  using size_type = typename token_type::size_type;

  // Waits for a free token, as `UniqueToken::acquire` does.
  WEFT_FUNCTION explicit AcquireUniqueToken(const token_type& tokens) : tokens_(tokens), value_(tokens.acquire()) {}
  // It cannot be copied, since a token has one holder.
  AcquireUniqueToken(const AcquireUniqueToken&) = delete;
  AcquireUniqueToken& operator=(const AcquireUniqueToken&) = delete;
  // Releases the token.
  WEFT_FUNCTION ~AcquireUniqueToken() { tokens_.release(value_); }

  // The token that it holds.
  WEFT_FUNCTION size_type value() const { return value_; }

 private:
  token_type tokens_;
  size_type value_;
};

// In a kernel of the `TeamPolicy` `Policy`, holds one token for a whole team, all of whose threads must make and
// destroy it.
template <class Policy>
class AcquireTeamUniqueToken {
 public:
  // The space whose kernels take the tokens.
  using exec_space = typename Policy::execution_space;
  // The set that the token comes from.
  using token_type = UniqueToken<exec_space>;
  // The type of a token.
  using size_type = typename token_type::size_type;
  // The argument of the kernel's body.
  using team_member_type = typename Policy::member_type;

  // One thread waits for a free token, and every thread gets it.
  WEFT_FUNCTION AcquireTeamUniqueToken(const token_type& tokens, const team_member_type& team)
      : tokens_(tokens), team_(team) {
    single(PerTeam(team_), [this](size_type& token) { token = tokens_.acquire(); }, value_);
  }
  // It cannot be copied, since a token has one holder.
  AcquireTeamUniqueToken(const AcquireTeamUniqueToken&) = delete;
  AcquireTeamUniqueToken& operator=(const AcquireTeamUniqueToken&) = delete;
  // Waits for the whole team, and releases the token.
  WEFT_FUNCTION ~AcquireTeamUniqueToken() {
    team_.impl_team().barrier_in_destructor();
    single(PerTeam(team_), [this] { tokens_.release(value_); });
  }

  // The token, which is the same for every thread of the team.
  WEFT_FUNCTION size_type value() const { return value_; }
  // The bytes of scratch that it needs, which are none.
  static constexpr std::size_t shmem_size() { return 0; }

 private:
  token_type tokens_;
  team_member_type team_;
  size_type value_ = 0;
};

}  // namespace weft
