# As a project of its own this builds against whatever find_package(Kokkos) finds, for scripts/observe.
cmake_minimum_required(VERSION 3.24)
project(Observations LANGUAGES CXX)

file(GLOB topics CONFIGURE_DEPENDS topics/*.cpp)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Kokkos REQUIRED)
  file(WRITE "${PROJECT_BINARY_DIR}/version.txt" ${Kokkos_VERSION})
  add_library(observe_main OBJECT Main.cpp)
  target_compile_features(observe_main PUBLIC cxx_std_20)
  target_link_libraries(observe_main PUBLIC Kokkos::kokkos)
  foreach(file IN LISTS topics)
    cmake_path(GET file STEM topic)
    add_executable(observe_${topic} ${file})
    target_link_libraries(observe_${topic} PRIVATE observe_main)
  endforeach()
  return()
endif()

# In Weft's build, each topic is a test against the values in expected/.
add_executable(weft_observations Main.cpp ${topics})
target_link_libraries(weft_observations PRIVATE Kokkos::kokkos)
target_compile_options(weft_observations PRIVATE -O0)
weft_add_warnings(weft_observations)
weft_batch_tests(weft_observations 8)
foreach(file IN LISTS topics)
  cmake_path(GET file STEM topic)
  add_test(NAME Observations.${topic} COMMAND sh -c [["$0" "$1" | diff "$2" -]] $<TARGET_FILE:weft_observations> ${topic}
           "${CMAKE_CURRENT_SOURCE_DIR}/expected/${topic}.txt")
  set_tests_properties(Observations.${topic} PROPERTIES TIMEOUT 600 ENVIRONMENT WEFT_NUM_THREADS=3
                       SKIP_REGULAR_EXPRESSION "there is no [A-Za-z]+ device")
endforeach()
