// The system's headers that Kokkos_Core.hpp brings. Programs rely on getting them.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <dlfcn.h>
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include <Kokkos_Macros.hpp>
#include <algorithm>
#include <atomic>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <sstream>
#include <thread>
#include <tuple>
#include <typeinfo>
#include <unordered_map>
#include <vector>
#include <version>
#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

#include <weft/Base/RestoreMacros.hpp>
