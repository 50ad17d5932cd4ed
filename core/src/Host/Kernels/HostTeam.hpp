// The Team of the CPU back ends: see Dispatch/TeamMember.hpp. A thread has one lane, and the compiler vectorises its
// loops. A kernel's body is compiled for a GPU too, where these functions are never called.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Dispatch/TeamMember.hpp>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Internal/HostTokens.hpp>
#include <weft/Host/Kernels/HostAccumulators.hpp>
#include <weft/Host/Kernels/HostTermBuffer.hpp>

namespace weft::impl {

// Where the threads that run one team after another meet.
struct alignas(cache_line) HostCrew {
  const JobProgress* progress;
  const void** posted;  // one per thread
  int size;
  int arrived = 0;
  std::uint64_t meetings = 0;
  unsigned is_writing = 0;

  // Held by one of the crew at a time.
  class Turn {
   public:
    explicit Turn(HostCrew& crew);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { __atomic_store_n(&crew_.is_writing, 0U, __ATOMIC_RELEASE); }

   private:
    HostCrew& crew_;
  };

  // Throws if another thread of the job has.
  void meet();
  void meet_unless_unwinding() noexcept;

 private:
  bool try_to_meet();
};

// A meeting costs far more than a jump. Marking it unlikely keeps an accumulator in a register, though it is live
// across the call.
class HostTeam {
 public:
  static constexpr bool interleaves = false;

  HostTeam() = default;
  // For the calling thread.
  HostTeam(HostCrew& crew, int rank) : crew_(&crew), rank_(rank), size_(crew.size) { this_token_user.crew = &crew; }

  template <TeamLevel Level>
  WEFT_FORCEINLINE_FUNCTION int rank() const {
    return Level == TeamLevel::lanes ? 0 : rank_;
  }
  template <TeamLevel Level>
  WEFT_FORCEINLINE_FUNCTION int size() const {
    return Level == TeamLevel::lanes ? 1 : size_;
  }

  WEFT_FORCEINLINE_FUNCTION void barrier() const {
#ifndef WEFT_IMPL_DEVICE_PASS
    if (size_ > 1) [[unlikely]]
      crew_->meet();
#endif
  }
  WEFT_FORCEINLINE_FUNCTION void barrier_in_destructor() const {
#ifndef WEFT_IMPL_DEVICE_PASS
    if (size_ > 1) [[unlikely]]
      crew_->meet_unless_unwinding();
#endif
  }
  WEFT_FORCEINLINE_FUNCTION void sync_lanes() const {}

  template <TeamLevel Level, class Write>
  WEFT_FORCEINLINE_FUNCTION void in_turn(const Write& write) const {
    if (size<Level>() == 1) [[likely]]
      return write();
#ifndef WEFT_IMPL_DEVICE_PASS
    const HostCrew::Turn turn(*crew_);
    write();
#endif
  }

  template <TeamLevel Level, class Index, class Each>
  WEFT_FORCEINLINE_FUNCTION void for_each(Index begin, Index end, const Each& each) const {
    const Run<Index> mine = run_of(begin, end, rank<Level>(), size<Level>());
    for (Index i = mine.begin; i < mine.end; ++i) each(i);
  }

  template <TeamLevel Level, class Index, class T, class Join, class Add>
  WEFT_FORCEINLINE_FUNCTION void accumulate(Index begin, Index end, T& value, [[maybe_unused]] const Join& join,
                                            const Add& add) const {
    Run<Index> mine = run_of(begin, end, rank<Level>(), size<Level>());
    // A loop over threads tends to hold other loops, and a short one would not repay the joins.
    if constexpr (Level != TeamLevel::threads && std::is_floating_point_v<T>) {
      if (mine.begin < mine.end && steps_between(mine.begin, mine.end) >= 8 * Accumulators<T>::width) [[unlikely]] {
        Accumulators<T> several(value);
        mine.begin = several.add_most(mine.begin, mine.end, add);
        for (const T& lane : several.lanes) join(&value, &lane);
      }
    }
    if constexpr (is_binned_sum<T>) {
      TermBuffer terms(value);
      terms.add_span(mine.begin, mine.end, add);
      terms.flush();
    } else {
      // A row of a sparse matrix is a few turns of a few instructions, whose speed otherwise depends on where they lie.
      WEFT_IMPL_GCC_UNROLL(2)
      for (Index i = mine.begin; i < mine.end; ++i) add(i, &value);
    }
  }

  template <TeamLevel Level, class T, class Join, class Use>
  WEFT_FORCEINLINE_FUNCTION void all_reduce(const T& value, const Join& join, const Use& use) const {
    if (size<Level>() == 1) [[likely]]
      return use(value);
    with_everyones(value, [&] {
      T total = posted<T>(0);
      for (int other = 1; other < size_; ++other) {
        WEFT_IMPL_GCC_KEEP_APART();
        join(&total, &posted<T>(other));
      }
      in_turn<Level>([&] { use(total); });
    });
  }

  template <TeamLevel Level, class T, class Join, class Use>
  WEFT_FORCEINLINE_FUNCTION void scan(const T& value, const T& identity, const Join& join, const Use& use) const {
    if (size<Level>() == 1) [[likely]]
      return use(identity, T(value));
    with_everyones(value, [&] {
      T before = identity;
      T total = identity;
      for (int other = 0; other < size_; ++other) {
        if (other == rank_) before = total;
        join(&total, &posted<T>(other));
      }
      in_turn<Level>([&] { use(before, total); });
    });
  }

  template <TeamLevel Level, class T>
  WEFT_FORCEINLINE_FUNCTION void broadcast(T& value, int source) const {
    if (size<Level>() == 1) [[likely]]
      return;
    const auto take = [&] {
      if (rank_ != source) value = posted<T>(source);
    };
    if (rank_ == source) with_everyones(value, take);
    else with_everyones(source, take);
  }

 private:
  // Posting a copy lets the original stay in a register, and be overwritten meanwhile.
  template <class T, class Read>
  WEFT_FORCEINLINE_FUNCTION void with_everyones(T copy, const Read& read) const {
    crew_->posted[rank_] = &copy;
    barrier();
    read();
    barrier();
    crew_->posted[rank_] = nullptr;
  }

  template <class T>
  WEFT_FORCEINLINE_FUNCTION const T& posted(int rank) const {
    return *static_cast<const T*>(crew_->posted[rank]);
  }

  HostCrew* crew_ = nullptr;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace weft::impl
