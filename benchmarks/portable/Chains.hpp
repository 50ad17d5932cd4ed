// A chain of small kernels, each of which needs the result of the last.
#pragma once

#include "../harness/Case.hpp"

namespace bench {

void dispatch_chain(const View<unsigned*>& values);

// For values that were 0 before the chain was timed.
void expect_chained(Run& run, const View<unsigned*>& values);

}  // namespace bench
