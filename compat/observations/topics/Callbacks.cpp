// What a program's own tool callbacks are told.
#include <Kokkos_Profiling_ProfileSection.hpp>
#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "../Observe.hpp"

namespace observations::callbacks {

namespace Tools = Kokkos::Tools;
namespace Hooks = Kokkos::Tools::Experimental;
using Space = Kokkos::DefaultExecutionSpace;
using Kokkos::HostSpace;

std::vector<std::string> events;
std::uint32_t last_device = 0;

void note(const std::string& event) { events.push_back(event); }
void see_events(const char* what) { see(what, std::exchange(events, {})); }

template <int Token>
void begin(const char* label, std::uint32_t device, std::uint64_t* token) {
  note(std::to_string(Token) + ' ' + label);
  last_device = device;
  *token = Token;
}
void end(std::uint64_t token) { note("end " + std::to_string(token)); }
void first(const char* label) { note(std::string("first ") + label); }
void second(const char* label) { note(std::string("second ") + label); }

struct Body {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};
struct Sums {
  KOKKOS_FUNCTION void operator()(int /*i*/, int& /*sum*/) const {}
};
struct Scans {
  KOKKOS_FUNCTION void operator()(int /*i*/, int& /*sum*/, bool /*is_final*/) const {}
};

OBSERVE(Kernels) {
  SEE(Tools::profileLibraryLoaded());
  Hooks::set_begin_parallel_for_callback(begin<1>);
  Hooks::set_begin_parallel_reduce_callback(begin<2>);
  Hooks::set_begin_parallel_scan_callback(begin<3>);
  Hooks::set_end_parallel_for_callback(end);
  Hooks::set_end_parallel_reduce_callback(end);
  Hooks::set_end_parallel_scan_callback(end);
  SEE(Tools::profileLibraryLoaded());
  int sum = 0;
  for (const int n : {5, 0}) {
    Kokkos::parallel_for("for", n, Body());
    Kokkos::parallel_reduce("reduce", n, Sums(), sum);
    Kokkos::parallel_scan("scan", n, Scans(), sum);
    see_events("labelled");
  }
  SEE(last_device == Hooks::device_id(Space()));
  Kokkos::parallel_for(1, Body());
  see_events("unlabelled");
  Hooks::set_callbacks({});
  SEE(Tools::profileLibraryLoaded());
}

OBSERVE(Fences) {
  Hooks::set_begin_fence_callback(begin<4>);
  Hooks::set_end_fence_callback(end);
  Space().fence("of an instance");
  see_events("instance");
  SEE(last_device == Hooks::device_id(Space()));
  Kokkos::fence("of all");
  see("all", events.front(), events.back());
  Hooks::set_callbacks({});
}

OBSERVE(DeviceIds) {
  const auto serial = Hooks::identifier_from_devid(Hooks::device_id(Kokkos::Serial()));
  SEE(serial.type == Hooks::DeviceType::Serial, serial.device_id, serial.instance_id > 0);
  SEE(Hooks::device_id_root<Kokkos::Serial>());
  const auto parts = Kokkos::Experimental::partition_space(Kokkos::Serial(), 1, 1);
  SEE(Hooks::identifier_from_devid(Hooks::device_id(parts[0])).type == Hooks::DeviceType::Serial);
  const auto made_up = Hooks::identifier_from_devid(0x02060005);
  SEE(made_up.type, made_up.device_id, made_up.instance_id);
}

OBSERVE(Marks) {
  Hooks::set_push_region_callback(first);
  Hooks::set_pop_region_callback([] { note("pop"); });
  Hooks::set_profile_event_callback(second);
  Hooks::set_declare_metadata_callback(
      [](const char* key, const char* value) { note(key + ('=' + std::string(value))); });
  Kokkos::Profiling::pushRegion("outer");
  {
    const Kokkos::Profiling::ScopedRegion region("");
    Kokkos::Profiling::markEvent("event");
  }
  Kokkos::Profiling::popRegion();
  Kokkos::Profiling::popRegion();
  Tools::declareMetadata("key", "value");
  see_events("marks");
}

void watch_sections() {
  Hooks::set_create_profile_section_callback([](const char* label, std::uint32_t* id) {
    note(label);
    *id = 40;
  });
  Hooks::set_start_profile_section_callback([](std::uint32_t id) { note("start " + std::to_string(id)); });
  Hooks::set_stop_profile_section_callback([](std::uint32_t id) { note("stop " + std::to_string(id)); });
  Hooks::set_destroy_profile_section_callback([](std::uint32_t id) { note("destroy " + std::to_string(id)); });
}

OBSERVE(Sections) {
  watch_sections();
  {
    Kokkos::Profiling::ProfilingSection section("section");
    section.start();
    section.stop();
    section.start();
  }
  see_events("object");
  std::uint32_t id = 0;
  Kokkos::Profiling::createProfileSection("by hand", &id);
  Kokkos::Profiling::startSection(id);
  Kokkos::Profiling::stopSection(id);
  Kokkos::Profiling::destroyProfileSection(id);
  see_events("functions");
}

void note_memory(Tools::SpaceHandle space, const char* label, const void* /*data*/, std::uint64_t bytes) {
  note(std::string(space.name) + ' ' + label + ' ' + std::to_string(bytes));
}

OBSERVE(Allocations) {
  Hooks::set_allocate_data_callback(note_memory);
  Hooks::set_deallocate_data_callback(note_memory);
  {
    const Kokkos::View<double*, HostSpace> view("view", 10);
    see_events("made");
  }
  see_events("freed");
  Kokkos::kokkos_free<HostSpace>(Kokkos::kokkos_malloc<HostSpace>("raw", 24));
  see_events("raw");
  Hooks::set_callbacks({});
}

OBSERVE_DIFFERENCE(EmptyAllocation, "Tools") {
  Hooks::set_allocate_data_callback(note_memory);
  Hooks::set_deallocate_data_callback(note_memory);
  static_cast<void>(Kokkos::View<double*, HostSpace>("empty", 0));
  see_events("empty");
  Hooks::set_callbacks({});
}

void watch_copies() {
  Hooks::set_begin_deep_copy_callback([](Tools::SpaceHandle to_space, const char* to_label, const void*,
                                         Tools::SpaceHandle from_space, const char* from_label, const void*,
                                         std::uint64_t bytes) {
    note(std::string(to_space.name) + ' ' + to_label + ' ' + from_space.name + ' ' + from_label + ' ' +
         std::to_string(bytes));
  });
  Hooks::set_end_deep_copy_callback([] { note("end"); });
}

OBSERVE(Copies) {
  const Kokkos::View<int*, HostSpace> to("to", 6);
  const Kokkos::View<int*, HostSpace> from("from", 6);
  watch_copies();
  Kokkos::deep_copy(to, from);
  see_events("Views");
  Kokkos::deep_copy(Kokkos::Serial(), to, from);
  see_events("on an instance");
  Kokkos::deep_copy(to, to);
  see_events("to itself");
  Kokkos::deep_copy(to, 3);
  see_events("fill");
}

OBSERVE(CopyIntoAVariable) {
  const Kokkos::View<int, HostSpace> from("from");
  watch_copies();
  int value = 0;
  Kokkos::deep_copy(value, from);
  see_events("events");
}

OBSERVE(ReportsOfTheProgramsOwn) {
  std::uint64_t token = 77;
  Tools::beginParallelFor("unheard", 0, &token);
  SEE(token);
  Hooks::set_begin_parallel_for_callback(begin<1>);
  Hooks::set_end_parallel_for_callback(end);
  Hooks::set_allocate_data_callback(note_memory);
  Tools::beginParallelFor("own", 0x01000003, &token);
  Tools::endParallelFor(token);
  Tools::allocateData(Tools::make_space_handle("Disk"), "file", &token, 9);
  SEE(token, last_device);
  see_events("own");
  Hooks::set_callbacks({});
}

OBSERVE(Pausing) {
  Hooks::set_profile_event_callback(first);
  Hooks::pause_tools();
  Tools::markEvent("paused");
  SEE(Tools::profileLibraryLoaded(), Hooks::get_callbacks().profile_event == nullptr);
  Hooks::set_profile_event_callback(second);
  Hooks::set_push_region_callback(second);
  Tools::markEvent("set while paused");
  SEE(Tools::profileLibraryLoaded());
  Hooks::resume_tools();
  Tools::markEvent("resumed");
  Tools::pushRegion("resumed");
  Tools::popRegion();
  see_events("events");
}

OBSERVE_DIFFERENCE(ResumingTwice, "Tools") {
  Hooks::set_profile_event_callback(first);
  Hooks::pause_tools();
  Hooks::resume_tools();
  Hooks::set_profile_event_callback(second);
  Hooks::resume_tools();
  Tools::markEvent("event");
  see_events("events");
}

OBSERVE_DIFFERENCE(PausingTwice, "Tools") {
  Hooks::set_profile_event_callback(first);
  Hooks::pause_tools();
  Hooks::pause_tools();
  Hooks::resume_tools();
  Tools::markEvent("event");
  see_events("events");
}

OBSERVE_DIFFERENCE(ResumingWithoutPausing, "Tools") {
  Hooks::set_profile_event_callback(first);
  Hooks::resume_tools();
  Tools::markEvent("event");
  see_events("events");
}

OBSERVE(SavingAndRestoring) {
  Hooks::set_profile_event_callback(first);
  const Hooks::EventSet saved = Hooks::get_callbacks();
  Hooks::set_profile_event_callback(nullptr);
  Tools::markEvent("unset");
  Hooks::set_callbacks(saved);
  Tools::markEvent("restored");
  see_events("events");
  SEE(sizeof saved, sizeof(Tools::SpaceHandle));
}

OBSERVE_BEFORE_INITIALIZE(StartAndEnd) {
  Hooks::set_init_callback([](int order, std::uint64_t, std::uint32_t, Kokkos_Profiling_KokkosPDeviceInfo*) {
    note("init " + std::to_string(order));
  });
  Hooks::set_finalize_callback([] { note(Kokkos::is_finalized() ? "finalize, after" : "finalize, during"); });
  Hooks::set_profile_event_callback(first);
  Tools::markEvent("before");
  Kokkos::initialize();
  Kokkos::push_finalize_hook([] { note("hook"); });
  Tools::markEvent("running");
  Kokkos::finalize();
  see_events("events");
}

OBSERVE_BEFORE_INITIALIZE(FinalizeWhilePaused) {
  Kokkos::initialize();
  Hooks::set_finalize_callback([] { note("finalize"); });
  Hooks::pause_tools();
  Kokkos::finalize();
  see_events("events");
}

}  // namespace observations::callbacks
