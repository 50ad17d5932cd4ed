// Small integers that no two threads hold at once, with which a kernel indexes a pool of buffers.
#pragma once

#include <cstdint>
#include <weft/Dispatch/TeamMember.hpp>

namespace weft {

// Who cannot hold the same token at once: the users of this object and its copies, or of any Global one on the device.
enum class UniqueTokenScope : std::uint8_t { Instance, Global };

template <class Space = DefaultExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class UniqueToken {
 public:
  using execution_space = Space;
  using size_type = std::int32_t;

  // As many as threads can run at once; on the host, two for each.
  explicit UniqueToken(const Space& space = Space()) : UniqueToken(space, impl::automatic) {}

  explicit UniqueToken(size_type size, const Space& space = Space())
    requires(Scope == UniqueTokenScope::Instance)
      : UniqueToken(space, impl::checked_token_count(size)) {}

  WEFT_FUNCTION size_type size() const { return tokens_.size(); }

  // In a kernel: waits for a free token. What its last holder wrote is visible.
  WEFT_FUNCTION size_type acquire() const { return tokens_.acquire(); }
  WEFT_FUNCTION void release(size_type token) const { tokens_.release(token); }

 private:
  UniqueToken(const Space& space, int size)
      : tokens_((impl::require_running("the creation of a UniqueToken"), space.impl_internal()), size,
                Scope == UniqueTokenScope::Global) {}

  typename impl::Executor<Space>::Tokens tokens_;
};

// Holds a token for as long as it exists.
template <class Space = DefaultExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class AcquireUniqueToken {
 public:
  using exec_space = Space;
  using token_type = UniqueToken<Space, Scope>;
  using size_type = typename token_type::size_type;

  WEFT_FUNCTION explicit AcquireUniqueToken(const token_type& tokens) : tokens_(tokens), value_(tokens.acquire()) {}
  AcquireUniqueToken(const AcquireUniqueToken&) = delete;
  AcquireUniqueToken& operator=(const AcquireUniqueToken&) = delete;
  WEFT_FUNCTION ~AcquireUniqueToken() { tokens_.release(value_); }

  WEFT_FUNCTION size_type value() const { return value_; }

 private:
  token_type tokens_;
  size_type value_;
};

// The same, with one token for a team, all of whose threads must make and destroy it.
template <class Policy>
class AcquireTeamUniqueToken {
 public:
  using exec_space = typename Policy::execution_space;
  using token_type = UniqueToken<exec_space>;
  using size_type = typename token_type::size_type;
  using team_member_type = typename Policy::member_type;

  WEFT_FUNCTION AcquireTeamUniqueToken(const token_type& tokens, const team_member_type& team)
      : tokens_(tokens), team_(team) {
    single(PerTeam(team_), [this](size_type& token) { token = tokens_.acquire(); }, value_);
  }
  AcquireTeamUniqueToken(const AcquireTeamUniqueToken&) = delete;
  AcquireTeamUniqueToken& operator=(const AcquireTeamUniqueToken&) = delete;
  WEFT_FUNCTION ~AcquireTeamUniqueToken() {
    team_.impl_team().barrier_in_destructor();
    single(PerTeam(team_), [this] { tokens_.release(value_); });
  }

  WEFT_FUNCTION size_type value() const { return value_; }
  // Of scratch that it needs.
  static constexpr std::size_t shmem_size() { return 0; }

 private:
  token_type tokens_;
  team_member_type team_;
  size_type value_ = 0;
};

}  // namespace weft
