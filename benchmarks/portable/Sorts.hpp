#pragma once

#include "../harness/Case.hpp"

namespace bench {

// Random 32-bit keys, in either spelling or by hand.
void sort_keys(Run& run);

}  // namespace bench
