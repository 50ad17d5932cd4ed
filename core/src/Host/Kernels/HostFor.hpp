#pragma once

#include <cstdint>
#include <weft/Host/Internal/HostDispatch.hpp>
#include <weft/Host/Kernels/HostBody.hpp>

namespace weft::impl {

template <class Index, class Tag, class Functor>
struct ForJob : HostJob {
  const Functor functor;

  ForJob(const Partition& cut, const Functor& original) : HostJob(run, cut), functor(borrow(original)) {}

  static void run(HostJob& job, std::uint64_t /*part*/, std::uint64_t first, std::uint64_t last) {
    LocalFunctor<Functor> body = static_cast<ForJob&>(job).functor;
    const auto end = static_cast<Index>(last);
    WEFT_IMPL_KEEP_REMAINDER
    for (auto i = static_cast<Index>(first); i < end; ++i) call_on_host<Tag>(body, Index(i));
  }
};

template <class Range, class Functor>
void host_for(Internal& instance, const Range& range, const Functor& functor) {
  HostDispatch dispatch(instance);
  ForJob<typename Range::Index, typename Range::Tag, Functor> job(
      dispatch.split(range.begin, range.count, range.chunk, Range::is_dynamic, false), functor);
  dispatch.run_constant(job);
}

}  // namespace weft::impl
