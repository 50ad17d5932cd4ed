#include "../Observe.hpp"

namespace observations::lifecycle {

OBSERVE_BEFORE_INITIALIZE(States) {
  see("at first", Kokkos::is_initialized(), Kokkos::is_finalized());
  Kokkos::initialize();
  see("running", Kokkos::is_initialized(), Kokkos::is_finalized());
  Kokkos::finalize();
  see("at last", Kokkos::is_initialized(), Kokkos::is_finalized());
}

OBSERVE(InitializeTwice) { Kokkos::initialize(); }

}  // namespace observations::lifecycle
