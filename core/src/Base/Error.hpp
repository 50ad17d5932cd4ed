// The exceptions that Weft throws.
#pragma once

#include <cstdio>  // for WEFT_IMPL_FAIL, which prints on a device
#include <stdexcept>

namespace weft {

// Every run-time error. The library stays usable, unless the message says that a kernel faulted.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A memory space could not supply an allocation.
class OutOfMemory : public Error {
 public:
  using Error::Error;
};

}  // namespace weft
