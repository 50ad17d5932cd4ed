// The runtime beneath the loops: platforms, devices, streams, buffers and modules. See docs/runtime.md.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Core.hpp>
#include <weft/Parallel/Graph.hpp>
#include <weft/Runtime/Buffer.hpp>
#include <weft/Runtime/BufferView.hpp>
#include <weft/Runtime/Extensions/Blas.hpp>
#include <weft/Runtime/Extensions/Collectives.hpp>
#include <weft/Runtime/Extensions/Extensions.hpp>
#include <weft/Runtime/Extensions/Fft.hpp>
#include <weft/Runtime/Extensions/Tracing.hpp>
#include <weft/Runtime/Module.hpp>
#include <weft/Runtime/Platform.hpp>
#include <weft/Runtime/Stream.hpp>
#include <weft/Runtime/StreamGraph.hpp>

#include <weft/Base/RestoreMacros.hpp>
