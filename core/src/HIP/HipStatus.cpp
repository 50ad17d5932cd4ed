#include <weft/HIP/HipRuntime.hpp>

#define WEFT_RUNTIME(name) hip##name

#include <weft/Gpu/Driver/VendorCalls.hpp>

namespace weft::impl::vendor {

bool is_kernel_fault(Status status) {
  return status == hipErrorIllegalAddress || status == hipErrorLaunchTimeOut || status == hipErrorAssert ||
         status == hipErrorLaunchFailure;
}

bool has_shut_down(Status status) { return status == hipErrorDeinitialized; }

bool lacks_device_code(Status status) {
  return status == hipErrorNoBinaryForGpu || status == hipErrorInvalidDeviceFunction ||
         status == hipErrorInvalidHandle || status == hipErrorInvalidSymbol || status == hipErrorNotFound;
}

}  // namespace weft::impl::vendor
