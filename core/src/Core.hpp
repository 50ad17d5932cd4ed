// Everything in Weft's core.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Base/Array.hpp>
#include <weft/Base/Atomic.hpp>
#include <weft/Base/Bits.hpp>
#include <weft/Base/ComplexMath.hpp>
#include <weft/Base/Diagnostics.hpp>
#include <weft/Base/Error.hpp>
#include <weft/Base/Math.hpp>
#include <weft/Base/MinMax.hpp>
#include <weft/Base/NumericTraits.hpp>
#include <weft/Base/Pair.hpp>
#include <weft/Config.hpp>
#include <weft/Parallel/DeepCopy.hpp>
#include <weft/Parallel/LocalCopy.hpp>
#include <weft/Parallel/LocationReducers.hpp>
#include <weft/Parallel/Mirror.hpp>
#include <weft/Parallel/NestedLoops.hpp>
#include <weft/Parallel/ParallelFor.hpp>
#include <weft/Parallel/ParallelReduce.hpp>
#include <weft/Parallel/ParallelScan.hpp>
#include <weft/Parallel/PartitionSpace.hpp>
#include <weft/Parallel/Reducers.hpp>
#include <weft/Parallel/ReproducibleSum.hpp>
#include <weft/Parallel/Resize.hpp>
#include <weft/Parallel/UniqueToken.hpp>
#include <weft/Runtime/Lifecycle.hpp>
#include <weft/Runtime/Timer.hpp>
#include <weft/Runtime/Tool.hpp>
#include <weft/Serial/Serial.hpp>
#include <weft/View/Subview.hpp>

#ifdef WEFT_ENABLE_OPENMP
#include <weft/OpenMP/OpenMP.hpp>
#endif
#ifdef WEFT_IMPL_GPU_HEADER
#include WEFT_IMPL_GPU_HEADER
#endif

#include <weft/Base/RestoreMacros.hpp>
