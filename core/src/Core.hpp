// Everything in Weft's core.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Atomics/Atomic.hpp>
#include <weft/Base/Error.hpp>
#include <weft/Config.hpp>
#include <weft/Dispatch/ParallelFor.hpp>
#include <weft/Dispatch/PartitionSpace.hpp>
#include <weft/Numerics/Bits.hpp>
#include <weft/Numerics/ComplexMath.hpp>
#include <weft/Numerics/Math.hpp>
#include <weft/Numerics/NumericTraits.hpp>
#include <weft/Parallel/Copy/DeepCopy.hpp>
#include <weft/Parallel/Copy/LocalCopy.hpp>
#include <weft/Parallel/Copy/Mirror.hpp>
#include <weft/Parallel/Copy/Resize.hpp>
#include <weft/Parallel/Reduce/LocationReducers.hpp>
#include <weft/Parallel/Reduce/ParallelReduce.hpp>
#include <weft/Parallel/Reduce/ParallelScan.hpp>
#include <weft/Parallel/Reduce/Reducers.hpp>
#include <weft/Parallel/Reduce/ReproducibleSum.hpp>
#include <weft/Parallel/Team/NestedLoops.hpp>
#include <weft/Parallel/Team/UniqueToken.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/Tool.hpp>
#include <weft/Utility/Array.hpp>
#include <weft/Utility/Diagnostics.hpp>
#include <weft/Utility/MinMax.hpp>
#include <weft/Utility/Pair.hpp>
#include <weft/Utility/Timer.hpp>
#include <weft/View/Backends.hpp>
#include <weft/View/Subview.hpp>

#include <weft/Base/RestoreMacros.hpp>
