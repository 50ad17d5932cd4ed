#pragma once

#include <weft/Device/Driver.hpp>

namespace weft::impl {

// A captured graph that has handles in a vendor's runtime. They last until it is updated or destroyed.
class VendorGraph : public CapturedGraph {
 public:
  virtual void* source() const = 0;
  virtual void* executable() const = 0;
  // Makes the executable again, from the source as it is now. It must not have been launched.
  virtual void instantiate_again() = 0;
};

}  // namespace weft::impl
