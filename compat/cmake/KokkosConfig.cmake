# Weft, as find_package(Kokkos) sees it.
include(CMakeFindDependencyMacro)
find_dependency(Weft CONFIG PATHS "${CMAKE_CURRENT_LIST_DIR}/../Weft" NO_DEFAULT_PATH)

include("${CMAKE_CURRENT_LIST_DIR}/KokkosInterface.cmake")

# concurrency() was a static member until Kokkos 4.
if(Kokkos_FIND_VERSION AND Kokkos_FIND_VERSION VERSION_LESS 4)
  set_property(TARGET Kokkos::kokkos APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS WEFT_STATIC_CONCURRENCY)
endif()

if(NOT Kokkos_FIND_QUIETLY)
  message(STATUS "Kokkos is Weft ${Weft_VERSION}, with the back ends ${Weft_BACKENDS}")
endif()
