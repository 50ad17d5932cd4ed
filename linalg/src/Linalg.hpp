// Dense linear algebra, Fourier transforms and convolution on Views. Link Weft::linalg.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Linalg/Blas.hpp>
#include <weft/Linalg/Convolution.hpp>
#include <weft/Linalg/Fft.hpp>
#include <weft/Linalg/Handles.hpp>
#include <weft/Linalg/Libraries.hpp>

#include <weft/Base/RestoreMacros.hpp>
