#pragma once

#include <weft/Base/SharedHandle.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

struct HostCrew;
struct JobProgress;

// A thread, as the tokens see it. Its address tells it from the others.
struct TokenUser {
  const HostCrew* crew = nullptr;  // while it is in a team of several
  int kernels = 0;                 // that it is inside
  int taken_in_kernel = 0;         // and not given back by itself
};
extern constinit thread_local TokenUser this_token_user;

// Surrounds a thread's share of a kernel, and settles the tokens that the share leaves held.
class TokenScope {
 public:
  explicit TokenScope(const JobProgress& progress) : progress_(progress), outer_crew_(this_token_user.crew) {
    ++this_token_user.kernels;
  }
  TokenScope(const TokenScope&) = delete;
  TokenScope& operator=(const TokenScope&) = delete;
  ~TokenScope() {
    this_token_user.crew = outer_crew_;
    if (--this_token_user.kernels == 0 && this_token_user.taken_in_kernel != 0) [[unlikely]]
      settle();
  }

 private:
  // If the kernel has failed they are freed. Otherwise they stay held, by no thread.
  void settle() const noexcept;

  const JobProgress& progress_;
  const HostCrew* outer_crew_;
};

// The tokens of a UniqueToken on the host. A size of `automatic` lets every thread hold two.
class HostTokens {
 public:
  struct Table;

  HostTokens(Internal& instance, int size, bool is_global);

  WEFT_FUNCTION int size() const { return size_; }

  // Throws if no token can ever become free.
  WEFT_FUNCTION int acquire() const {
#ifdef WEFT_IMPL_DEVICE_PASS
    return 0;
#else
    return take();
#endif
  }

  WEFT_FUNCTION void release([[maybe_unused]] int token) const {
#ifndef WEFT_IMPL_DEVICE_PASS
    give_back(token);
#endif
  }

 private:
  int take() const;
  void give_back(int token) const;

  SharedHandle table_;
  int size_;
};

}  // namespace weft::impl
