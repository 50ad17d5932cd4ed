#include <algorithm>
#include <cstring>
#include <ostream>
#include <weft/Base/Fork.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Dispatch/ElementActions.hpp>
#include <weft/Host/Internal/HostInternal.hpp>
#include <weft/Host/Kernels/HostOffsets.hpp>
#include <weft/Host/Kernels/StreamedTransposition.hpp>
#include <weft/Process/Word.hpp>

namespace weft::impl {
namespace {

// Calls `move(offset, bytes)` on equal pieces of a block. A small block stays on one thread, since the cost of a byte
// is known.
template <class Move>
void in_pieces(Internal& instance, std::size_t bytes, const Move& move) {
  constexpr std::size_t least_piece = std::size_t{64} << 10;
  const auto pieces = std::clamp<std::size_t>(bytes / least_piece, 1, instance.concurrency());
  HostDispatch dispatch(instance);
  struct Job : HostJob {
    const Move move;

    Job(const Partition& cut, const Move& action) : HostJob(run, cut), move(action) {}
    static void run(HostJob& self, std::uint64_t /*part*/, std::uint64_t first, std::uint64_t last) {
      static_cast<Job&>(self).move(first, last - first);
    }
  };
  Job job(dispatch.split(0, bytes, round_up(divide_up(bytes, pieces), cache_line), false, false), move);
  dispatch.run_constant(job);
}

}  // namespace

OpenStream& HostInternal::open_stream(Priority if_new) {
  refuse_if_forked("a stream");
  return running_->open_stream([&] {
    DeviceContext& host = host_platform().context(0);
    return new OpenStream(host, *this, host.driver().create_stream(0, if_new), true, if_new);
  });
}

void HostInternal::print_configuration(std::ostream& out) const {
  out << space_name() << ": " << threads_ << (threads_ == 1 ? " thread\n" : " threads\n");
}

void HostInternal::copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) {
  if (plan.is_contiguous())
    return in_pieces(*this, plan.size() * word_bytes, [=](std::size_t offset, std::size_t bytes) {
      std::memmove(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset, bytes);
    });
  if (can_stream_transposition(plan, word_bytes) && should_stream(plan.size() * word_bytes, threads_))
    return stream_transposition(*this, plan, to, from, word_bytes);
  with_word_type(word_bytes, [&]<class Word>(std::type_identity<Word>) {
    host_for_each_offset(*this, plan,
                         AssignElement<Word, Word>{static_cast<Word*>(to), static_cast<const Word*>(from)});
  });
}

void HostInternal::fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) {
  with_word_type(word_bytes, [&]<class Word>(std::type_identity<Word>) {
    FillElement<Word> action{static_cast<Word*>(to), {}};
    std::memcpy(&action.value, word, sizeof(Word));
    host_for_each_offset(*this, plan, action);
  });
}

void HostInternal::zero(void* to, std::size_t bytes) {
  in_pieces(*this, bytes,
            [=](std::size_t offset, std::size_t piece) { std::memset(static_cast<char*>(to) + offset, 0, piece); });
}

}  // namespace weft::impl
