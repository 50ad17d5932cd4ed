# Describes this build in the Kokkos_ variables, and lists them in kokkos_variables.

include("${CMAKE_CURRENT_LIST_DIR}/KokkosVersion.cmake")
set(Weft_KOKKOS_VERSION 5.0 CACHE STRING "The version of Kokkos that Weft reports")
weft_read_kokkos_version("${Weft_KOKKOS_VERSION}" Kokkos_VERSION)

# Sim answers to the one device that needs no vendor header.
string(TOUPPER "${Weft_BACKENDS}" Kokkos_DEVICES)
list(TRANSFORM Kokkos_DEVICES REPLACE "^SIM$" OPENMPTARGET)


set(Kokkos_OPTIONS COMPLEX_ALIGN DEPRECATED_CODE_4 DEPRECATED_CODE_5 DEBUG_DUALVIEW_MODIFY_CHECK)
if(Weft_ENABLE_CUDA)
  list(APPEND Kokkos_OPTIONS CUDA_LAMBDA CUDA_CONSTEXPR)
endif()
if(Weft_ENABLE_BOUNDS_CHECK)
  list(APPEND Kokkos_OPTIONS DEBUG_BOUNDS_CHECK)
endif()
if(Weft_ENABLE_ASSERTIONS)
  list(APPEND Kokkos_OPTIONS DEBUG)
endif()
if(Weft_ENABLE_RELOCATABLE_DEVICE_CODE)
  string(TOUPPER ${Weft_GPU}_RELOCATABLE_DEVICE_CODE option)
  list(APPEND Kokkos_OPTIONS ${option})
endif()
set(Kokkos_TPLS LIBDL)
_weft_name_architectures(Kokkos_ARCH)

set(Kokkos_CXX_STANDARD 20)
set(Kokkos_COMPILE_LANGUAGE CXX)
set(Kokkos_CXX_COMPILER "${CMAKE_CXX_COMPILER}")
set(Kokkos_CXX_COMPILER_ID ${CMAKE_CXX_COMPILER_ID})
set(Kokkos_CXX_COMPILER_VERSION ${CMAKE_CXX_COMPILER_VERSION})
if(Weft_DEVICE_COMPILER)
  execute_process(COMMAND "${Weft_DEVICE_COMPILER}" --version OUTPUT_VARIABLE banner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" Kokkos_CXX_COMPILER_VERSION "${banner}")
  set(Kokkos_CXX_COMPILER_ID Clang)
  if(Weft_GPU_MAKER STREQUAL "NVIDIA")
    set(Kokkos_CXX_COMPILER_ID NVIDIA)
  endif()
endif()

set(kokkos_variables DEVICES OPTIONS TPLS ARCH CXX_STANDARD COMPILE_LANGUAGE CXX_COMPILER CXX_COMPILER_ID
    CXX_COMPILER_VERSION VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH)
list(TRANSFORM kokkos_variables PREPEND Kokkos_)

set(kokkos_features ${Kokkos_DEVICES} ${Kokkos_OPTIONS} ${Kokkos_TPLS})

foreach(feature IN LISTS kokkos_features ITEMS OPENMP CUDA HIP OPENMPTARGET CUDA_LAMBDA CUDA_CONSTEXPR DEBUG
                DEBUG_BOUNDS_CHECK CUDA_RELOCATABLE_DEVICE_CODE HIP_RELOCATABLE_DEVICE_CODE)
  set(is_on OFF)
  if(feature IN_LIST kokkos_features)
    set(is_on ON)
  endif()
  set(Kokkos_ENABLE_${feature} ${is_on})
  set(KOKKOS_ENABLE_${feature} ${is_on})
  list(APPEND kokkos_variables Kokkos_ENABLE_${feature} KOKKOS_ENABLE_${feature})
endforeach()
list(REMOVE_DUPLICATES kokkos_variables)
