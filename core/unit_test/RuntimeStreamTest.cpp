#include <unistd.h>

#include <atomic>
#include <memory>
#include <optional>
#include <thread>
#include <weft/Device/OpenStream.hpp>
#include <weft/HIP/EventStreams.hpp>

#include "RuntimeSupport.hpp"

namespace weft::test {

WEFT_PLATFORM_TEST(RuntimeStream, RunsInOrderAndLaterThanItsCaller) {
  for (const auto priority : {runtime::Priority::low, runtime::Priority::normal, runtime::Priority::high}) {
    const Stream stream(device, priority);
    EXPECT_EQ(stream.priority(), priority);
    EXPECT_EQ(stream.device(), device);
    const Buffer on_device(device, 4), pinned(device, 4, Memory::pinned);
    std::vector<std::uint32_t> seen;
    Gate gate(stream);
    for (std::uint32_t value = 1; value <= 20; ++value) {
      stream.fill32(on_device, value);
      stream.copy(pinned, on_device);
      stream.call_back([&, caller = std::this_thread::get_id()] {
        if (std::this_thread::get_id() != caller) seen.push_back(*static_cast<std::uint32_t*>(pinned.data()));
      });
    }
    const runtime::Event end = stream.record();
    EXPECT_FALSE(stream.is_idle());
    EXPECT_FALSE(end.has_happened());
    gate.open();
    end.synchronize();
    EXPECT_TRUE(end.has_happened());
    EXPECT_EQ(seen, tabulate(20, [](int i) { return i + 1U; }));
    device.synchronize();
    EXPECT_TRUE(stream.is_idle());
  }
  EXPECT_TRUE(runtime::Event().has_happened());
}

WEFT_PLATFORM_TEST(RuntimeStream, KeepsItsFlagsAndItsOrder) {
  EXPECT_EQ(Stream(device).flags(), runtime::StreamFlags());
  const Stream plain(device), apart(device, runtime::Priority::high, {.is_non_blocking = true});
  EXPECT_TRUE(apart.flags().is_non_blocking);
  EXPECT_EQ(apart.priority(), runtime::Priority::high);
  EXPECT_EQ(plain.record().flags(), runtime::EventFlags());
  const Buffer a(device, 4), b(device, 4);
  int value = 0;
  for (const runtime::EventFlags flags : {runtime::EventFlags{true, false}, {false, true}, {true, true}}) {
    Gate gate(plain);
    plain.fill32(a, ++value);
    const runtime::Event filled = plain.record(flags);
    EXPECT_EQ(filled.flags(), flags);
    apart.wait_for(filled);
    apart.copy(b, a);
    EXPECT_FALSE(filled.has_happened());
    gate.open();
    filled.synchronize();
    EXPECT_TRUE(filled.has_happened());
    EXPECT_EQ(contents<int>(b), std::vector{value});
  }
}

WEFT_PLATFORM_TEST(RuntimeStream, TimesEventsThatAskForIt) {
  const Buffer words(device, 1 << 20);
  runtime::Event first, second, third, untimed;
  {
    const Stream stream(device), other(device);
    first = stream.record({.is_timed = true});
    stream.fill32(words, 1);
    second = stream.record({.is_timed = true, .sleeps_in_waits = true});
    other.wait_for(second);
    other.fill32(words, 2);
    third = other.record({.is_timed = true});
    untimed = other.record();
  }
  // Only the order of the times is certain.
  EXPECT_GT(third.seconds_since(first), 0);
  EXPECT_TRUE(third.has_happened());
  EXPECT_GE(third.seconds_since(first), second.seconds_since(first));
  EXPECT_ERROR(untimed.seconds_since(first), "is_timed");
  EXPECT_ERROR(first.seconds_since({}), "is_timed");
}

WEFT_TEST(RuntimeStream, TellsWhetherItIsCapturing) {
  const Space space;
  const Stream stream(space), other(stream.device());
  EXPECT_FALSE(stream.flags().is_non_blocking);
  EXPECT_FALSE(stream.is_capturing());
  const Graph<Space> graph = record_graph(space, [&] {
    EXPECT_TRUE(stream.is_capturing());
    EXPECT_FALSE(other.is_capturing());
    EXPECT_FALSE(std::async(std::launch::async, [&] { return stream.is_capturing(); }).get());
  });
  EXPECT_FALSE(stream.is_capturing());

  // Only a GPU's graph is captured; on the host the functor is called at each submission.
  std::optional<bool> is_captured;
  graph.root_node().then_capture([&](const Space& on) { is_captured = Stream(on).is_capturing(); });
  graph.submit();
  space.fence();
  EXPECT_EQ(is_captured, space.impl_internal().is_gpu());
}

WEFT_GPU_TEST(RuntimeStream, TellsOfTheProgramsOwnCaptureAndFlags) {
  const Stream made(Stream(Space()).device(), {.is_non_blocking = true});
  impl::OpenStream& open = made.impl_open_stream();
#ifndef WEFT_ENABLE_SIM
  const Space adopter(static_cast<typename Space::stream_type>(made.native_handle()));
  EXPECT_TRUE(Stream(adopter).flags().is_non_blocking);
#endif
  // The driver makes the vendor's calls, and tells the rest of Weft nothing.
  open.driver().begin_capture(open.stream());
  EXPECT_TRUE(made.is_capturing());
  EXPECT_FALSE(Stream(Space()).is_capturing());
  open.driver().end_capture(open.stream(), nullptr);
  EXPECT_FALSE(made.is_capturing());
}

WEFT_PLATFORM_TEST(RuntimeStream, IsCapturedIntoAGraph) {
  using runtime::StreamGraph;
  const Stream stream(device), other(device);
  if (device.platform().name() == std::string("OpenCL")) {
    EXPECT_ERROR(StreamGraph::capture(stream, [] {}), "OpenCL has no graphs");
    return;
  }
  const Buffer a = buffer_with(device, std::vector{1}), b = buffer_with(device, std::vector{2});
  const Buffer c = buffer_with(device, std::vector{3});
  const StreamGraph shift = StreamGraph::capture(stream, [&] {
    stream.copy(c, b);
    stream.copy(b, a);
    stream.fill32(a, 9);
    EXPECT_ERROR(stream.synchronize(), "not allowed while a graph");
    EXPECT_ERROR(stream.record(), "not allowed while a graph");
  });
  EXPECT_EQ(contents<int>(c), std::vector{3});
  shift.launch(stream);
  shift.launch(other);
  EXPECT_EQ(contents<int>(c), std::vector{1});
  EXPECT_EQ(contents<int>(b), std::vector{9});

  EXPECT_ERROR(StreamGraph::capture(stream, nullptr), "empty");
  EXPECT_THROW(StreamGraph::capture(stream, [] { throw std::out_of_range("stop"); }), std::out_of_range);
  EXPECT_FALSE(stream.is_capturing());
  StreamGraph::capture(stream, [] {}).launch(stream);
  stream.synchronize();
}

WEFT_PLATFORM_TEST(RuntimeStream, WaitsForEventsAndOtherStreams) {
  const Stream first(device), second(device), third(device);
  const Buffer a(device, 4000), b(device, 4000), c(device, 4000);
  Gate gate(first);
  first.fill32(a, 7);
  // The event is gone before it happens.
  second.wait_for(first.record());
  second.wait_for(runtime::Event());
  second.copy(b, a);
  third.wait_for(second);
  third.wait_for(third);
  third.copy(c, b);
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_FALSE(third.is_idle());
  gate.open();

  const Stream on_host(device_of("Host"));
  const runtime::Event done = third.record();
  on_host.wait_for(done);
  on_host.synchronize();
  EXPECT_TRUE(done.has_happened());
  EXPECT_EQ(contents<int>(c), std::vector(1000, 7));
}

WEFT_PLATFORM_TEST(RuntimeStream, CopiesWhatACallbackWritesToBorrowedMemory) {
  const Stream writer(device), other(device);
  const Buffer word(device, 4);
  std::vector<int> source(1);
  for (const Stream& copier : {writer, other}) {
    const int next = source[0] + 1;
    writer.call_back([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      source[0] = next;
    });
    copier.wait_for(writer);
    copier.copy(word, Buffer::borrow(source));
    EXPECT_EQ(contents<int>(word), std::vector{next});
  }
}

WEFT_PLATFORM_TEST(RuntimeStream, IsOutlivedByItsEvents) {
  const Buffer word(device, 4);
  runtime::Event filled;
  {
    const Stream brief(device);
    brief.fill32(word, 7);
    filled = brief.record();
  }
  EXPECT_TRUE(filled.has_happened());
  filled.synchronize();
  Stream(device).wait_for(filled);
  EXPECT_EQ(contents<int>(word), std::vector{7});
}

TEST(RuntimeStream, KeepsRocmFromAnEventWhoseStreamIsGone) {
  impl::EventStreams streams;
  int waits = 0;
  const auto retire = [&](impl::DriverStream stream) { streams.retire(stream, [&] { ++waits; }); };
  const impl::DriverEvent event{0, &waits};
  const auto is_passed_on = [&] {
    bool is_called = false;
    streams.unless_retired(event, [&] { is_called = true; });
    return is_called;
  };
  const impl::DriverStream first{0, &streams}, second{1, &streams};

  EXPECT_TRUE(is_passed_on());
  streams.note(event, first);
  retire(second);
  EXPECT_TRUE(is_passed_on());
  retire(first);
  EXPECT_FALSE(is_passed_on());
  EXPECT_EQ(waits, 1);
  // New streams and events may get the addresses of old ones.
  streams.note({0, &streams}, first);
  EXPECT_FALSE(is_passed_on());
  streams.note(event, first);
  EXPECT_TRUE(is_passed_on());
  retire(first);
  streams.forget(event);
  EXPECT_TRUE(is_passed_on());
}

WEFT_PLATFORM_TEST(RuntimeStream, ReportsACallbacksFailureOnceAndGoesOn) {
  const Stream stream(device);
  int calls = 0;
  stream.call_back([] { throw std::out_of_range("first"); });
  stream.call_back([&] { ++calls; });
  EXPECT_THROW(stream.synchronize(), std::out_of_range);
  stream.synchronize();
  EXPECT_EQ(calls, 1);

  stream.call_back([&] { stream.synchronize(); });
  EXPECT_ERROR(stream.synchronize(), "not allowed in a stream's callback");
  stream.call_back([&] { device.synchronize(); });
  EXPECT_ERROR(stream.synchronize(), "not allowed in a stream's callback");
  stream.call_back([&] { Buffer(device, 1); });
  EXPECT_ERROR(stream.synchronize(), "not allowed in a stream's callback");
  stream.call_back(finalize);
  EXPECT_ERROR(stream.synchronize(), "finalize is not allowed");
  EXPECT_ERROR(stream.call_back(nullptr), "empty");

  Stream(device).call_back([&] { ++calls; });
  EXPECT_EQ(calls, 2);
}

WEFT_PLATFORM_TEST(RuntimeStream, IsReleasedByItsOwnCallback) {
  std::vector<std::weak_ptr<Stream>> watched;
  for (int k = 0; k < 20; ++k) {
    const auto stream = std::make_shared<Stream>(device);
    stream->call_back([stream] {});
    watched.push_back(stream);
  }
  fence();
  for (const auto& stream : watched) EXPECT_TRUE(stream.expired());
}

// With this many, a free does not ask each stream whether it is busy.
WEFT_PLATFORM_TEST(RuntimeStream, AmongHundredsHoldsBackAFreedBlock) {
  std::vector<Stream> streams;
  while (streams.size() < 150) streams.emplace_back(device);
  const Buffer seen(device, 4096, Memory::pinned);
  {
    Gate gate(streams[70]);
    const void* freed = nullptr;
    {
      const Buffer block(device, 4096);
      streams[70].fill32(block, 7);
      streams[70].copy(seen, block);
      freed = block.data();
    }
    // None of these may wait for the gate, nor take that block.
    for (int k = 0; k < 20; ++k) EXPECT_NE(Buffer(device, 4096).data(), freed);
  }
  fence();
  EXPECT_EQ(contents<int>(seen), std::vector<int>(1024, 7));
  const auto hits = device.allocator().statistics().cache_hits;
  for (int k = 0; k < 100; ++k) static_cast<void>(Buffer(device, 4096));
  EXPECT_GE(device.allocator().statistics().cache_hits, hits + 90);
}

// A vendor's threads, or a sanitizer's, are never blocked for good, and then there is only the warning.
TEST(RuntimeStream, SaysWhenItsEndWaitsForACallback) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [] {
    initialize();
    alarm(12);
    EXPECT_ANY_THROW({
      std::promise<void> never;
      const Stream stream;
      stream.call_back([awaited = never.get_future().share()] { awaited.wait(); });
      throw Error("before the promise is kept");
    });
  };
  EXPECT_DEATH(run(), "is being destroyed while an exception propagates, and waits for a callback");
}

WEFT_PLATFORM_TEST(RuntimeStream, HasDestroyedItsCallbacksOnceSynchronised) {
  const std::jthread fences([](const std::stop_token& stop) {
    while (!stop.stop_requested()) fence();
  });
  const Stream stream(device);
  for (int round = 0; round < 200; ++round) {
    std::atomic<bool> is_destroyed = false;
    stream.call_back([token = std::shared_ptr<void>(nullptr, [&](void*) {
                        usleep(50);
                        is_destroyed = true;
                      })] {});
    stream.synchronize();
    ASSERT_TRUE(is_destroyed);
  }
}

WEFT_PLATFORM_TEST(RuntimeStream, IsTimed) {
  const Stream stream(device);
  const runtime::DeviceTimer timer(stream);
  EXPECT_ERROR(timer.seconds(), "must be stopped");
  stream.call_back([] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
  timer.stop();
  const double first = timer.seconds();
  EXPECT_GE(first, 0.019);
  timer.stop();
  EXPECT_GE(timer.seconds(), first);
  timer.restart();
  EXPECT_ERROR(timer.seconds(), "must be stopped");
}

WEFT_PLATFORM_TEST(RuntimeStream, IsSharedByHostThreads) {
  const Stream stream(device);
  constexpr int threads = 4, rounds = 25;
  const Buffer words(device, 4 * threads * rounds);
  int calls = 0;
  {
    std::vector<std::jthread> users(threads);
    for (int user = 0; user < threads; ++user)
      users[user] = std::jthread([&, user] {
        for (int i = user * rounds; i < (user + 1) * rounds; ++i) {
          stream.fill32(words.slice(4 * i, 4), i);
          stream.call_back([&] { ++calls; });
          if (i % 8 == 0) stream.record().synchronize();
        }
      });
  }
  EXPECT_EQ(contents<int>(words), tabulate(threads * rounds, [](int i) { return i; }));
  EXPECT_EQ(calls, threads * rounds);
}

WEFT_TEST(RuntimeStream, IsAnInstanceAndBack) {
  constexpr int n = 1000;
  for (const Space& space : {Space(), partition_space(Space(), 1)[0]}) {
    const Stream stream = space;
    EXPECT_EQ(stream, Stream(space));
    EXPECT_TRUE(stream.instance<Space>() == space);

    const Buffer buffer(stream.device(), n * sizeof(int), Memory::device, "numbers");
    const auto numbers = runtime::view_of<View<int*, Space>>(buffer, n);
    const Buffer result(stream.device(), buffer.bytes(), Memory::pinned);
    stream.call_back([] { std::this_thread::sleep_for(std::chrono::milliseconds(5)); });
    stream.fill32(buffer, 5);
    parallel_for(RangePolicy<Space>(space, 0, n), WEFT_LAMBDA(int i) { numbers(i) += i; });
    stream.copy(result, buffer);
    space.fence();
    EXPECT_EQ(to_vector(runtime::view_of<View<int*, HostSpace>>(result, n)), tabulate(n, [](int i) { return i + 5; }));
  }
}

#ifdef _OPENMP
WEFT_DEFAULT_TEST(RuntimeStream, OrdersKernelsInsideTheProgramsOwnRegion) {
  const Stream streams[] = {Stream(device_of("Host")), Stream(device_of("Host"))};
  int written[2] = {}, seen[2] = {};
#pragma omp parallel for num_threads(2)
  for (int k = 0; k < 2; ++k) {
    streams[k].call_back([&, k] {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      written[k] = 7;
    });
    const auto space = streams[k].instance<DefaultHostExecutionSpace>();
    parallel_for(RangePolicy(space, 0, 1), [&, k](int) { seen[k] = written[k]; });
  }
  EXPECT_EQ(seen[0] + seen[1], 14);
}
#endif

WEFT_DEFAULT_TEST(RuntimeStream, BecomesOnlyAnInstanceOfItsOwnSpace) {
  const Stream on_host(device_of("Host"));
  EXPECT_EQ(Stream(on_host.instance<DefaultHostExecutionSpace>()), on_host);
  if (!std::is_same_v<Space, Serial>) {
    EXPECT_ERROR(Stream().instance<Serial>(), Space::name(), "not an instance of Serial");
  }
}

}  // namespace weft::test
