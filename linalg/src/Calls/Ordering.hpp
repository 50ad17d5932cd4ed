// How a checked call takes its place on an instance, or in a graph.
#pragma once

#include <weft/Base/Message.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Linalg/Libraries.hpp>

namespace weft::impl::linalg {

// `on` takes the work. `home` is the instance that the program named, and has the handles. They differ only in a graph,
// which keeps its home alive.
struct Target {
  Internal& on;
  Internal& home;
  bool uses_libraries;  // as it was set when the program made the call

  explicit Target(Internal& named) : on(named), home(named), uses_libraries(linalg::uses_libraries(named)) {}
  Target(const Target& original, Internal& other)
      : on(other), home(original.home), uses_libraries(original.uses_libraries) {}
};

// Calls `work(target)`, or records a copy of it. Tools see it as one kernel. The handles and plans that it needs must
// exist already, since none can be made while a stream is capturing.
template <class Work>
void order_call(const Target& now, const char* label, const Work& work, Activity activity = Activity::parallel_for,
                Replay replay = Replay::captured) {
  call_in_order(now.home, label, replay, [=](Internal& on) {
    const ToolScope scope(activity, label, &on);
    try {
      work(Target(now, on));
    } catch (const Error&) {
      rethrow_during("running", label);
    }
  });
}

}  // namespace weft::impl::linalg
