// Values that fill a vector register, and everything that works on them.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Core.hpp>
#include <weft/Simd/Math.hpp>
#include <weft/Simd/Memory.hpp>
#include <weft/Simd/Reduce.hpp>
#include <weft/Simd/Reducers.hpp>
#include <weft/Simd/Where.hpp>

#include <weft/Base/RestoreMacros.hpp>
