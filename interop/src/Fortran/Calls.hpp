// The library's side of Fortran.hpp and of the module in weft.f90. It needs no header of a Fortran compiler's.
#pragma once

#include <weft/Interop/Common/ForeignArray.hpp>

namespace weft::impl::fortran {

// Call from a handler. Keeps the message for this thread, and returns the status.
int status_of_exception() noexcept;

// Until weft_release is given its first element.
void keep(const LentView& view);

}  // namespace weft::impl::fortran
