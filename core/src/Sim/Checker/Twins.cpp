#include <algorithm>
#include <cstring>
#include <new>
#include <numeric>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Checker/Twins.hpp>

namespace weft::impl::sim {

Twins::Twins(const ArrayFacts& on_host, const ArrayFacts& on_device, bool of_dual_view)
    : arrays_{on_host, on_device},
      is_of_dual_view_(of_dual_view),
      unit_bytes_(on_host.type.kind == ElementType::compound ? std::gcd(on_host.type.bytes, 4U) : on_host.type.bytes),
      count_(lesser(on_host.bytes / unit_bytes_, most_units)),
      marks_(static_cast<Mark*>(std::calloc(count_, sizeof(Mark))), &std::free),
      writers_{"", "the host", "a kernel"} {
  if (!marks_) throw std::bad_alloc();
}

Twins::Units Twins::units_at(Side side, Address address, std::size_t bytes) const {
  const Address data = arrays_[side].data;
  if (address + bytes <= data) return {0, 0};
  const std::size_t first = (greater(address, data) - data) / unit_bytes_, reach = address + bytes - data;
  return {first, lesser(reach <= (first + 1) * unit_bytes_ ? first + 1 : divide_up(reach, unit_bytes_), count_)};
}

const unsigned char* Twins::value_of(Side side, std::size_t unit) const {
  return pointer_to(arrays_[side].data + unit * unit_bytes_);
}

Twins::Mark Twins::digest_of(Side side, std::size_t unit) const {
  const unsigned char* const value = value_of(side, unit);
  Mark digest = 0;
  for (std::size_t k = 0; k < unit_bytes_; ++k) digest = (digest + value[k]) * 0x9E3779B1;
  return digest & ~writer_bits;
}

Twins::Mark Twins::writer_for(WorkNumber work) {
  constexpr Mark any_kernel = host_writer + 1;
  if (work == 0) return host_writer;
  if (std::exchange(last_work_, work) == work) return last_writer_;
  const std::string name = name_of_work(work);
  const auto place = static_cast<Mark>(std::ranges::find(writers_, name) - writers_.begin());
  if (place == writers_.size() && place <= writer_bits) writers_.push_back(name);
  return last_writer_ = place <= writer_bits ? place : any_kernel;
}

void Twins::note_write(Side side, Address address, std::size_t bytes, WorkNumber work) {
  auto [unit, end] = units_at(side, address, bytes);
  // The host's threads share the lock, so they take it only for a unit that they have not yet written.
  while (side == host && unit < end && (mark_of(unit) & writer_bits) == host_writer) ++unit;
  if (unit >= end) return;

  const std::lock_guard lock(mutex_);
  if (life_ == Life::ended) return;
  if (side == host) has_host_written_.store(true, std::memory_order_relaxed);
  const Mark writer = writer_for(side == host ? 0 : work);
  // The rest of a unit may belong to the other side.
  const bool is_marked = life_ == Life::both && bytes >= unit_bytes_;
  for (; unit < end; ++unit) set_mark(unit, is_marked ? digest_of(other(side), unit) | writer : 0);
}

void Twins::reconcile(Side side, Address address, std::size_t bytes) {
  for (auto [unit, end] = units_at(side, address, bytes); unit < end; ++unit) set_mark(unit, 0);
}

// The twin may not have been written at all.
bool Twins::is_stale(Side side, std::size_t unit) {
  if (life_ == Life::ended || !is_older(side, unit)) return false;
  if (life_ == Life::device_only) return true;
  const unsigned char* const newer = value_of(other(side), unit);
  if (std::memcmp(value_of(side, unit), newer, unit_bytes_) != 0 &&
      !std::all_of(newer, newer + unit_bytes_, [](unsigned char byte) { return byte == poison; }))
    return true;
  set_mark(unit, 0);
  return false;
}

bool Twins::was_written_unseen(Side side) const {
  for (std::size_t unit = 0; unit < count_; ++unit)
    if (is_older(side, unit) && digest_of(side, unit) != (mark_of(unit) & ~writer_bits)) return true;
  return false;
}

void Twins::check_read(Side side, const Access& access, const ThreadWatch* thread) {
  for (auto [unit, end] = units_at(side, access.address, access.bytes); unit < end; ++unit) {
    if (!is_older(side, unit)) continue;
    const std::lock_guard lock(mutex_);
    if (!is_stale(side, unit)) continue;
    if (!was_written_unseen(side)) report_stale(side, unit, access, thread);
    return reconcile();
  }
}

void Twins::check_on_device(const ThreadWatch& thread, const Access& access) {
  const Unwatched unwatched;
  if (access.reads() && !thread.launch.only_copies) check_read(device, access, &thread);
  if (access.writes()) note_write(device, access.address, access.bytes, thread.work);
}

void Twins::check_on_host(const Access& access) {
  if (access.reads() && !is_any_copying()) check_read(host, access, nullptr);
  if (access.writes()) note_write(host, access.address, access.bytes, 0);
}

bool Twins::outlive_host() {
  const std::lock_guard lock(mutex_);
  bool has_lost_values = false;
  for (std::size_t unit = 0; has_host_written_ && unit < count_; ++unit) {
    if (is_stale(device, unit)) has_lost_values = true;
    else set_mark(unit, 0);
  }
  life_ = has_lost_values ? Life::device_only : Life::ended;
  return has_lost_values;
}

void Twins::end() {
  const std::lock_guard lock(mutex_);
  life_ = Life::ended;
}

void Twins::report_stale(Side side, std::size_t unit, const Access& access, const ThreadWatch* thread) const {
  const ArrayFacts &mine = arrays_[side], &newer = arrays_[other(side)];
  const char* const here = side == host ? "host" : "device";
  const char* const there = side == host ? "device" : "host";
  const std::string finding = concatenate(
      thread != nullptr ? thread->name() : "the host", " reads ", mine.place_of(address_of(value_of(side, unit))),
      is_of_dual_view_ ? concatenate(" on the ", here) : "", ",\n        but ", writers_[mark_of(unit) & writer_bits],
      " wrote a newer value ", is_of_dual_view_ ? concatenate("on the ", there) : "to " + newer.name,
      life_ == Life::both ? "" : ", which has since been freed");
  const std::string fix =
      is_of_dual_view_ ? concatenate("call the DualView's modify_", there, "() after the write, and its sync_", here,
                                     "() before the read")
                       : concatenate("call deep_copy to ", mine.name, " from ", newer.name, " between the two",
                                     ".\n        To keep a copy that may differ, allocate it with create_mirror");
  report(Check::stale, finding, fix, access.code);
}

}  // namespace weft::impl::sim
