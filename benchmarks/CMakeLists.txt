# In Weft's build this makes every case. As a project of its own it makes those in the Kokkos spelling, against whatever
# find_package(Kokkos) finds.
cmake_minimum_required(VERSION 3.24)
project(WeftBenchmarks LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Kokkos REQUIRED)
endif()
find_package(benchmark CONFIG REQUIRED)

add_library(weft_benchmark_harness STATIC harness/Main.cpp twins/GpuTwins.cpp twins/HostTwins.cpp twins/SharedTwins.cpp)
target_compile_features(weft_benchmark_harness PUBLIC cxx_std_20)
target_link_libraries(weft_benchmark_harness PUBLIC Kokkos::kokkos benchmark::benchmark)

# This is compiled alone, since compilers limit inlining by the size of the file.
add_library(weft_yardstick OBJECT portable/Yardstick.cpp)
target_link_libraries(weft_yardstick PUBLIC weft_benchmark_harness)

# Cases run, and are reported, in the order of their files, after the yardstick's.
set(sources Chains Transfers Sorts Algorithms Containers Loops Reductions Scans Boxes Teams)
list(TRANSFORM sources REPLACE ".+" "portable/\\0.cpp")
add_executable(weft_benchmarks ${sources})
target_link_libraries(weft_benchmarks PRIVATE weft_yardstick)
set_target_properties(weft_benchmark_harness weft_benchmarks PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(PROJECT_IS_TOP_LEVEL)
  return()
endif()

target_compile_definitions(weft_benchmark_harness PUBLIC WEFT_BENCHMARK_HAS_OWN_NAMES)
target_sources(weft_benchmarks PRIVATE features/Graphs.cpp features/Profiler.cpp features/ReproducibleSums.cpp
                                       features/Runtime.cpp)
foreach(target IN ITEMS weft_benchmark_harness weft_yardstick weft_benchmarks)
  weft_add_warnings(${target})
endforeach()

# A program of its own, because OpenBLAS starts threads as it loads, and they would disturb the other cases. It needs the
# BLAS of the default execution space to compare with.
if(Weft_ENABLE_LINALG AND (Weft_ENABLE_CUBLAS OR (Weft_ENABLE_OPENBLAS AND NOT Weft_GPU)))
  add_executable(weft_linalg_benchmarks linalg/Blas.cpp)
  target_link_libraries(weft_linalg_benchmarks PRIVATE weft_benchmark_harness Weft::linalg)
  weft_add_warnings(weft_linalg_benchmarks)
endif()
