find_package(GTest CONFIG REQUIRED GLOBAL)

add_library(weft_test_support STATIC Support.cpp)
target_link_libraries(weft_test_support PUBLIC Weft::weft GTest::gtest)
target_include_directories(weft_test_support PUBLIC .)
weft_add_warnings(weft_test_support)

set(Weft_TEST_BATCH_SIZE 0 CACHE STRING "The most test files to compile as one; 0 suits a few cores, and 3 many")

# `size` is what suits a few cores, where 0 is all of the target's files.
function(weft_batch_tests name size)
  if(Weft_TEST_BATCH_SIZE)
    set(size ${Weft_TEST_BATCH_SIZE})
  endif()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${size})
endfunction()

# A GoogleTest binary. Its files are compiled in batches, so their names must not collide.
# Sim runs it at both widths. Three threads do not divide most sizes.
function(weft_add_test_binary name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE weft_test_support)
  weft_add_warnings(${name})
  # Sim's instrumentation stops vectorisation anyway, and the rest of -O3 doubles the time to compile.
  if(Weft_ENABLE_SIM AND Weft_ENABLE_SIM_CHECKS AND NOT name STREQUAL weft_checker_tests)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  weft_batch_tests(${name} 12)
  set(common DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 ENVIRONMENT_MODIFICATION WEFT_NUM_THREADS=set:3)
  gtest_discover_tests(${name} ${common})
  if(Weft_ENABLE_SIM)
    # Billions of iterations are slow, and the width of a counter does not depend on the lanes.
    gtest_discover_tests(${name} TEST_FILTER "*/Sim-*.CountsPastThirtyTwoBits/*" TEST_SUFFIX 64 ${common}
                         ENVIRONMENT WEFT_SIM_LANES=64)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
list(FILTER sources EXCLUDE REGEX "/(Bounds|SimChecker|SimForgottenCopy|SimAdvice|TimeAdvice|Report|Plugin|Runtime[A-Za-z]*|Graph[A-Za-z]*)Test.cpp$")
if(NOT Weft_GPU)
  list(FILTER sources EXCLUDE REGEX "/Gpu[^/]*$")
endif()
if(NOT Weft_ENABLE_SIM)
  list(FILTER sources EXCLUDE REGEX "/Sim[^/]*$")
endif()
# It turns assertions on before its first include.
set_source_files_properties(DeviceBasicsTest.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
weft_add_test_binary(weft_core_tests ${sources})

# For scripts/check-compilers: its assertions are what each release of nvcc is most likely to fail.
add_library(weft_loop_index OBJECT EXCLUDE_FROM_ALL LoopIndexTest.cpp)
target_link_libraries(weft_loop_index PRIVATE weft_test_support)
set_target_properties(weft_loop_index PROPERTIES OPTIMIZE_DEPENDENCIES ON EXPORT_COMPILE_COMMANDS OFF)

# The device runtime, with the modules and plug-ins that its tests load.
add_library(weft_host_kernels MODULE modules/HostKernels.cpp)
target_compile_features(weft_host_kernels PRIVATE cxx_std_20)
target_include_directories(weft_host_kernels PRIVATE "${PROJECT_BINARY_DIR}/include")
weft_add_warnings(weft_host_kernels)
file(GLOB sources CONFIGURE_DEPENDS Runtime*Test.cpp Graph*Test.cpp)
weft_add_test_binary(weft_runtime_tests ${sources})
weft_batch_tests(weft_runtime_tests 0)
add_dependencies(weft_runtime_tests weft_host_kernels)
target_compile_definitions(weft_runtime_tests PRIVATE WEFT_TEST_HOST_MODULE="$<TARGET_FILE:weft_host_kernels>"
                           WEFT_TEST_OPENCL_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/modules/Kernels.cl")
if(Weft_GPU_MAKER)
  include(modules/Vendor.cmake)
  add_subdirectory(vendor)
endif()
add_subdirectory(plugins)
add_subdirectory(linking)
if(NOT Weft_DEVICE_COMPILER)
  add_subdirectory(alone)
endif()

# The option changes the layout of a View, so these tests are a program of their own.
weft_add_test_binary(weft_bounds_tests BoundsTest.cpp)
target_compile_definitions(weft_bounds_tests PRIVATE WEFT_ENABLE_BOUNDS_CHECK)

# Each of these starts its program three times, so the program is a small one.
get_target_property(options weft INTERFACE_COMPILE_OPTIONS)
if(options MATCHES WEFT_SIM_CHECKS)
  weft_add_test_binary(weft_checker_tests SimCheckerTest.cpp SimForgottenCopyTest.cpp SimAdviceTest.cpp)
endif()

weft_add_test_binary(weft_advice_tests TimeAdviceTest.cpp ReportTest.cpp)
find_program(Weft_TEST_BROWSER NAMES chromium google-chrome DOC "Opens the profiler's report in a test")
if(Weft_TEST_BROWSER AND NOT Weft_DEVICE_COMPILER)
  target_compile_definitions(weft_advice_tests PRIVATE WEFT_TEST_BROWSER="${Weft_TEST_BROWSER}")
endif()

# Linking with this flag also makes the processor treat subnormals as zeros.
if(NOT Weft_ENABLE_CUDA AND NOT Weft_ENABLE_HIP)
  add_executable(weft_fast_math_tests ReproducibleSumTest.cpp)
  target_link_libraries(weft_fast_math_tests PRIVATE weft_test_support -ffast-math)
  target_compile_options(weft_fast_math_tests PRIVATE -O2 -ffast-math)
  add_test(NAME ReproducibleSum.WithFastMath COMMAND weft_fast_math_tests)
  set_tests_properties(ReproducibleSum.WithFastMath PROPERTIES TIMEOUT 300 ENVIRONMENT WEFT_NUM_THREADS=3)
endif()

add_subdirectory(compile_errors)
