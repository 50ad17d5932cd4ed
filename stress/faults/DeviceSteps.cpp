// The steps that only a GPU has, and the library's life.
#include <algorithm>
#include <string>
#include <weft/DeviceRuntime.hpp>
#include <weft/Tools/Profiler.hpp>

#include "Steps.hpp"

namespace weft::test::faults {
namespace {

void pinned_and_shared() {
  const View<int*, SharedHostPinnedSpace> pinned("pinned", count);
  const View<int*, SharedSpace> shared("shared", count);
  for (int i = 0; i < count; ++i) pinned(i) = i;
  parallel_for("double", count, WEFT_LAMBDA(int i) { shared(i) = 2 * pinned(i); });
  retrying([] { fence(); });
  for (int i = 0; i < count; ++i) check(shared(i) == 2 * i, "pinned and shared memory");
}

// Once a copy has thrown, the program may free or reuse its own memory.
void abandoned_download() {
  const Numbers<Sim> numbers = new_numbers(Sim());
  static int values[count];
  try {
    deep_copy(Sim(), View<int*, HostSpace>(values, count), numbers);
  } catch (...) {
    std::ranges::fill(values, -1);
    note_failure();
    fence();
    check(std::ranges::count(values, -1) == count, "memory that a failed copy no longer has");
  }
}

// The last handle of the host's Buffer may go as soon as the copy has thrown.
void abandoned_buffer() {
  const runtime::Stream stream;
  const runtime::Buffer on_device(stream.device(), count), on_host(runtime::Platform::named("Host").device(0), count);
  try {
    stream.copy(on_host, on_device);
  } catch (...) {
    note_failure();
    check(stream.is_idle(), "a stream whose copy failed");
  }
}

void second_device() {
  const Sim there = Sim::on_device(1);
  const runtime::Device device = runtime::Stream(there).device();
  device.enable_access_to(device.platform().device(0));
  const Numbers<Sim> far = new_numbers(there), near = new_numbers(Sim());
  write_line(there, far, 4, 1);
  check(sum_of(there, far) == 4 * count + sum_of_indices, "a reduction on a second device");
  check(device.memory_use().free_bytes < device.memory_use().total_bytes, "a second device's memory");
  deep_copy(near, far);
  check_line(Sim(), near, 4, 1, "a copy between devices");
}

// A kernel whose stamps fail still runs, and the summary says that it was left out.
void profiled() {
  impl::Profiler profiler;
  {
    const struct Attached {
      explicit Attached(Tool& tool) { set_tool(&tool); }
      ~Attached() { set_tool(nullptr); }
    } attached(profiler);
    const Numbers<Sim> numbers = new_numbers(Sim());
    write_line(Sim(), numbers, 0, 1);
    check_line(Sim(), numbers, 0, 1, "a profiled kernel");
  }
  const std::string summary = profiler.finish();
  check(summary.find("line\n") != std::string::npos || summary.find("Not counted") != std::string::npos, "a profile");
}

}  // namespace

std::vector<Step> device_steps() {
  return {{"PinnedAndShared", Sim::name(), pinned_and_shared},
          {"AbandonedDownload", Sim::name(), abandoned_download},
          {"AbandonedBuffer", Sim::name(), abandoned_buffer},
          {"SecondDevice", Sim::name(), second_device},
          {"Profiler", Sim::name(), profiled, true}};
}

void whole_life() {
  retrying([&] { initialize(InitializationSettings().set_profile("summary")); });
  Sim space;
  Numbers<Sim> numbers;
  runtime::Event event;
  retrying([&] {
    space = partition_space(Sim(), 1)[0];
    numbers = new_numbers(space);
    write_line(space, numbers, 0, 1);
    check(sum_of(space, numbers) == sum_of_indices, "the first reduction");
    write_line(space, new_numbers(space), 0, 1);
    event = runtime::Stream(space).record();
  });
  retrying([] {
    if (is_initialized()) finalize();
  });
  check(is_finalized(), "finalize");
}

}  // namespace weft::test::faults
