# Configures the checkout SOURCE in WORK with the options of Kokkos, and reads what it then reports.
cmake_minimum_required(VERSION 3.24)
file(REMOVE_RECURSE "${WORK}")

# Options stay in the cache from one call to the next. Each of HAS is a line of KokkosCore_config.h; of LACKS, not.
function(configure)
  cmake_parse_arguments(PARSE_ARGV 0 case "" FAILS_WITH "HAS;LACKS")
  execute_process(COMMAND "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${WORK}" ${case_UNPARSED_ARGUMENTS}
                  RESULT_VARIABLE failed ERROR_VARIABLE errors OUTPUT_QUIET)
  string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
  if(case_FAILS_WITH AND failed AND errors MATCHES "${case_FAILS_WITH}")
    return()
  elseif(case_FAILS_WITH OR failed)
    message(FATAL_ERROR "${ARGN} gave: ${errors}")
  endif()
  file(STRINGS "${WORK}/compat/include/KokkosCore_config.h" macros)
  foreach(macro IN LISTS case_HAS case_LACKS)
    set(line "#define KOKKOS_${macro}")
    if((macro IN_LIST case_HAS AND NOT line IN_LIST macros) OR (macro IN_LIST case_LACKS AND line IN_LIST macros))
      message(SEND_ERROR "${ARGN} is wrong about ${macro}.")
    endif()
  endforeach()
endfunction()

configure(-G "${GENERATOR}" "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_FLAGS=${FLAGS}" "-DKokkos_ENABLE_DEBUG= on"
          -DKokkos_ENABLE_LIBRT=ON -DKokkos_ENABLE_DEBUG_BOUNDS_CHECK=OFF -DWeft_ENABLE_BOUNDS_CHECK=ON
          HAS ENABLE_DEBUG ENABLE_DEBUG_BOUNDS_CHECK "VERSION 50000" LACKS ENABLE_OPENMP)
configure(-DWeft_ENABLE_ASSERTIONS=OFF -DKokkos_ENABLE_DEBUG_BOUNDS_CHECK=OFF LACKS ENABLE_DEBUG ENABLE_DEBUG_BOUNDS_CHECK)
configure(-DKokkos_ENABLE_DEBUG=1 -DKokkos_ARCH_ZEN3=ON -DWeft_KOKKOS_VERSION=4.7.02
          HAS ENABLE_DEBUG ARCH_AMD_ZEN3 "VERSION 40702" "VERSION_PATCH 2" LACKS ARCH_AVX512XEON)
file(READ "${WORK}/package/weft.pc.in" flags)
if(NOT flags MATCHES "-march=znver3")
  message(SEND_ERROR "Kokkos_ARCH_ZEN3 does not reach the compiler.")
endif()
file(READ "${WORK}/package/weft-kokkos.pc.in" kokkos_flags)
if(flags MATCHES KOKKOS_VERSION OR NOT kokkos_flags MATCHES "-DKOKKOS_VERSION=40702")
  message(SEND_ERROR "The version must be in the flags of weft-kokkos, and only there.")
endif()
cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
if(processor STREQUAL x86_64)
  configure(HAS ARCH_AVX2)
endif()

configure(-DKokkos_ENABLE_SERIAL=OFF HAS ENABLE_SERIAL)  # the host has nothing else
configure(-DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_SERIAL=OFF HAS ENABLE_OPENMP LACKS ENABLE_SERIAL)
configure(-DKokkos_ENABLE_OPENMP=OFF -DKokkos_ENABLE_AGGRESSIVE_VECTORIZATION=ON
          HAS ENABLE_SERIAL ENABLE_AGGRESSIVE_VECTORIZATION LACKS ENABLE_DEPRECATION_WARNINGS)

configure(-DKokkos_ENABLE_CUDA=ON -DKokkos_ENABLE_HIP=ON FAILS_WITH "at most one GPU")
configure(-DKokkos_ENABLE_CUDA=OFF -DKokkos_ENABLE_HIP=OFF -DKOKKOS_ENABLE_DEBUG=OFF -DKokkos_Enable_Debug_Bounds_Check=ON
          HAS ENABLE_DEBUG_BOUNDS_CHECK LACKS ENABLE_DEBUG ENABLE_CUDA)
configure(-DKokkos_ENABLE_DEBUG_BOUNDS_CHECK=OFF LACKS ENABLE_DEBUG_BOUNDS_CHECK)

# A parent's own variables are followed once, and then leave the user's choice alone.
file(WRITE "${WORK}/parent.cmake" "set(Kokkos_ENABLE_DEBUG ON)\nset(Kokkos_ENABLE_DEBUG_BOUNDS_CHECK OFF)")
configure("-DCMAKE_PROJECT_INCLUDE=${WORK}/parent.cmake" -DWeft_ENABLE_BOUNDS_CHECK=ON HAS ENABLE_DEBUG ENABLE_DEBUG_BOUNDS_CHECK)
configure(HAS ENABLE_DEBUG ENABLE_DEBUG_BOUNDS_CHECK)

configure(-DWeft_ENABLE_LINALG=ON "-DWeft_ENABLE_CUBLAS= on" FAILS_WITH "Weft_ENABLE_CUBLAS needs Weft_ENABLE_CUDA")
configure(-DWeft_ENABLE_CUBLAS=maybe FAILS_WITH "must be ON or OFF")
configure(-DWeft_ENABLE_LINALG=OFF -DWeft_ENABLE_CUBLAS=OFF -DKokkos_ARCH_HSW=ON FAILS_WITH "one processor")
configure(-DKokkos_ARCH_HSW=OFF -DKokkos_ENABLE_SYCL=ON FAILS_WITH "no such back end")
configure(-DKokkos_ENABLE_SYCL=maybe FAILS_WITH "must be ON or OFF")
configure(-DKokkos_ENABLE_SYCL=OFF -DWeft_KOKKOS_VERSION=6 FAILS_WITH "from 3.0 to")

configure(-DWeft_KOKKOS_VERSION=5 -DWeft_ENABLE_UNIFIED_MEMORY=ON FAILS_WITH "needs Weft_ENABLE_HIP")
configure(-DWeft_ENABLE_UNIFIED_MEMORY=OFF)

file(WRITE "${WORK}/old.cmake" "set(CMAKE_CXX_COMPILER_ID GNU)\nset(CMAKE_CXX_COMPILER_VERSION 11.4.0)")
configure("-DCMAKE_PROJECT_INCLUDE=${WORK}/old.cmake" FAILS_WITH "needs g.. 12 or later, but this is g.. 11.4.0")
configure("-DCMAKE_PROJECT_INCLUDE=${WORK}/parent.cmake")

# Has the machine seem to have these NVIDIA GPUs.
function(pretend_gpus)
  list(JOIN ARGN "\n" lines)
  file(WRITE "${WORK}/tools/nvidia-smi" "#!/bin/sh\necho '${lines}'\n")
  file(CHMOD "${WORK}/tools/nvidia-smi" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()
set(ENV{PATH} "${WORK}/tools:$ENV{PATH}")

if(GPU STREQUAL Cuda)
  pretend_gpus("No devices were found")
  configure(-DKokkos_ENABLE_CUDA=ON "-DCUDAToolkit_ROOT=${TOOLKIT}" HAS ENABLE_CUDA ARCH_AMPERE80 ARCH_HOPPER90)
  configure(-DWeft_GPU_ARCHITECTURES=native FAILS_WITH "has no NVIDIA GPU")
  pretend_gpus(6.1)
  configure(-DWeft_GPU_ARCHITECTURES= FAILS_WITH "This machine's GPU is sm_61, but Weft needs sm_70")
  pretend_gpus(8.9 6.1 7.5 8.9)
  configure(HAS ARCH_ADA89 ARCH_TURING75 LACKS ARCH_HOPPER90)
  pretend_gpus()
  configure(HAS ARCH_ADA89)

  configure(-DKokkos_ARCH_AMPERE86=ON HAS ARCH_AMPERE86 ARCH_AMPERE LACKS ARCH_ADA89)
  configure(-DWeft_GPU_ARCHITECTURES=sm_90a HAS ARCH_HOPPER90 LACKS ARCH_AMPERE86)
  configure(-DWeft_GPU_ARCHITECTURES=99 FAILS_WITH "has sm_99, which CUDA [0-9.]+ cannot compile for")
  configure(-DWeft_GPU_ARCHITECTURES=gfx90a FAILS_WITH "names like 80")
elseif(GPU STREQUAL HIP AND MAKER STREQUAL AMD)
  configure(-DKokkos_ENABLE_HIP=ON -DKokkos_ARCH_VEGA90A=ON
            HAS ENABLE_HIP ARCH_AMD_GFX90A ARCH_VEGA90A LACKS ARCH_AMD_GFX1030 IMPL_HIP_UNIFIED_MEMORY)
  configure(-DWeft_GPU_ARCHITECTURES=gfx999 FAILS_WITH "has gfx999, which .* cannot compile for")
  # The device libraries may be too old for this GPU, so the build is for another.
  configure(-DKokkos_ARCH_VEGA90A=OFF -DKokkos_ARCH_AMD_GFX942_APU=ON -D_weft_followed_gpus=gfx942
            -DWeft_GPU_ARCHITECTURES=gfx90a HAS IMPL_HIP_UNIFIED_MEMORY)
  configure(-DWeft_HIP_PLATFORM=intel FAILS_WITH "must be amd or nvidia")
endif()
