// HIP's runtime, on either of its platforms.
#pragma once

#include <weft/Config.hpp>

#ifdef WEFT_IMPL_HIP_ON_NVIDIA
#include <weft/HIP/HipOnCuda.hpp>
#else
#include <hip/hip_runtime_api.h>
#endif
