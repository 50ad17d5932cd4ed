// BLAS calls, Fourier transforms and convolution on Views of `float`, `double` or `complex` of either, in any layout. A
// call goes to a vendor's library if the build has one, and otherwise to a portable kernel.
//
// Given an instance, which must reach the Views, a call is ordered on it. Without one, it waits for all earlier work
// and is complete on return. Extents that do not fit, or an output that shares an element with an input where that is
// not allowed, throw and change nothing.
//
// Link `Weft::linalg`.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Linalg/Blas.hpp>
#include <weft/Linalg/Convolution.hpp>
#include <weft/Linalg/Fft.hpp>
#include <weft/Linalg/Handles.hpp>
#include <weft/Linalg/Libraries.hpp>

#include <weft/Base/RestoreMacros.hpp>
