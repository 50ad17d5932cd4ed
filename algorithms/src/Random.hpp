// Random numbers: generators, pools, rand and fill_random.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Algorithms/FillRandom.hpp>
#include <weft/Algorithms/RandomPool.hpp>

#include <weft/Base/RestoreMacros.hpp>
