file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
weft_add_test_binary(weft_linalg_tests ${sources})
target_link_libraries(weft_linalg_tests PRIVATE Weft::linalg)
weft_batch_tests(weft_linalg_tests 0)
# The kernels are in the library, so optimising these files would only slow the build.
target_compile_options(weft_linalg_tests PRIVATE -O0)

if(NOT Weft_DEVICE_COMPILER)
  weft_add_compile_error_tests(LinalgCompileError Mistakes.cpp)
endif()
