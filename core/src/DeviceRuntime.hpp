// The runtime beneath the loops: platforms, devices, streams, buffers and modules. See docs/runtime.md.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Core.hpp>
#include <weft/Parallel/Graph.hpp>
#include <weft/Runtime/Buffer.hpp>
#include <weft/Runtime/BufferView.hpp>
#include <weft/Runtime/Extensions.hpp>
#include <weft/Runtime/Module.hpp>
#include <weft/Runtime/Platform.hpp>
#include <weft/Runtime/Stream.hpp>

#include <weft/Base/RestoreMacros.hpp>
