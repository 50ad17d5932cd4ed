#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <weft/Device/Driver.hpp>
#include <weft/Sim/Checker/Timeline.hpp>
#include <weft/Sim/Scheduler.hpp>

namespace weft::impl::sim {

// Sim's streams, events and graphs: the order of work, kept for the scheduler and for the checker alike.
class Streams {
 public:
  // Queues some work on the stream that it is given.
  using Step = std::function<void(impl::DriverStream)>;

  explicit Streams(std::uint32_t seed) : scheduler(seed) {}

  static SimStream& scheduled(impl::DriverStream stream) { return *static_cast<SimStream*>(stream.handle); }

  impl::DriverStream create_stream(int device, Priority priority);
  void destroy(impl::DriverStream stream) noexcept;
  bool is_idle(impl::DriverStream stream) { return is_reached(end_of(stream)); }
  void wait(impl::DriverStream stream) { wait(end_of(stream)); }
  void wait_for_device(int device);

  static DriverEvent create_event(int device) { return {device, new Mark}; }
  static void destroy(DriverEvent event) noexcept { delete &mark_of(event); }
  void record(DriverEvent event, impl::DriverStream stream);
  bool has_happened(DriverEvent event) { return is_reached(mark_of(event)); }
  void wait(DriverEvent event) { wait(mark_of(event)); }
  void order_after(impl::DriverStream stream, DriverEvent event);

  void call_back(impl::DriverStream stream, HostCallback& callback);

  // Takes the step now or, if the stream is capturing, at each launch of the graph.
  void take(impl::DriverStream stream, Step step);
  bool is_capturing(impl::DriverStream stream) { return capture_of(stream) != nullptr; }
  void begin_capture(impl::DriverStream stream);
  void end_capture(impl::DriverStream stream, std::unique_ptr<CapturedGraph>* graph);

  Scheduler scheduler;

 private:
  struct Capture;
  class Graph;

  // A place in a stream, or else in a capture.
  struct Mark {
    Past past;
    Scheduler::Position position;
    std::shared_ptr<Capture> capture = {};
    std::size_t instruction = 0;
  };

  static Mark& mark_of(DriverEvent event) { return *static_cast<Mark*>(event.handle); }
  std::shared_ptr<Capture> capture_of(impl::DriverStream stream);
  Mark end_of(impl::DriverStream stream);
  bool is_reached(const Mark& mark);
  void wait(const Mark& mark);
  void order_after(impl::DriverStream stream, const Mark& mark);

  std::mutex mutex_;
  std::map<const void*, std::shared_ptr<Capture>> captures_;
};

}  // namespace weft::impl::sim
