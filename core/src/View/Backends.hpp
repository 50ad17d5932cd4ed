// The execution spaces of this build, which construct and destroy a View's elements.
#pragma once

#include <weft/Config.hpp>
#include <weft/Serial/Serial.hpp>

#ifdef WEFT_ENABLE_OPENMP
#include <weft/OpenMP/OpenMP.hpp>
#endif
#ifdef WEFT_IMPL_GPU_HEADER
#include WEFT_IMPL_GPU_HEADER
#endif
