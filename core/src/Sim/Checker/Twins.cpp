#include <algorithm>
#include <cstring>
#include <new>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Checker/Twins.hpp>

namespace weft::impl::sim {

Twins::Twins(const ArrayFacts& on_host, const ArrayFacts& on_device, bool of_dual_view)
    : arrays_{on_host, on_device},
      is_of_dual_view_(of_dual_view),
      count_(lesser(on_host.bytes / on_host.type.bytes, most_elements)),
      marks_(static_cast<Mark*>(std::calloc(count_, sizeof(Mark))), &std::free),
      writers_{"", "the host", "a kernel"} {
  if (!marks_) throw std::bad_alloc();
}

Twins::Elements Twins::elements_at(Side side, Address address, std::size_t bytes) const {
  const ArrayFacts& array = arrays_[side];
  if (address + bytes <= array.data) return {0, 0};
  const std::size_t size = array.type.bytes, first = (greater(address, array.data) - array.data) / size;
  const std::size_t reach = address + bytes - array.data;
  return {first, lesser(reach <= (first + 1) * size ? first + 1 : divide_up(reach, size), count_)};
}

const unsigned char* Twins::value_of(Side side, std::size_t element) const {
  return pointer_to(arrays_[side].data + element * arrays_[side].type.bytes);
}

Twins::Mark Twins::digest_of(Side side, std::size_t element) const {
  const unsigned char* const value = value_of(side, element);
  Mark digest = 0;
  for (std::size_t k = 0; k < arrays_[side].type.bytes; ++k) digest = (digest + value[k]) * 0x9E3779B1;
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
  auto [element, end] = elements_at(side, address, bytes);
  // The host's threads share the lock, so they take it only for an element that they have not yet written.
  while (side == host && element < end && (mark_of(element) & writer_bits) == host_writer) ++element;
  if (element >= end) return;

  const std::lock_guard lock(mutex_);
  if (life_ == Life::ended) return;
  if (side == host) has_host_written_.store(true, std::memory_order_relaxed);
  const Mark writer = writer_for(side == host ? 0 : work);
  for (; element < end; ++element)
    set_mark(element, life_ == Life::both ? digest_of(other(side), element) | writer : 0);
}

void Twins::reconcile(Side side, Address address, std::size_t bytes) {
  for (auto [element, end] = elements_at(side, address, bytes); element < end; ++element) set_mark(element, 0);
}

bool Twins::is_stale(Side side, std::size_t element, const Access& access) {
  const Mark mark = mark_of(element);
  if (life_ == Life::ended || mark == 0 || newer_side(mark) == side) return false;
  const std::size_t size = arrays_[side].type.bytes;
  const unsigned char* const mine = value_of(side, element);
  const unsigned char* const newer = value_of(other(side), element);
  const bool has_both = life_ == Life::both;
  if (digest_of(side, element) != (mark & ~writer_bits) || (has_both && std::memcmp(mine, newer, size) == 0)) {
    set_mark(element, 0);
    return false;
  }
  if (!has_both) return true;
  // Other members of a struct may be current, and the twin may not have been written at all.
  const std::size_t begin = greater(access.address, address_of(mine)) - address_of(mine);
  const std::size_t end = lesser(access.address + access.bytes - address_of(mine), size);
  return std::memcmp(mine + begin, newer + begin, end - begin) != 0 &&
         !std::all_of(newer + begin, newer + end, [](unsigned char byte) { return byte == poison; });
}

void Twins::check_read(Side side, const Access& access, const ThreadWatch* thread) {
  for (auto [element, end] = elements_at(side, access.address, access.bytes); element < end; ++element) {
    if (const Mark mark = mark_of(element); mark == 0 || newer_side(mark) == side) continue;
    const std::lock_guard lock(mutex_);
    if (is_stale(side, element, access)) report_stale(side, element, access, thread);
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
  for (std::size_t element = 0; has_host_written_ && element < count_; ++element) {
    const std::size_t size = arrays_[device].type.bytes;
    // Which members of a struct differ could no longer be told.
    const bool is_lost =
        arrays_[device].type.kind != ElementType::compound &&
        is_stale(device, element, {address_of(value_of(device, element)), size, Action::read, nullptr});
    if (!is_lost) set_mark(element, 0);
    has_lost_values = has_lost_values || is_lost;
  }
  life_ = has_lost_values ? Life::device_only : Life::ended;
  return has_lost_values;
}

void Twins::end() {
  const std::lock_guard lock(mutex_);
  life_ = Life::ended;
}

void Twins::report_stale(Side side, std::size_t element, const Access& access, const ThreadWatch* thread) const {
  const ArrayFacts &mine = arrays_[side], &newer = arrays_[other(side)];
  const char* const here = side == host ? "host" : "device";
  const char* const there = side == host ? "device" : "host";
  const std::string finding = concatenate(thread != nullptr ? thread->name() : "the host", " reads ",
                                          mine.place_of(address_of(value_of(side, element))),
                                          is_of_dual_view_ ? concatenate(" on the ", here) : "", ",\n        but ",
                                          writers_[mark_of(element) & writer_bits], " wrote a newer value ",
                                          is_of_dual_view_ ? concatenate("on the ", there) : "to " + newer.name,
                                          life_ == Life::both ? "" : ", which has since been freed");
  const std::string fix =
      is_of_dual_view_ ? concatenate("call the DualView's modify_", there, "() after the write, and its sync_", here,
                                     "() before the read")
                       : concatenate("call deep_copy to ", mine.name, " from ", newer.name, " between the two",
                                     ".\n        To keep a copy that may differ, allocate it with create_mirror");
  report(Check::stale, finding, fix, access.code);
}

}  // namespace weft::impl::sim
