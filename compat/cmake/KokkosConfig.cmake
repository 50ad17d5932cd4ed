# Weft, as find_package(Kokkos) sees it.
include(CMakeFindDependencyMacro)
find_dependency(Weft CONFIG PATHS "${CMAKE_CURRENT_LIST_DIR}/../Weft" NO_DEFAULT_PATH)

include("${CMAKE_CURRENT_LIST_DIR}/KokkosInterface.cmake")

if(NOT Kokkos_FIND_QUIETLY)
  message(STATUS "Kokkos is Weft ${Weft_VERSION}, with the back ends ${Weft_BACKENDS}")
endif()
