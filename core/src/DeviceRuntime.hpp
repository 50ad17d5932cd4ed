// The runtime beneath the loops: platforms, devices, streams, buffers and modules. See docs/runtime.md.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Core.hpp>
#include <weft/Device/Handles/Buffer.hpp>
#include <weft/Device/Handles/Extensions.hpp>
#include <weft/Device/Handles/Module.hpp>
#include <weft/Device/Handles/Platform.hpp>
#include <weft/Device/Handles/Stream.hpp>
#include <weft/Parallel/Graph.hpp>
#include <weft/View/BufferView.hpp>

#include <weft/Base/RestoreMacros.hpp>
