// Random numbers: generators, pools, rand and fill_random.
#pragma once

#include <weft/Algorithms/FillRandom.hpp>
#include <weft/Algorithms/RandomPool.hpp>
