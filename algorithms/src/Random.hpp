// Random numbers: generators, pools, rand and fill_random.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Algorithms/Random/FillRandom.hpp>
#include <weft/Algorithms/Random/RandomPool.hpp>

#include <weft/Base/RestoreMacros.hpp>
