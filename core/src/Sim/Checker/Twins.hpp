// Finds forgotten copies. A View and its create_mirror_view, or a DualView's sides, are one buffer in a build for the
// host; so a read is wrong if the other side was written later, and has another value.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <vector>
#include <weft/Sim/Checker/Array.hpp>
#include <weft/Sim/Checker/Watch.hpp>

namespace weft::impl::sim {

class Twins {
 public:
  static constexpr std::size_t most_units = std::size_t{1} << 24;
  enum Side : std::uint8_t { host, device };

  // The two have equal sizes, shapes and types.
  Twins(const ArrayFacts& on_host, const ArrayFacts& on_device, bool of_dual_view);

  const ArrayFacts& array(Side side) const { return arrays_[side]; }
  bool is_of_dual_view() const { return is_of_dual_view_; }
  bool has_host_written() const { return has_host_written_; }

  void check_on_device(const ThreadWatch& thread, const Access& access);
  void check_on_host(const Access& access);
  // Before it is made. `work` is 0 for the host's.
  void note_write(Side side, Address address, std::size_t bytes, WorkNumber work);
  // That part of the side, or all of both, is taken to agree with the other.
  void reconcile(Side side, Address address, std::size_t bytes);
  void reconcile() { reconcile(host, arrays_[host].data, arrays_[host].bytes); }

  // The host's side is being freed. Returns whether it has values that the device never got, whose reads are still
  // reported.
  bool outlive_host();
  // Neither side is looked at again.
  void end();

 private:
  // For a unit, which is a number or up to 4 bytes of a struct: 0 if the sides agree. Else the low byte says who wrote
  // last, and the rest is a digest of the older value. Code that is not instrumented, such as MPI, changes no mark; so
  // a side is stale only while all its older values have their digests.
  using Mark = std::uint32_t;
  static constexpr Mark writer_bits = 0xFF, host_writer = 1;
  enum class Life : std::uint8_t { both, device_only, ended };

  struct Units {
    std::size_t first, end;
  };

  static Side newer_side(Mark mark) { return (mark & writer_bits) == host_writer ? host : device; }
  static Side other(Side side) { return side == host ? device : host; }
  Units units_at(Side side, Address address, std::size_t bytes) const;
  const unsigned char* value_of(Side side, std::size_t unit) const;
  Mark mark_of(std::size_t unit) const { return __atomic_load_n(&marks_[unit], __ATOMIC_RELAXED); }
  void set_mark(std::size_t unit, Mark mark) { __atomic_store_n(&marks_[unit], mark, __ATOMIC_RELAXED); }
  void check_read(Side side, const Access& access, const ThreadWatch* thread);

  // The rest need the lock.
  Mark digest_of(Side side, std::size_t unit) const;
  Mark writer_for(WorkNumber work);
  bool is_older(Side side, std::size_t unit) const { return mark_of(unit) != 0 && newer_side(mark_of(unit)) != side; }
  bool is_stale(Side side, std::size_t unit);
  bool was_written_unseen(Side side) const;
  [[noreturn]] void report_stale(Side side, std::size_t unit, const Access& access, const ThreadWatch* thread) const;

  ArrayFacts arrays_[2];
  bool is_of_dual_view_;
  std::size_t unit_bytes_, count_;
  std::unique_ptr<Mark[], decltype(&std::free)> marks_;
  std::atomic<bool> has_host_written_ = false;

  std::mutex mutex_;  // keeps either side from being freed while the other's accesses look at it
  Life life_ = Life::both;
  std::vector<std::string> writers_;
  WorkNumber last_work_ = 0;
  Mark last_writer_ = 0;
};

}  // namespace weft::impl::sim
