#include <weft/Base/Message.hpp>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

void Driver::throw_no_execution_space() const { fail("the ", name(), " driver is not a GPU execution space's"); }

DriverStream Driver::adopt_stream(void* /*handle*/) { throw_no_execution_space(); }

void Driver::write_symbol(int /*device*/, DeviceSymbol /*symbol*/, const void* /*value*/, std::size_t /*bytes*/) {
  throw_no_execution_space();
}

KernelLimits Driver::prepare(int /*device*/, KernelEntry /*kernel*/) { throw_no_execution_space(); }

void Driver::launch(DriverStream /*stream*/, KernelEntry /*kernel*/, const LaunchShape& /*shape*/,
                    const KernelArguments& /*arguments*/) {
  throw_no_execution_space();
}

std::unique_ptr<KernelChain> Driver::chain(int /*device*/, std::span<const KernelCall> /*calls*/) {
  throw_no_execution_space();
}

void Driver::begin_capture(DriverStream /*stream*/) { throw_no_execution_space(); }

void Driver::end_capture(DriverStream /*stream*/, std::unique_ptr<CapturedGraph>* /*graph*/) {
  throw_no_execution_space();
}

}  // namespace weft::impl
