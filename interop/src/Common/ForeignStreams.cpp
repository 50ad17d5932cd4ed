#include <weft/Device/PlatformRecord.hpp>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Interop/Common/ForeignStreams.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Process/RecordingHooks.hpp>

namespace weft::impl {

// The other library only makes it wait, which neither held nor overlapped launches mind.
std::intptr_t number_of_stream(Internal& gpu) {
  const auto number = reinterpret_cast<std::intptr_t>(gpu.open_stream(Priority::normal).stream().handle);
#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_IMPL_HIP_ON_NVIDIA)
  if (number == 0) return 1;
#endif
  return number;
}

void hand_over(Internal& instance, std::optional<std::intptr_t> stream) {
  constexpr std::intptr_t last_default = 2;
  if (stream == -1) return;
  if (!stream || !instance.is_gpu() || (std::string_view(instance.space_name()) == "Sim" && *stream <= last_default)) {
    fence("weft::to_dlpack");
    return;
  }
  refuse_if_recording(instance, "handing a tensor to another stream");
  const OpenStream& own = instance.open_stream(Priority::normal);
  const struct Event {
    Driver& driver;
    DriverEvent event;
    ~Event() { driver.destroy(event); }
  } held{own.driver(), own.driver().create_event(instance.device_number())};
  held.driver.record(held.event, own.stream());
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  held.driver.order_after({instance.device_number(), reinterpret_cast<void*>(*stream)}, held.event);
}

void wait_for_device_quietly(int device) noexcept try {
  if (is_initialized() && !is_forked()) default_backend().platform()->streams().wait_for_device(device);
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the program's next call reports a fault
}

}  // namespace weft::impl
