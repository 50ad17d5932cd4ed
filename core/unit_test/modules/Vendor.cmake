# Compiles Kernels.cu into each form that the vendor loads, for weft_runtime_tests.

set(gpu_modules "")
function(weft_add_gpu_module extension)
  set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Kernels.cu")
  set(module "${CMAKE_CURRENT_BINARY_DIR}/Kernels.${extension}")
  add_custom_command(OUTPUT "${module}" DEPENDS "${source}" VERBATIM
                     COMMAND "${Weft_DEVICE_COMPILER}" ${ARGN} "${source}" -o "${module}")
  set(gpu_modules ${gpu_modules} "${module}" PARENT_SCOPE)
endfunction()

if(Weft_GPU_MAKER STREQUAL "NVIDIA")
  set(image_tests CudaImageTest.cpp)
  set(oldest_first ${Weft_GPU_ARCHITECTURES})
  list(SORT oldest_first COMPARE NATURAL)
  list(GET oldest_first 0 oldest)
  list(TRANSFORM oldest_first REPLACE ".+" "-gencode=arch=compute_\\0,code=sm_\\0" OUTPUT_VARIABLE targets)
  list(APPEND targets -ccbin "${Weft_NVCC_HOST_COMPILER}")
  weft_add_gpu_module(ptx -ccbin "${Weft_NVCC_HOST_COMPILER}" -ptx -arch=compute_${oldest})
  weft_add_gpu_module(fatbin -fatbin ${targets})
  # A cubin is for one architecture, and with several nothing tells which of them the tests will run on.
  if(Weft_GPU_ARCHITECTURES STREQUAL oldest)
    weft_add_gpu_module(cubin -cubin ${targets})
  endif()
else()
  set(image_tests HIPImageTest.cpp)
  list(TRANSFORM Weft_GPU_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE targets)
  weft_add_gpu_module(hipfb ${Weft_DEVICE_COMPILER_FLAGS} ${targets} -O2 --cuda-device-only -c -x hip
                      "-I${PROJECT_BINARY_DIR}/include" "-I${PROJECT_BINARY_DIR}/generated")
endif()
add_custom_target(weft_gpu_modules DEPENDS ${gpu_modules})

# What Weft reads of a module before the vendor does. These tests need no device.
add_executable(weft_module_image_tests "${CMAKE_CURRENT_LIST_DIR}/${image_tests}")
target_link_libraries(weft_module_image_tests PRIVATE weft_test_support)
list(GET Weft_GPU_ARCHITECTURES 0 architecture)
target_compile_definitions(weft_module_image_tests PRIVATE "WEFT_TEST_GPU_ARCHITECTURE=\"${architecture}\"")
weft_add_warnings(weft_module_image_tests)
gtest_discover_tests(weft_module_image_tests DISCOVERY_MODE PRE_TEST)

list(JOIN gpu_modules "," paths)
foreach(tests IN ITEMS weft_runtime_tests weft_module_image_tests)
  add_dependencies(${tests} weft_gpu_modules)
  target_compile_definitions(${tests} PRIVATE "WEFT_TEST_GPU_MODULES=\"${paths}\"")
endforeach()
